"""What the headers of a table's columns mean."""

import re
import unicodedata

from lakegame.base.errors import InputError
from lakegame.worlds.kind import WorldKind

WORDS = {
    "left": "left west ← < links westen gauche ouest izquierda oeste esquerda sinistra ovest "
    "влево налево 左 向左 왼쪽",
    "right": "right east → > rechts osten droite est derecha este direita leste destra "
    "вправо направо 右 向右 오른쪽",
    "up": "up north ↑ ^ oben hoch norden haut nord arriba norte cima su вверх 上 向上 위",
    "down": "down south ↓ unten runter suden bas sud abajo sur baixo sul giu вниз 下 向下 아래",
    "p": "pickup pick recoger prendre aufnehmen",
    "d": "dropoff drop dejar deposer absetzen",
}
# A letter alone could mean anything, so letters count only as a whole set.
LETTER_SETS = (
    {"l": "left", "r": "right", "u": "up", "d": "down"},
    {"w": "left", "e": "right", "n": "up", "s": "down"},
    {"w": "left", "e": "right", "n": "up", "s": "down", "p": "p", "d": "d"},
)


def _folded(text: str) -> str:
    return "".join(
        c for c in unicodedata.normalize("NFD", text.lower()) if not unicodedata.combining(c)
    )


KEYS = {_folded(word): key for key, words in WORDS.items() for word in words.split()}


def meaning(header: str) -> str | None:
    """The key of the action that a header names."""
    words = re.findall(r"[^\W\d_]+|[←→↑↓<>^]", _folded(header))
    found = [KEYS[word] for word in words if word in KEYS]
    return found[0] if len(set(found)) == 1 or found[:1] == ["p"] else None  # "Pick up" is not up.


def places(headers: list[str], kind: WorldKind) -> list[int] | None:
    """The action that each column is for, or None if the headers do not say."""
    letters = [header.strip().lower() for header in headers]
    by_letter = next((keys for keys in LETTER_SETS if set(keys) == set(letters)), {})
    keys = [by_letter.get(letter) or meaning(letter) for letter in letters]
    named = [None if key is None else kind.action_for(key) for key in keys]
    known = [action for action in named if action is not None]
    if len(set(known)) == len(headers):
        return known
    if any(action not in (None, column) for column, action in enumerate(named)):
        usual = ", ".join(action.name for action in kind.actions)
        raise InputError(f"has the columns {', '.join(headers)[:80]}, which do not match {usual}.")
    digits = [int(match[0]) for header in headers if (match := re.search(r"\d{1,3}", header))]
    for first in (0, 1):
        if sorted(digits) == list(range(first, first + len(headers))):
            return [digit - first for digit in digits]
    return None
