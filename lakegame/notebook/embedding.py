"""A replay page in a cell's output."""

from html import escape

from lakegame.reports.html import styles

NO_FRAMES = "A replay, which needs a notebook that can show HTML."


def show_page(page: str) -> None:
    """In a frame of its own, so that its keys and its script touch nothing else."""
    frame = (
        f'<style>{styles("card.css")}</style><iframe class="lakegame" title="A replay" '
        'sandbox="allow-scripts" style="width:100%;max-width:1008px;height:560px;border:0;'
        f'border-radius:6px" srcdoc="{escape(page)}"></iframe>'
    )
    show_html(frame, NO_FRAMES)


def show_html(html: str, text: str) -> None:
    from IPython.display import display

    display({"text/html": html, "text/plain": text}, raw=True)
