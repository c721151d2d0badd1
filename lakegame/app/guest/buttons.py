"""The buttons that a touch screen gets beside the game, from the same list as the keys.

There are three groups of fixed places: a pad for the arrows and the world's other actions, six for
what matters now, and the ways to other screens. No button ever changes its meaning: when its
command goes, so does the button, and a tap that was already on its way finds nothing.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from lakegame.app.commands import KEY_SIGNS, Command, distinct
from lakegame.app.widgets.lines import Text
from lakegame.render.text import Span, is_key, spans

# The pad is   0  1  2   and beside it are   6  7  8
#              3  4  5                       9 10 11
PLACES = 12
ARROW_PLACES = {"up": 1, "left": 3, "down": 4, "right": 5}
BESIDE_ARROWS, WITHOUT_ARROWS = (0, 2), (0, 1, 3, 4)
NOW = (6, 7, 8, 9, 10, 11)
FOR_ANSWERS = (*NOW, 2, 0)
WAYS = {"escape": "Back", "m": "Menu", "1": "Play", "2": "Watch", "3": "Train"}
NOT_FOR_TOUCH = ("J", "K", "q", ">", "<")

Meaning = tuple[str, str]


class Button(NamedTuple):
    id: str
    """A button's id changes whenever its screen, command or label does."""
    label: str
    command: Command

    @property
    def meaning(self) -> Meaning:
        """Run and pause count as the same button, and so does "next page" on every page."""
        return self.command.key, self.command.about


class Buttons:
    def __init__(self) -> None:
        self.version = 0
        """Goes up whenever a button goes. A tap on the game itself must have seen this one."""
        self._showing: tuple[object, ...] = ()
        self._screen, self._asking = 0, False
        self._buttons: dict[str, Button] = {}
        """By id."""
        self._names: dict[str, str] = {}
        """By key. A sentence keeps its word for a command that has gone meanwhile."""
        self._placed: dict[int, Button] = {}
        self._last_places: dict[Meaning, int] = {}
        self._tapped: dict[int, Meaning] = {}
        """The place under the finger, and what it meant."""

    def offer(self, showing: tuple[object, ...], commands: Iterable[Command], asking: bool) -> None:
        """`showing` tells one screen from another. While `asking`, the commands are answers."""
        if showing != self._showing:
            self._showing, self._screen, self._asking = showing, self._screen + 1, asking
            self._names, self._placed = {}, {}
        usable = [each for each in distinct(commands) if asking or each.key not in NOT_FOR_TOUCH]
        hints = Counter(each.hint for each in usable)
        buttons = [self._button(each, shares_hint=hints[each.hint] > 1) for each in usable]
        before, self._buttons = self._buttons, {each.id: each for each in buttons}
        if before.keys() - self._buttons.keys():
            self.version += 1
        self._names |= {each.command.key: each.label for each in buttons}

    def _is_way(self, command: Command) -> bool:
        return command.key == "escape" or (command.key in WAYS and not self._asking)

    def _button(self, command: Command, shares_hint: bool) -> Button:
        if self._is_way(command):
            label = WAYS[command.key]
        elif self._asking:
            label = command.label or command.about
        elif command.key in ARROW_PLACES:
            label = command.sign
        else:
            label = command.label or ("" if shares_hint else command.hint) or _gist(command.about)
        is_on_every_screen = self._is_way(command) and command.key != "escape"
        screen = "" if is_on_every_screen else self._screen
        return Button(f"{screen}|{command.key}|{command.about}|{label}", label, command)

    # Places

    def arrange(self, first: Sequence[str], last: Sequence[str]) -> None:
        """While there is room: the keys that come `first`, those with a hint, and the `last`."""
        buttons = [each for each in self._buttons.values() if not self._is_way(each.command)]
        pad = _pad(buttons)
        others = {each.command.key: each for each in buttons if each not in pad.values()}
        hinted = [key for key, each in others.items() if self._asking or each.command.hint]
        keys = dict.fromkeys([*first, *hinted, *last])
        wanted = [others[key] for key in keys if key in others and key != "?"]
        self._placed = {
            **{place: each for place, each in pad.items() if self._may_stand(each, place)},
            **self._share_out(FOR_ANSWERS if self._asking else NOW, wanted),
        }
        self._last_places |= {each.meaning: place for place, each in self._placed.items()}

    def _share_out(self, places: Sequence[int], wanted: list[Button]) -> dict[int, Button]:
        """Those that are there stay, and others go back to where they last were, if they can."""
        places = [p for p in places if any(self._may_stand(each, p) for each in wanted)]
        standing = {each.meaning for each in self._placed.values()}
        placed: dict[int, Button] = {}

        def free_for(button: Button) -> list[int]:
            return [p for p in places if p not in placed and self._may_stand(button, p)]

        newcomers = []
        for each in sorted(wanted[: len(places)], key=lambda each: each.meaning not in standing):
            if (place := self._last_places.get(each.meaning, -1)) in free_for(each):
                placed[place] = each
            else:
                newcomers.append(each)
        for each in newcomers:
            if free := free_for(each):
                # A finger may be on its way to a button that is just going.
                were_blank = [place for place in free if place not in self._placed]
                placed[(were_blank or free)[0]] = each
        return placed

    def _may_stand(self, button: Button, place: int) -> bool:
        """No other command may take the place that was just tapped."""
        return self._tapped.get(place, button.meaning) == button.meaning

    def tap(self, id: str) -> Command | None:
        """Nothing, if that button has gone."""
        if id not in self._buttons:
            return None
        self._tapped = {p: each.meaning for p, each in self._placed.items() if each.id == id}
        return self._buttons[id].command

    def lift_finger(self) -> None:
        self._tapped = {}

    # For the page, and for the game's text

    def layout(self) -> dict[str, Any]:
        def entry(button: Button | None, label: str = "") -> dict[str, str]:
            if button is None:
                return {"id": "", "key": "", "label": label}
            return {"id": button.id, "key": button.command.key, "label": label or button.label}

        buttons = self._buttons.values()
        ways = {each.command.key: each for each in buttons if self._is_way(each.command)}
        more = (each for each in buttons if each.command.key not in (*ways, *ARROW_PLACES))
        return {
            "version": self.version,
            "places": [
                *(entry(self._placed.get(place)) for place in range(PLACES)),
                *(entry(ways.get(key), label) for key, label in WAYS.items()),
            ],
            "more": [entry(each, each.command.about) for each in more],
        }

    def reword(self, text: Text) -> Text:
        """Each key becomes its button's name, which can itself be tapped."""

        def renamed(span: Span) -> Span:
            name = (KEY_SIGNS | WAYS | self._names).get(span.key, span.text)
            return span._replace(text=f"[{name}]")

        return [[renamed(each) if is_key(each) else each for each in spans(line)] for line in text]


def keys_in(text: Text) -> list[str]:
    return [span.key for line in text for span in spans(line) if is_key(span)]


def _gist(about: str) -> str:
    """As "one step" is of "One step, explained"."""
    start = re.split("[,:]", about)[0]
    return start[:1].lower() + start[1:]


def _pad(buttons: list[Button]) -> dict[int, Button]:
    pad = {ARROW_PLACES[b.command.key]: b for b in buttons if b.command.key in ARROW_PLACES}
    others = [each for each in buttons if each.command.is_action and each not in pad.values()]
    return pad | dict(zip(BESIDE_ARROWS if pad else WITHOUT_ARROWS, others, strict=False))
