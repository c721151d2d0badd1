"""One number, large enough for the back of a room."""

from functools import partial
from textwrap import shorten

from lakegame.app.looks import ASCII
from lakegame.app.widgets.picture import Picture
from lakegame.render.big import paint_big
from lakegame.render.canvas import Canvas
from lakegame.render.text import strong, tint

LOWEST = 4


class Headline(Picture):
    DEFAULT_CSS = "Headline { height: 1fr; min-height: 1; max-height: 8; }"

    def show_number(self, caption: str, number: str) -> None:
        self.show(partial(_paint, caption, number, ASCII in self.get_line_filters()))


def _paint(caption: str, number: str, whole_cells: bool, width: int, height: int) -> Canvas:
    if height < LOWEST:
        canvas = Canvas(width, 1)
        caption = shorten(caption, max(width - len(number) - 1, 1), placeholder="")
        canvas.write(0, 0, [strong(f"{caption} "), tint("updated", number, bold=True)])
        return canvas
    big = paint_big(number, "updated", width, height - 1, whole_cells)
    top = 2 if height > big.height + 2 else 1
    canvas = Canvas(width, top + big.height)
    canvas.centre(0, [strong(caption)])
    canvas.paste((width - big.width) // 2, top, big)
    return canvas
