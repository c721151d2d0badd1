"""Colours. Painters name a role, and a look says what that role is in."""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from rich.style import Style

HEAT_LEVELS = 24
TRACE_LEVELS = 6
SERIES = 6


class Ink(NamedTuple):
    """Roles or #rrggbb. With no background, the canvas's own shows."""

    colour: str = "text"
    background: str | None = None
    bold: bool = False


def mix(first: str, second: str, share: float) -> str:
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def luminance(colour: str) -> float:
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(colour[1:]))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _with_heat(colours: dict[str, str], ramp: tuple[str, ...]) -> dict[str, str]:
    for index, role in enumerate(("accent", "player", "good", "source", "goal", "text")):
        colours[f"series{index}"] = colours[role]
        colours[f"band{index}"] = mix(colours["page"], colours[role], 0.2)
    for level in range(TRACE_LEVELS):
        colours[f"trace{level}"] = mix(
            colours["page"], colours["good"], (level + 2) / (TRACE_LEVELS + 1)
        )
    for level in range(HEAT_LEVELS):
        place = level / (HEAT_LEVELS - 1) * (len(ramp) - 1)
        below = min(int(place), len(ramp) - 2)
        colours[f"heat{level}"] = mix(ramp[below], ramp[below + 1], place - below)
    return colours


@dataclass(frozen=True, eq=False)
class Look:
    colours: dict[str, str]
    bare: frozenset[str] = frozenset()
    """Roles that are left to the terminal's own colours."""
    faintness: float = 0.28
    _styles: dict[Ink, Style] = field(default_factory=dict)

    def colour(self, role: str) -> str:
        """`on:X` is legible on X, `faint:X` is just so, and `side:X` is X in shadow."""
        relation, _, base = role.partition(":")
        if not base:
            return self.colours.get(role, role)
        base = self.colour(base)
        if relation == "side":
            return mix(base, "#050a12", 0.4)
        legible = "#08111c" if luminance(base) > 0.19 else "#ffffff"
        return legible if relation == "on" else mix(legible, base, self.faintness)

    def style(self, ink: Ink) -> Style:
        if ink not in self._styles:
            colour, background = (
                None if role is None or role in self.bare else self.colour(role) for role in ink[:2]
            )
            self._styles[ink] = Style(color=colour, bgcolor=background, bold=ink.bold or None)
        return self._styles[ink]


_THINGS = {
    "water": "#04080f",
    "wave": "#2a5788",
    "wall": "#c58b6b",
    "cab": "#ffd23f",
    "R": "#ff6b6b",
    "G": "#5fd787",
    "Y": "#f2e85c",
    "B": "#6aa9ff",
}
_ON_DARK = _THINGS | {
    "page": "#0c131d",
    "panel": "#141f2d",
    "track": "#2c3e54",
    "dim": "#4d6683",
    "text": "#dde7f2",
    "muted": "#8a9db3",
    "accent": "#6cc6ff",
    "good": "#7fe0a8",
    "bad": "#ff8f80",
    "player": "#ff8a65",
    "updated": "#ffc145",
    "source": "#c9a8ff",
    "imagined": "#ff9ed6",
    "goal": "#ffd75f",
    "ice": "#34475c",
    "grass": "#31513c",
    "street": "#333b47",
}
_ON_LIGHT = _THINGS | {
    "page": "#fafbfd",
    "panel": "#e8eef5",
    "track": "#b9c6d6",
    "dim": "#8698ad",
    "text": "#14202e",
    "muted": "#54657a",
    "accent": "#0a62a8",
    "good": "#12733f",
    "bad": "#b8321f",
    "player": "#c9430f",
    "updated": "#9a5b00",
    "source": "#6b3fc4",
    "imagined": "#a81d73",
    "goal": "#c99700",
    "ice": "#d5dce5",
    "grass": "#cfe3cf",
    "street": "#d3d6dc",
}
_STARK_DARK = {"page": "#000000", "panel": "#000000", "text": "#ffffff", "muted": "#d9e1ea"}
_STARK_LIGHT = {"page": "#ffffff", "panel": "#ffffff", "text": "#000000", "muted": "#232c36"}
# Heat moves steadily away from the page's own lightness, so it needs no colour vision.
_RISING = ("#173a6b", "#1c62a0", "#2b9bb8", "#7fd6c2", "#e9f8cf")
_FALLING = ("#e3f2d9", "#a5dcc8", "#56b1c4", "#2672ad", "#143c78")


@cache
def look_for(light: bool = False, projector: bool = False, few_colours: bool = False) -> Look:
    colours = dict(_ON_LIGHT if light else _ON_DARK)
    if projector:
        colours |= _STARK_LIGHT if light else _STARK_DARK
        colours |= {"track": colours["dim"], "dim": colours["muted"], "wave": "#5b93d1"}
    if few_colours:  # Among 256 there are fine greys, but no greyish blues.
        greys = ("page", "panel", "track", "dim", "text", "muted", "ice", "street")
        colours |= {role: "#" + colours[role][3:5] * 3 for role in greys}
    heated = _with_heat(colours, _FALLING if light else _RISING)
    return Look(heated, faintness=0 if projector or few_colours else 0.25)


DARK = look_for()
# Commands print onto a background that we do not know.
PRINTED = Look(
    DARK.colours | {"muted": "#7c8896", "accent": "#2f96d8", "good": "#2fa866", "track": "#7c8896"},
    bare=frozenset({"page", "panel", "text"}),
)
