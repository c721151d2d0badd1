"""Colours. Painters name a role, and a look says what that role is in."""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from rich.style import Style

HEAT_LEVELS = 24
LEGIBLE = 4.6
"""The least contrast of any letter: a little over the 4.5 that WCAG asks for."""
DARKEST, LIGHTEST = "#05090f", "#ffffff"
SERIES_ROLES = ("accent", "player", "good", "source", "goal", "imagined", "text")
SERIES = len(SERIES_ROLES)


class Ink(NamedTuple):
    """Roles or #rrggbb. With no background, the canvas's own shows."""

    colour: str = "text"
    background: str | None = None
    bold: bool = False


def mix(first: str, second: str, share: float) -> str:
    channels = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def luminance(colour: str) -> float:
    shares = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(first: str, second: str) -> float:
    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _with_heat(colours: dict[str, str]) -> dict[str, str]:
    for index, role in enumerate(SERIES_ROLES):
        colours[f"series{index}"] = colours[role]
    for level in range(HEAT_LEVELS):
        place = level / (HEAT_LEVELS - 1) * (len(_HEAT) - 1)
        below = min(int(place), len(_HEAT) - 2)
        colours[f"heat{level}"] = mix(_HEAT[below], _HEAT[below + 1], place - below)
    return colours


@dataclass(frozen=True, eq=False)
class Look:
    colours: dict[str, str]
    bare: frozenset[str] = frozenset()
    """Roles that are left to the terminal's own colours."""
    faintness: float = 0.28
    _styles: dict[Ink, Style] = field(default_factory=dict)

    def colour(self, role: str) -> str:
        """`on:X` is legible on X and `faint:X` just so; `shade:X` is X in shadow, `glow:X` is X lit
        up, and `trace:X` is a trace's colour on X.
        """
        relation, _, base = role.partition(":")
        if not base:
            return self.colours.get(role, role)
        base = self.colour(base)
        legible = max((DARKEST, LIGHTEST), key=lambda ink: contrast(ink, base))
        match relation:
            case "shade":
                return mix(base, DARKEST, 0.3)
            case "glow":
                return mix(base, "#ff8fe0", 0.5)
            case "trace":
                return "#0b6b3a" if legible == DARKEST else "#7fe0a8"
            case "faint" if contrast(faint := mix(legible, base, self.faintness), base) >= LEGIBLE:
                return faint
        return legible

    def style(self, ink: Ink) -> Style:
        if ink not in self._styles:
            colour, background = (
                None if role is None or role in self.bare else self.colour(role) for role in ink[:2]
            )
            self._styles[ink] = Style(color=colour, bgcolor=background, bold=ink.bold or None)
        return self._styles[ink]


_THINGS = {
    # Boards are pale in both themes, so their highlights are the same too.
    "deep-updated": "#8a4300",
    "deep-source": "#5b2fc0",
    "route": "#101c3a",
    "tag": "#f4fbff",
    "water": "#04080f",
    "wave": "#2a5788",
    "wall": "#c58b6b",
    "rock": "#6d7480",
    "gain": "#1c7a45",
    "loss": "#a8232b",
    "finish": "#ffd75f",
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
    "muted": "#93a6bc",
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
    "player": "#b53a0a",
    "updated": "#8a5000",
    "source": "#6b3fc4",
    "imagined": "#a81d73",
    "goal": "#806000",
    "ice": "#d5dce5",
    "grass": "#cfe3cf",
    "street": "#d3d6dc",
}
_STARK_DARK = {"page": "#000000", "panel": "#000000", "text": "#ffffff", "muted": "#d9e1ea"}
_STARK_LIGHT = {"page": "#ffffff", "panel": "#ffffff", "text": "#000000", "muted": "#232c36"}
# Warmer and steadily darker, so it needs no colour vision. None of it passes for plain ice.
_HEAT = ("#bff5dc", "#d3e878", "#fbc04a", "#fb8f45")


@cache
def look_for(light: bool = False, projector: bool = False, few_colours: bool = False) -> Look:
    colours = dict(_ON_LIGHT if light else _ON_DARK)
    if projector:
        colours |= _STARK_LIGHT if light else _STARK_DARK
        colours |= {"track": colours["dim"], "dim": colours["muted"], "wave": "#5b93d1"}
    if few_colours:  # The 256-colour palette has many greys, but no greyish blues.
        greys = ("page", "panel", "track", "dim", "text", "muted", "ice", "street")
        colours |= {role: "#" + colours[role][3:5] * 3 for role in greys}
    heated = _with_heat(colours)
    return Look(heated, faintness=0 if projector or few_colours else 0.25)


DARK = look_for()
# Commands print onto a background that we do not know.
PRINTED = Look(
    DARK.colours | {"muted": "#7c8896", "accent": "#2f96d8", "good": "#2fa866", "track": "#7c8896"},
    bare=frozenset({"page", "panel", "text"}),
)
