"""Lakes as text, in the forms that people have. The text is scanned, never evaluated."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from lakegame.errors import InputError
from lakegame.flags import WORLD_FLAGS, parse_flags, usual_spelling
from lakegame.other_files import is_script
from lakegame.reading import reading, text_of
from lakegame.worlds.lake import LONGEST_SIDE, lake_rules
from lakegame.worlds.map_lists import COMMENT, Row, bare, lists_in
from lakegame.worlds.options import rules_with
from lakegame.worlds.rules import Rules
from lakegame.writing import write_whole

MOST_BYTES = 1_000_000
TILES = "SFHG"
OPTIONS_LINE = re.compile(r"\W*#\s*lakegame:(.*)", re.IGNORECASE)
WORD = re.compile(r""""[^"]*"|'[^']*'|\S+""")
FLAG_NAMES = {name for flag in WORLD_FLAGS for name in flag.name.split("/")}
SWITCHES = {name for flag in WORLD_FLAGS if not flag.metavar for name in flag.name.split("/")}


def read_map(path: Path) -> Rules:
    with reading(path, "cannot be read as a map") as file:
        data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise InputError(f"is too large: a lake can be at most {LONGEST_SIDE}×{LONGEST_SIDE}.")
        return parse_map(text_of(data))


def parse_map(text: str) -> Rules:
    lines = text.splitlines()
    text = "\n".join(lines)
    rows = _listed_rows(text) or _plain_rows(text)
    if is_script(text) and not any(row.tiles and set(row.tiles) <= set(TILES) for row in rows):
        raise InputError("is a script with no map written out in it, and scripts are never run.")
    rules = lake_rules(_checked(rows))
    for number, line in enumerate(lines, 1):
        if match := OPTIONS_LINE.match(line):
            try:
                rules = rules_with(rules, _options(match[1]))
            except InputError as problem:
                raise InputError(f"has a mistake on line {number}: {problem}") from None
    return rules


def _options(comment: str) -> Any:
    """The options in a `# lakegame:` comment. Other words are a remark."""
    comment = comment.rstrip(",; \t")  # A spreadsheet pads the line with empty cells.
    comment = re.sub(r"(?<!\S)(--[\w-]+)[ =]+", r"\1 ", comment)
    words = [word.strip("\"'") for word in WORD.findall(comment) if word != "--"]
    given, remark = parse_flags(words, WORLD_FLAGS)
    # What was meant as an option must not pass for a remark.
    for word, following in pairwise(words):
        if usual_spelling(word) in SWITCHES and following[:1].isalnum():
            raise InputError(f"{word} takes no value, but {following} follows it.")
    for word in remark:
        flag = "--" + usual_spelling(word).lstrip("-–—").partition("=")[0].rstrip(":")
        if flag in FLAG_NAMES and not word.isalpha():
            raise InputError(f"{word} is not an option. Write {flag}, with two hyphens.")
    return {name: values[-1] for name, values in given.items()}


def write_map(path: Path, rules: Rules) -> None:
    write_whole(path, map_text(rules).encode())


def map_text(rules: Rules) -> str:
    """One row a line, under a comment that holds the slip and the rewards."""
    rewards = ",".join(f"{reward:g}" for reward in rules.rewards)
    options = f"# lakegame: --success-rate {rules.success_rate!r} --rewards {rewards}"
    return "\n".join([options, *rules.tiles, ""])


def _plain_rows(text: str) -> list[Row]:
    lines = enumerate(re.sub(COMMENT, "", text).split("\n"), 1)
    rows = [Row(number, tiles) for number, line in lines if (tiles := bare(line))]
    # A title is mostly other letters, and could not pass for a row with a slip in it.
    for index, row in enumerate(rows):
        known = sum(tile in TILES for tile in row.tiles)
        if 2 * known >= len(row.tiles) or (known and len(row.tiles) == len(rows[-1].tiles)):
            _refuse_stacked_maps(rows[index:])
            return rows[index:]
    return rows


def _refuse_stacked_maps(rows: list[Row]) -> None:
    """Blank lines are only spacing, unless each part that they leave is a whole lake."""
    parts = [[rows[0]]]
    for above, row in pairwise(rows):
        if row.line > above.line + 1:
            parts.append([])
        parts[-1].append(row)
    if len(parts) > 1 and all(len(part) > 1 and _has_start_and_goal(part) for part in parts):
        raise _several_maps(parts)


def _has_start_and_goal(rows: list[Row]) -> bool:
    return set("SG") <= {tile for row in rows for tile in row.tiles}


def _several_maps(maps: list[list[Row]]) -> InputError:
    first, second = maps[0][0].line, maps[1][0].line
    place = f"line {first}" if first == second else f"lines {first} and {second}"
    return InputError(f"holds more than one map ({place}). Keep one.")


def _listed_rows(text: str) -> list[Row]:
    """The rows in a Python or JSON list: the one named map or desc, or else the only one."""
    lists = [(name, rows) for name, rows in lists_in(text) if rows]
    named = [rows for name, rows in lists if name in ("map", "desc")]
    lakes = [rows for _, rows in lists if _has_start_and_goal(rows)]
    found = named or [rows for rows in lakes if rows[1:] or set(rows[0].tiles) <= set(TILES)]
    if len(found) > 1:
        raise _several_maps(found)
    several = [rows for _, rows in lists if rows[1:]]
    return (found or several or [[]])[0]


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
