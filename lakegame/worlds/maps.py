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
from lakegame.worlds.map_lines import plain_rows
from lakegame.worlds.map_lists import lists_in
from lakegame.worlds.map_row import THOUSANDS, Row, Tiles
from lakegame.worlds.options import read_reward, rules_with
from lakegame.worlds.rules import Rules
from lakegame.worlds.tiles import is_end, is_exit, is_tile, written_tiles
from lakegame.writing import write_whole

MOST_BYTES, MOST_LINES = 1_000_000, 50_000
TOO_LARGE = f"is too large: a lake can be at most {LONGEST_SIDE}×{LONGEST_SIDE}."
KINDS_OF_TILE = (
    "Tiles are S (start), F (ice), H (hole), G (goal), # (rock), and numbers with separators "
    "round them (exits)."
)
OPTIONS_LINE = re.compile(r"\W*#\s*lakegame:(.*)", re.IGNORECASE)
WORD = re.compile(r""""[^"]*"|'[^']*'|\S+""")
FLAG_NAMES = {name for flag in WORLD_FLAGS for name in flag.name.split("/")}
LIST_OF_NUMBERS = re.compile(r"--(wind|rewards|start) ([\[(]?[-+.0-9][-+.0-9,; \t]*[\])]?)(?!\S)")
SWITCHES = {name for flag in WORLD_FLAGS if not flag.metavar for name in flag.name.split("/")}


def read_map(path: Path) -> Rules:
    with reading(path, "cannot be read as a map") as file:
        data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise InputError(TOO_LARGE)
        return parse_map(text_of(data))


def parse_map(text: str) -> Rules:
    lines = text.splitlines()
    if sum(bool(line.strip()) for line in lines) > MOST_LINES:
        raise InputError(TOO_LARGE)
    text = "\n".join(lines)
    rows = _listed_rows(text)
    if not rows:
        rows = plain_rows(text)
        _refuse_stacked_maps(rows)
    if is_script(text) and not any("S" in row.tiles and _is_all_tiles(row) for row in rows):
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
    comment = LIST_OF_NUMBERS.sub(_as_one_word, comment)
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


def _as_one_word(option: re.Match[str]) -> str:
    """So that the end of `--wind 0 1 1` does not pass for a remark."""
    numbers = re.split(r"[\s,;]+", option[2].strip("[](),; \t"))
    return f"--{option[1]} {','.join(numbers)}"


def write_map(path: Path, rules: Rules) -> None:
    write_whole(path, map_text(rules).encode())


def map_text(rules: Rules) -> str:
    """One row a line, under a comment that holds the slip, the rewards and the wind."""
    rewards = ",".join(f"{reward:.15g}" for reward in rules.rewards)
    options = f"# lakegame: --success-rate {rules.success_rate!r} --rewards {rewards}"
    if rules.wind:
        options += f" --wind {','.join(map(str, rules.wind))}"
    lines = list(rules.tiles)
    if rules.exits:
        rows = written_tiles(rules)
        width = max(len(tile) for row in rows for tile in row)
        lines = [" ".join(tile.rjust(width) for tile in row) for row in rows]
    return "\n".join([options, *lines, ""])


def _refuse_stacked_maps(rows: list[Row]) -> None:
    """Blank lines are only spacing, unless each part that they leave is a whole lake."""
    parts = [rows[:1]]
    for above, row in pairwise(rows):
        if row.line > above.line + 1:
            parts.append([])
        parts[-1].append(row)
    if len(parts) > 1 and all(len(part) > 1 and _has_start_and_goal(part) for part in parts):
        raise _several_maps(parts)


def _has_start_and_goal(rows: list[Row]) -> bool:
    tiles = {tile for row in rows for tile in row.tiles}
    return "S" in tiles and any(map(is_end, tiles))


def _is_all_tiles(row: Row) -> bool:
    return all(map(is_tile, row.tiles))


def _several_maps(maps: list[list[Row]]) -> InputError:
    first, second = maps[0][0].line, maps[1][0].line
    place = f"line {first}" if first == second else f"lines {first} and {second}"
    return InputError(f"holds more than one map ({place}). Keep one.")


def _listed_rows(text: str) -> list[Row]:
    """The rows in a Python or JSON list: the one named map or desc, or else the only one."""
    lists = [(name, rows) for name, rows in lists_in(text) if rows]
    named = [rows for name, rows in lists if name in ("map", "desc")]
    lakes = [rows for _, rows in lists if _has_start_and_goal(rows)]
    found = named or [rows for rows in lakes if len(rows) > 1 or _is_all_tiles(rows[0])]
    if len(found) > 1 and not named:  # Other lists can have an S in them too.
        found = [rows for rows in found if any(map(_is_all_tiles, rows))] or found
    if len(found) > 1:
        raise _several_maps(found)
    if found:
        return found[0]
    # A list with a mistake in it, which is then named.
    return next((rows for _, rows in lists if len(rows) > 1), [])


def _checked(rows: list[Row]) -> list[Tiles]:
    if not rows:
        raise InputError("holds no map. Write one row a line, of the tiles S, F, H and G.")
    widths = [len(row.tiles) for row in rows]
    if max(len(rows), *widths) > LONGEST_SIDE:
        raise InputError(TOO_LARGE)
    usual = max(widths, key=widths.count)
    for number, row in enumerate(rows, 1):
        place = f"row {number} (line {row.line})"
        _check_tiles(row, place)
        if len(row.tiles) != usual:
            raise InputError(f"has {len(row.tiles)} tiles in {place}, but {usual} in other rows.")
    lines, tiles = f"lines {rows[0].line} to {rows[-1].line}", sum((row.tiles for row in rows), ())
    if "S" not in tiles:
        raise InputError(f"has no start (S) in {lines}.")
    if not any(map(is_end, tiles)):
        raise InputError(f"has no goal (G) and no exit in {lines}.")
    return [row.tiles for row in rows]


def _check_tiles(row: Row, place: str) -> None:
    for column, tile in enumerate(row.tiles, 1):
        if THOUSANDS.fullmatch(tile):
            whole, decimal = tile.replace(",", ""), tile.replace(",", ".", 1)
            raise InputError(f"has {tile} in {place}. Write {whole} or {decimal}.")
        if not is_tile(tile):
            raise InputError(f"has {tile!r} as tile {column} of {place}. {KINDS_OF_TILE}")
        if is_exit(tile):
            read_reward(tile)
    for word in row.words:
        if not is_exit(word) and any(map(is_exit, word)):
            raise InputError(f"has a digit among the letters of {place}. {KINDS_OF_TILE}")
