"""A report as a piece of a web page. All text is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from string import Template

from lakegame.base.numerals import printable
from lakegame.render.art.picture import paint_picture
from lakegame.render.art.whole import paint_whole
from lakegame.render.boards.legend import heat_scales
from lakegame.render.boards.scene import Scene
from lakegame.render.canvas import Canvas
from lakegame.render.canvas_svg import canvas_svg, css_colour
from lakegame.render.text import Line, Span, muted, plain_text, spans
from lakegame.reports.report import Report

ROLES = ("page", "panel", "track", "text", "muted", "accent")


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def styles(name: str) -> str:
    """A style sheet, in which `$page` and so on are the colours of both themes."""
    return Template(asset(name)).substitute({role: css_colour(role) for role in ROLES})


def line_html(line: Line | str) -> str:
    return "".join(_span_html(span) for span in spans(line) if span.text)


def _span_html(span: Span) -> str:
    text, (colour, background, bold) = escape(printable(span.text)), span.ink
    style = [] if colour == "text" else [f"color:{css_colour(colour)}"]
    if background:
        style.append(f"background:{css_colour(background)}")
    if bold:
        style.append("font-weight:bold")
    return f'<span style="{";".join(style)}">{text}</span>' if style else text


def board_html(scene: Scene, caption: str = "") -> str:
    """The whole board, over its scale of heat."""
    scale = line_html(next(heat_scales(scene), ""))
    return (
        canvas_svg(paint_whole(scene), "The board")
        + f'<figcaption><span class="scale">{scale}</span> {line_html([muted(caption)])}'
        + "</figcaption>"
    )


def chart_html(canvas: Canvas, title: Line | str) -> str:
    label = plain_text(title) or "A picture"
    return f"<figcaption>{line_html(title)}</figcaption>{canvas_svg(canvas, label)}"


class HtmlReport(Report):
    def __init__(self) -> None:
        self.width, self.paint = 100, paint_picture
        self._parts: list[str] = []

    @property
    def html(self) -> str:
        # Jupyter would take text between dollar signs for mathematics.
        classes = "lakegame tex2jax_ignore mathjax_ignore"
        return f'<div class="{classes}"><style>{styles("card.css")}</style>{self.body}</div>'

    @property
    def body(self) -> str:
        return "".join(self._parts)

    def say(self, *lines: Line | str) -> None:
        self._parts += [f"<p>{line_html(line)}</p>" for line in lines]

    def paragraph(self, line: Line | str, indented: bool = True) -> None:
        self._parts.append(f'<p class="{"indented" if indented else ""}">{line_html(line)}</p>')

    def table(
        self, header: Sequence[str], rows: Iterable[Sequence[str]], left: Sequence[int] = (0,)
    ) -> None:
        def row_html(tag: str, row: Sequence[str]) -> str:
            sides = ["left" if column in left else "right" for column in range(len(row))]
            cells = (
                f'<{tag} style="text-align:{side}">{line_html(cell.strip())}</{tag}>'
                for side, cell in zip(sides, row, strict=True)
            )
            return f"<tr>{''.join(cells)}</tr>"

        body = "".join(row_html("td", row) for row in rows)
        self._parts.append(f"<table>{row_html('th', header)}{body}</table>")

    def show(self, canvas: Canvas, title: Line | str = "") -> None:
        self._parts.append(f"<figure>{chart_html(canvas, title)}</figure>")

    def board(self, scene: Scene, caption: str = "") -> None:
        self._parts.append(f"<figure>{board_html(scene, caption)}</figure>")
