"""Lakes as text, in the forms that people have. The text is scanned, never evaluated."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from lakegame.errors import InputError
from lakegame.reading import reading
from lakegame.worlds.lake import LONGEST_SIDE, lake_rules
from lakegame.worlds.options import rules_with
from lakegame.worlds.rules import Rules

MOST_BYTES = 1_000_000
TILES = "SFHG"
COMMENT = r"(?:#|//|```|sep=)[^\n]*"
TOKEN = re.compile(rf"""{COMMENT}|[bru]?(?P<text>"[^"\n]*"|'[^'\n]*')|(?P<word>\w+)|(?P<sign>\S)""")
SEPARATORS = re.compile(r"""[\s,;|"']""")
OPTIONS_LINE = re.compile(r"^\W*#\s*lakegame:(.*)$", re.MULTILINE | re.IGNORECASE)


class Row(NamedTuple):
    line: int
    tiles: str


def read_map(path: Path) -> Rules:
    with reading(path, "cannot be read as a map") as file:
        data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise InputError(f"is too large: a lake can be at most {LONGEST_SIDE}×{LONGEST_SIDE}.")
        if b"\0" in data:
            raise InputError("is not UTF-8 text. Save the map as plain text, in UTF-8.")
        return parse_map(data.decode("utf-8-sig", "replace"))


def parse_map(text: str) -> Rules:
    text = "\n".join(text.splitlines())
    rules = lake_rules(_checked(_listed_rows(text) or _plain_rows(text)))
    for line in OPTIONS_LINE.findall(text):
        options: Any = {
            name.lower().replace("-", "_"): value
            for name, value in re.findall(r"--([\w-]+)[ =]+(\S+)", line)
        }
        rules = rules_with(rules, options)
    return rules


def map_text(rules: Rules) -> str:
    """One row a line, under a comment that holds the slip and the rewards."""
    rewards = ",".join(f"{reward:g}" for reward in rules.rewards)
    options = f"# lakegame: --success-rate {rules.success_rate!r} --rewards {rewards}"
    return "\n".join([options, *rules.tiles, ""])


def _plain_rows(text: str) -> list[Row]:
    lines = enumerate(re.sub(COMMENT, "", text).split("\n"), 1)
    rows = [Row(number, tiles) for number, line in lines if (tiles := _bare(line))]
    # A title is mostly other letters, and could not pass for a row with a slip in it.
    for index, row in enumerate(rows):
        known = sum(tile in TILES for tile in row.tiles)
        if 2 * known >= len(row.tiles) or (known and len(row.tiles) == len(rows[-1].tiles)):
            return rows[index:]
    return rows


def _listed_rows(text: str) -> list[Row]:
    """The rows in a Python or JSON list: the one named map or desc, or else the only one."""
    lists = [(name, rows) for name, rows in _lists(text) if rows]
    named = [rows for name, rows in lists if name in ("map", "desc")]
    lakes = [rows for _, rows in lists if set("SG") <= {t for row in rows for t in row.tiles}]
    found = named or [rows for rows in lakes if rows[1:] or set(rows[0].tiles) <= set(TILES)]
    if len(found) > 1:
        lines = " and ".join(str(rows[0].line) for rows in found[:2])
        raise InputError(f"holds more than one map (lines {lines}). Keep one.")
    several = [rows for _, rows in lists if rows[1:]]
    return (found or several or [[]])[0]


def _lists(text: str) -> Iterator[tuple[str, list[Row]]]:
    """Each outermost list, with the word before it."""
    name, depth, line, seen = "", 0, 1, 0
    rows: list[Row] = []
    for token in TOKEN.finditer(text):
        line, seen = line + text.count("\n", seen, token.start()), token.start()
        word = token["text"] or token["word"]
        if token["sign"] == "[":
            depth += 1
            rows += [Row(line, "")] * (depth == 2)
        elif token["sign"] == "]" and depth:
            depth -= 1
            if depth == 0:
                yield name, rows
                rows = []
        elif word and depth == 0:
            name = word.strip("\"'").lower()
        elif word and depth == 1:
            rows.append(Row(line, _bare(word)))
        elif word:
            rows[-1] = rows[-1]._replace(tiles=(rows[-1].tiles + _bare(word))[: 2 * LONGEST_SIDE])
    if depth and rows:
        raise InputError(f"has a list on line {rows[0].line} that is never closed with ].")


def _bare(text: str) -> str:
    return SEPARATORS.sub("", text).upper()


def _checked(rows: list[Row]) -> tuple[str, ...]:
    if not rows:
        raise InputError("holds no map. Write one row a line, of the tiles S, F, H and G.")
    widths = [len(row.tiles) for row in rows]
    if max(len(rows), *widths) > LONGEST_SIDE:
        raise InputError(f"is too large: a lake can be at most {LONGEST_SIDE}×{LONGEST_SIDE}.")
    usual = max(widths, key=widths.count)
    for number, (line, tiles) in enumerate(rows, 1):
        place = f"row {number} (line {line})"
        if unknown := re.search(f"[^{TILES}]", tiles):
            raise InputError(
                f"has {unknown[0]!r} as tile {unknown.start() + 1} of {place}. "
                "Tiles are S (start), F (ice), H (hole) and G (goal)."
            )
        if len(tiles) != usual:
            raise InputError(f"has {len(tiles)} tiles in {place}, but {usual} in other rows.")
    for tile, name in (("S", "start"), ("G", "goal")):
        if not any(tile in row.tiles for row in rows):
            lines = f"lines {rows[0].line} to {rows[-1].line}"
            raise InputError(f"has no {name} ({tile}) in {lines}.")
    return tuple(row.tiles for row in rows)
