"""Lakes as text, in the forms that people have. The text is scanned, never evaluated.

Each line is a row, with commas, semicolons, bars, tabs, spaces or nothing between its tiles. A
comment begins at `//`, or after a row at a `#` that words follow. A line that begins with `#`, or
stands above the first row, is a comment or a title unless it looks like a row. It does if it has
two of three marks: it is as wide as the map, it is mostly tiles, and it has no words. In a map with
no rocks, a `#` before a whole row switches it off, and a line of `#` of another width is ignored. A
row with an unknown tile or the wrong width is refused.
"""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from lakegame.base.errors import InputError
from lakegame.base.other_files import is_script
from lakegame.base.reading import reading, text_of
from lakegame.base.writing import write_whole
from lakegame.worlds.flags import WORLD_FLAGS, parse_flags, usual_spelling
from lakegame.worlds.lake import LONGEST_SIDE, lake_rules
from lakegame.worlds.map_lines import plain_rows
from lakegame.worlds.map_lists import lists_in
from lakegame.worlds.map_row import ICE, RUN_OF_TILES, THOUSANDS, Row, Tiles, is_known
from lakegame.worlds.options import read_reward, rules_with
from lakegame.worlds.rules import Rules
from lakegame.worlds.tiles import ROCK, is_end, is_exit, written_tiles

MOST_BYTES, MOST_LINES = 1_000_000, 50_000
TOO_LARGE = f"is too large: a lake can be at most {LONGEST_SIDE}×{LONGEST_SIDE}."
KINDS_OF_TILE = "Tiles are S (start), F (ice), H (hole), G (goal), # (rock), and numbers (exits)."
NOT_EXITS = (
    "If numbers stand for floor and walls, write F and # for them, with S for the start and G for "
    "the goal. Only an exit, which ends the game, is a number: give it a sign and separators."
)
ALL_OR_NONE = "Separate all of a row's tiles or none, and write F for each cell of ice."

OPTIONS = re.compile(r"(?:^\W*|(?:#|//)\s*)lakegame(?: ?:| (?=--))(.*)", re.IGNORECASE)
OPTION = re.compile(r"(?<![\w-])(--\w[\w-]*)")
BEFORE_A_REMARK = re.compile(r" (?=\W{0,3}[^\W\d])")
MARKED_REMARK = re.compile(r"$|[(#]|//|--? ")
REMARKS = "Words that change no option go in parentheses."
SWITCHES = {name for flag in WORLD_FLAGS if not flag.metavar for name in flag.name.split("/")}
LISTS_OF_NUMBERS = ("--wind", "--rewards", "--start")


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
    options = {}
    for number, line in enumerate(lines, 1):
        if match := OPTIONS.search(line):
            options[number] = match[1]
            lines[number - 1] = line[: match.start(1)]
    text = "\n".join(lines)
    rows = _listed_rows(text)
    is_list = bool(rows)
    if not is_list:
        rows = plain_rows(text)
        rows = rows and _without_padding(rows)
        _refuse_stacked_maps(rows)
    if is_script(text) and not any("S" in row.tiles and _is_all_tiles(row) for row in rows):
        raise InputError("is a script with no map written out in it, and scripts are never run.")
    rules = lake_rules(_checked(rows, is_list))
    for number, comment in options.items():
        try:
            rules = rules_with(rules, _options(comment))
        except InputError as problem:
            raise InputError(f"has a mistake on line {number}: {problem}") from None
    return rules


def _options(comment: str) -> Any:
    """The options after `lakegame:`. A value runs on, over spaces, to the next option or word."""
    before, *parts = OPTION.split(" ".join(re.sub("[\"']", " ", comment).split()))
    _check_remark(before)
    words = []
    for name, rest in zip(map(usual_spelling, parts[::2]), parts[1::2], strict=True):
        rest = rest.lstrip(" =").rstrip(" ,;")  # A spreadsheet pads the line with empty cells.
        value, *remarks = BEFORE_A_REMARK.split(f" {rest}", maxsplit=1)
        value, remark = value.strip(), "".join(remarks)
        _check_remark(remark)
        # Words could be the rest of the option, as in `--slippery off` and `--success-rate 1 in 3`.
        has_words = not MARKED_REMARK.match(remark)
        if name in SWITCHES and (value or has_words):
            raise InputError(f"{name} takes no value, but {rest} follows it. {REMARKS}")
        if has_words and (not value or value.isdecimal()):
            raise InputError(f"{name} takes only numbers, not {rest}. {REMARKS}")
        if name in LISTS_OF_NUMBERS:
            value = ",".join(re.findall(r"[^\s,;\[\]()]+", value))
        words.append(f"{name}={value}" if value else name)
    given, _ = parse_flags(words, WORLD_FLAGS)
    return {name: values[-1] for name, values in given.items()}


def _check_remark(remark: str) -> None:
    """An option with its hyphens mistyped must not pass for a remark. `a slippery lake` may."""
    for flag in WORLD_FLAGS:
        names = flag.name.split("/")
        word = names[0][2:].replace("-", "[-_ ]?")
        in_a_sentence = r"(?! (?!(true|false|yes|no|on|off)\b)[a-z])" if word.isalpha() else ""
        mistyped = rf"(\bnot?[-_ ]?|[-–—]){word}\b|\b{word}\b{in_a_sentence}"
        if match := re.search(mistyped, remark.lower()):
            right = " or ".join(reversed(names))
            raise InputError(f"{match[0]} is not an option. Write {right}, with two hyphens.")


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


def _without_padding(rows: list[Row]) -> list[Row]:
    """In a map that writes out its ice, a spreadsheet's empty rows and margins are not ice."""
    inside = rows
    if any("F" in row.tiles or "." in row.tiles for row in rows):
        columns = [column for row in rows for column, tile in enumerate(row.tiles) if tile]
        margins = slice(min(columns), max(columns) + 1)
        inside = [Row(line, tiles[margins]) for line, tiles in rows if any(tiles)]
        is_in_doubt = inside != rows and not all(all(row.tiles) for row in inside)
    else:
        # Spreadsheets leave blank cells below a map, to its right, and under a title.
        edges = [rows[-1].tiles, [row.tiles[-1] for row in rows]]
        if rows[0].line > 1:
            edges.append(rows[0].tiles)
        is_in_doubt = not all(map(any, edges))
    if is_in_doubt:
        raise InputError("has blank cells that may be padding. Write F in each one that is ice.")
    return inside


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
    return all(map(is_known, row.tiles))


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


def _checked(rows: list[Row], is_list: bool) -> list[Tiles]:
    if not rows:
        raise InputError("holds no map. Write one row a line, of the tiles S, F, H and G.")
    widths = [len(row.tiles) for row in rows]
    if max(len(rows), *widths) > LONGEST_SIDE:
        raise InputError(TOO_LARGE)
    for number, row in enumerate(rows, 1):
        _check_tiles(row, number)
    _check_numbers(rows, is_list)
    usual = max(widths, key=widths.count)
    for number, row in enumerate(rows, 1):
        if len(row.tiles) != usual:
            raise _bad_row(row, number, f"{len(row.tiles)} tiles in", f"Other rows have {usual}.")
    lines, tiles = f"lines {rows[0].line} to {rows[-1].line}", sum((row.tiles for row in rows), ())
    if "S" not in tiles:
        raise InputError(f"has no start (S) in {lines}.")
    if not any(map(is_end, tiles)):
        raise InputError(f"has no goal (G) and no exit in {lines}.")
    return [tuple("F" if tile in ICE else tile for tile in row.tiles) for row in rows]


def _check_tiles(row: Row, number: int) -> None:
    # Name an unknown word first: it is the likelier mistake.
    cells = sorted(enumerate(row.tiles, 1), key=lambda cell: bool(RUN_OF_TILES.fullmatch(cell[1])))
    for column, tile in cells:
        if is_exit(tile):
            read_reward(tile)
        elif not is_known(tile):
            advice = KINDS_OF_TILE
            if THOUSANDS.fullmatch(tile):
                advice = f"Write {tile.replace(',', '')} or {tile.replace(',', '.', 1)}."
            elif RUN_OF_TILES.fullmatch(tile):
                advice = NOT_EXITS if re.search(r"\d", tile) else ALL_OR_NONE
            raise _bad_row(row, number, f"{tile[:20]!r} as tile {column} of", advice)


def _bad_row(row: Row, number: int, mistake: str, advice: str) -> InputError:
    if number == 1 or "".join(row.tiles).startswith(ROCK):
        advice += " If the line is a title or a comment, begin it with //."
    return InputError(f"has {mistake} row {number} (line {row.line}). {advice}")


def _check_numbers(rows: list[Row], is_list: bool) -> None:
    """Floor, walls, a numbering or the wind must not pass for exits. A sign leaves no doubt."""
    tiles = [tile for row in rows for tile in row.tiles]
    numbers = list(filter(is_exit, tiles))
    unsigned = [number for number in numbers if number[0] not in "+-"]
    ice = sum(tile in ICE for tile in tiles)
    is_binary = len(unsigned) > 1 and unsigned == numbers and set(map(float, numbers)) <= {0, 1}
    is_maze = is_binary or unsigned.count("0") > ice or (bool(unsigned) and not ice)
    line = None if is_list else _numbering(rows)
    if line and (tiles.count("F") > 1 or not is_maze):
        raise InputError(
            f"has numbers on line {line} that may number its rows or columns. "
            "Remove them, and any # before them. If they are exits, give them signs."
        )
    if is_maze:
        line = next(row.line for row in rows if unsigned[0] in row.tiles)
        raise InputError(f"has numbers that may not be exits, from line {line}. {NOT_EXITS}")


def _numbering(rows: list[Row]) -> int | None:
    """The line of a first or last row of plain numbers, `# 1 2 3`, or a column that counts."""
    for row in rows:
        numbers = row.tiles[1:] if row.tiles[0] == ROCK else row.tiles
        is_outside = row in (rows[0], rows[-1]) or row.tiles[0] == ROCK
        if is_outside and numbers and all(map(str.isdecimal, numbers)):
            return row.line
    first = [row.tiles[0] for row in rows if row.tiles[0] or row is not rows[0]]
    after_rock = [row.tiles[-1] for row in rows if row.tiles[-2:-1] == (ROCK,)]
    for column in (first, after_rock):
        counts = ([str(start + n) for n in range(len(column))] for start in (0, 1))
        if len(column) > 1 and column in counts:
            return rows[0].line
    return None
