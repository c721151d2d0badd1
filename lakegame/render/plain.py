"""ASCII stand-ins for consoles whose fonts lack our signs. Each takes the same one column."""

import unicodedata
from functools import cache

STAND_INS = {
    "<": "←◂◀≤", ">": "→▸▶≥", "^": "↑▴▲", "v": "↓▾▼", "\\": "↘",
    "-": "─╌┄−–", "=": "━═", "|": "│┃║┤‖╎", "+": "┏┓┗┛┌┐└┘╭╮╰╯╔╗╚╝",
    "#": "█▇▆▅▄", "_": "▁▂▃▖▗", '"': "▀▔", ".": "·•…☆", "*": "★◆", "O": "●",
    "~": "≈±░", "x": "×✗", "y": "✓", "l": "λ", "a": "α", "g": "γ", "e": "ε", " ": "▊▎▐▌",
}  # fmt: skip
_TABLE = {sign: plain for plain, signs in STAND_INS.items() for sign in signs}


def in_ascii(text: str) -> str:
    return text if text.isascii() else "".join(map(_stand_in, text))


@cache
def _stand_in(character: str) -> str:
    base = _TABLE.get(character) or unicodedata.normalize("NFKD", character)[0]
    if unicodedata.combining(character):
        return ""
    if base.isascii():
        return base
    return "??" if unicodedata.east_asian_width(character) in "WF" else "?"
