"""The first line: the three tabs, the title, and the scale of the board's colours."""

from functools import partial

from lakegame.app.commands import TABS
from lakegame.app.looks import is_touch
from lakegame.app.widgets.lines import Lines, Text
from lakegame.render.look import Ink
from lakegame.render.text import Line, Span, badge, length


class TopBar(Lines):
    DEFAULT_CSS = """
    TopBar { height: 1; background: $surface; text-wrap: nowrap; text-overflow: ellipsis; }
    """

    def show_place(self, tab: str, title: Line, scales: list[Line]) -> None:
        """The first scale that fits is used."""
        self.show(partial(_line, tab, title, scales, is_touch(self.app)))


def _line(tab: str, title: Line, scales: list[Line], touch: bool, width: int) -> Text:
    line: list[Span | str] = []
    if touch and tab:  # The tabs are among its buttons.
        line.append(badge("accent", f" {tab.capitalize()} "))
    for number, name in enumerate(() if touch else TABS, 1):
        label = f"{number} {name.capitalize()}" if width >= 56 or name == tab else str(number)
        other = Span(f" {label} ", Ink("muted"), str(number))
        line.append(badge("accent", f"[{label}]") if name == tab else other)
    line += [" " if touch else "  ", *title]
    room = width - length(line) - 1
    scale = next((each for each in scales if length(each) + 2 <= room), [])
    return [[*line, " " * (room - length(scale)), *scale]]
