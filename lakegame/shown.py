"""What lets a result show itself in a notebook."""

from lakegame.later import cards


class ShownInNotebooks:
    """Jupyter calls `_repr_html_`. Only then is the code that draws imported, from far above."""

    def _repr_html_(self) -> str:
        return cards.card(self)
