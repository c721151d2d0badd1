"""`#` is a rock in a row, and a comment everywhere else."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lakegame import InputError, make_world
from lakegame.worlds.lake import lake_rules
from lakegame.worlds.maps import map_text, parse_map
from lakegame.worlds.tiles import written_tiles
from lakegame.worlds.world import World
from tests.worlds.test_maps import FORMS as PLAIN_FORMS

ROWS = [["#", "-100", "+0.5", "#"], ["+1", "S", "F", "+10"], ["#", "#", "#", "#"]]


def joined(separator, rows=ROWS):
    return "\n".join(separator.join(row) for row in rows)


def as_numbers(row):
    return [tile if tile in "SF#" else float(tile) for tile in row]


FORMS = {
    "spaces": joined(" "),
    "aligned": "\n".join("".join(tile.rjust(6) for tile in row) for row in ROWS),
    "tabs": joined("\t").lower(),
    "commas": joined(",") + "\n,,,\n",
    "commas and spaces": joined(", "),
    "a spreadsheet drops plus signs": joined(",").replace("+", ""),
    "decimal commas": joined(";").replace(".", ","),
    "typeset minus": joined(" ").replace("-", "−"),
    "a dash for a minus": str(list(map(as_numbers, ROWS))).replace("-", "–"),
    "quoted": "\n".join(",".join(f'"{tile}"' for tile in row) for row in ROWS),
    "bars": "\n".join(f"| {' | '.join(row)} |" for row in ROWS),
    "title": "Bridge 2\n\n" + joined(" "),
    "pandas": "0,1,2,3\n" + joined(","),
    "comments": "# the bridge\n" + joined(" ").replace("\n", "  # a row\n") + "\n# ---",
    "strings": f"desc = {[' '.join(row) for row in ROWS]}  # mine",
    "lists": str(ROWS),
    "numbers": json.dumps({"map": list(map(as_numbers, ROWS))}, indent=1),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_new_tiles_read_alike_in_every_form(form):
    assert written_tiles(parse_map(FORMS[form])) == ROWS


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("SFFF\n###F\nGFFF", "SFFF ###F GFFF"),
        ("SFFF\n####\nGFFF", "SFFF #### GFFF"),
        ("####\n#SG#\n####", "#### #SG# ####"),
        ("S#F # top\nF#G # bottom", "S#F F#G"),
        ("SF#\nFG#", "SF# FG#"),
        ("S F F\n# # F\nG F F", "SFF ##F GFF"),
        ('"SFF",\n"##F",\n"GFF"', "SFF ##F GFF"),
        ("S\n#\nG", "S # G"),
        ("#####\n#S..#\n#.#G#\n#####", "##### #SFF# #F#G# #####"),
        ("Maze 1\n#####\n#S  #\n# #G#\n#####\n# the end", "##### #SFF# #F#G# #####"),
        ("  #####\n  # S #\n  # G #\n  #####", "##### #FSF# #FGF# #####"),
        ('"####",\n"#S #",\n"# G#",\n"####",', "#### #SF# #FG# ####"),
        ("S ##\n    \n  #G", "SF## FFFF FF#G"),
        ("['####', '#S #', '# G#', '####']", "#### #SF# #FG# ####"),
        ("S # H\n# no ice\nH # G", "S#H H#G"),
        (",,\nS,H,G", "FFF SHG"),
        ("Lake\n4x4\nSFFF\n#top\nGFFF", "SFFF GFFF"),
        ("#\n# My lake\n#########\nSFFF\n# the middle\nGFFF\n#", "SFFF GFFF"),
        ("SFFF\n#FHFH\n# FHFH\n## FHFH\nGFFF", "SFFF GFFF"),
        ("SFFF#start\nGFFF #", "SFFF GFFF"),
        ("S,F  # 1\nF,G  # 2", "SF FG"),
        ("SFFF # S\nGFFF # G", "SFFF GFFF"),
        ("2 4\nSFFF\nGFFF", "SFFF GFFF"),
        ("[\n'SF',\n# 'FF',\n####\n'FG']", "SF FG"),
    ],
)
def test_a_row_is_never_dropped_and_a_comment_never_taken(text, rows):
    assert parse_map(text).tiles == tuple(rows.split())


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("SFFF\n##F\nGFFF", "3 tiles in row 2.*begin it with //"),
        ("SFFF\n# FFF\nGFFF", "row 2.*Separate all of a row's tiles or none"),
        ("S#FF\nF#FG\n###", "3 tiles in row 3"),
        ("#######\n# S F #\n# F G #\n#######", "tiles in row"),
        ("SF#F\nFG#FF", "tiles in row"),
        ("[\nSFFF\n###F\nGFFF\n]", "Put each row in quotes"),
        (",0,1\n0,S,F\n1,F,G", "may number its rows"),
        ("S F # 0\nF G # 1", "Remove them, and any # before them"),
        ("# 0 1 2\nS F F F\nG F F F", "line 1 that may number"),
        ("SFF+1\nFFFG", "separators"),
        ("_ _ _ 1\nS F F G", "'_' as tile 1 of row 1"),
        ("XXXX\nSFFG", "'X' as tile 1 of row 1"),
        ("FFFF top row\nSFFG", "'TOP' as tile 2 of row 1"),
        ("#####\n#S..#\n#.o.#\n#..G#\n#####", "'O' as tile 3 of row 3"),
        ("#####\n#S..#\n#.1.#\n#..G#\n#####", "'#.1.#' as tile 1 of row 3"),
        ("#####\n#SH##\n#* ##\n##G##\n#####", r"'\*' as tile 2 of row 3"),
        ("S.#X\n.G#X", "'X' as tile 4 of row 1"),
        ("S F F F\n# F O F\nF F F G", "'O' as tile 3 of row 2"),
        ("S F F F\nF # wall F\nF F F G", "'WALL' as tile 3 of row 2"),
        ("S F F F\n# F F\nF F F G", "3 tiles in row 2"),
        ("SFFF\n#FHFF\nF#FG", "5 tiles in row 2"),
        ("['SF10', 'FFFG']", "'SF10' as tile 1 of row 1"),
        ("SFFF\nFFFG\n0 0 1 1", "line 3 that may number"),
        ("10\nF\nS\nF\n+1", "line 1 that may number"),
        ("1 2 3\nF S F\nF F -1", "line 1 that may number"),
        ("S,F,F,+1\nF,#,H,NaN", "'NAN' as tile 4 of row 2"),
        ("S   #\n#   G", "spaces that may be ice"),
        ("S,F,,G\n,,,", "blank cells that may be padding"),
        ("S,,G\n,,", "blank cells that may be padding"),
        ("S,,G,\nH,,H,", "blank cells that may be padding"),
        (",,+1\nS,,#N/A", "'#N/A' as tile 3 of row 2"),
        ("My lake,,\n,,\nS,,G", "blank cells that may be padding"),
        ("SFFF\nF#OG", "'O' as tile 3 of row 2"),
        ("S F 1,000\nF F -1,000", "Write 1000 or 1.000"),
        ("[['S', 1/2], ['F', -1/2]]", "'/' as tile 3"),
        ("[['S', - 1], ['F', + 1]]", "'-' as tile 2"),
        ("S F 1e99", "A reward must be"),
        ("S F #", "no goal .* and no exit"),
        ("# lakegame: --wind 0,1\nSFG", "each of the 3 columns"),
    ],
)
def test_what_is_ambiguous_is_refused_with_why(text, says):
    with pytest.raises(InputError, match=says):
        parse_map(text)


@pytest.mark.parametrize(
    "text",
    [
        ",,,+1\n,#,,-1\nS,,,",
        ";;;1\n;#;;-1\nS;;;",
        ". . . +1\n. # . -1\nS . . .",
        "grid = [[' ',' ',' ',+1],\n  [' ','#',' ',-1],\n  ['S',' ',' ',' ']]",
    ],
)
def test_blank_cells_and_dots_are_ice(text):
    assert written_tiles(parse_map(text)) == written_tiles(make_world("four-by-three").rules)


@pytest.mark.parametrize(
    "maze",
    [
        "S 0 1\n1 0 1\n1 0 G",
        "1,1,1,1\n1,S,0,1\n1,0,G,1\n1,1,1,1",
        "S,,1\n1,,1\n1,,G",
        "S01\n101\n10G",
        "[['S', 0, 1], [1, 0, 'G']]",
    ],
)
def test_a_maze_of_numbers_is_refused_with_advice_that_makes_it_open(maze):
    with pytest.raises(InputError, match="floor and walls, write F and #") as refusal:
        parse_map(maze)
    assert "+1" not in str(refusal.value)
    floor, wall = ("'F'", "'#'") if "[" in maze else ("F", "#")
    rules = parse_map(maze.replace("0", floor).replace("1", wall))
    assert ("".join(rules.tiles).count("#"), rules.exits) == (maze.count("1"), ())


@pytest.mark.parametrize("wind", ["0,1,1,0", "0 1 1 0", "0, 1, 1, 0", "[0, 1, 1, 0]", "'0 1 1 0'"])
def test_wind_reads_alike_however_it_is_spaced(wind):
    rules = parse_map(f"SFFG\n# lakegame: --wind {wind} --rewards 5, -1, 0 as in the book")
    assert (rules.wind, rules.rewards) == ((0, 1, 1, 0), (5, -1, 0))


@given(
    st.sampled_from([*FORMS.values(), *PLAIN_FORMS.values()]),
    st.integers(0, 200),
    st.text("[]'\"#,;.+-e19\nSFx\0 ", max_size=3),
)
def test_a_damaged_map_is_read_or_refused(text, place, junk):
    try:
        rules = parse_map(text[:place] + junk + text[place + 1 :])
    except InputError as refusal:
        assert "\n" not in str(refusal)
    else:
        assert World("damaged", rules).rules == parse_map(map_text(rules))


@given(st.data(), st.integers(1, 5), st.integers(2, 5))
def test_every_lake_survives_being_saved(data, height, width):
    tile = st.sampled_from(["F", "#", "#", "H", "+0", "+1", "+2", "-0.04", "+1e-05"])
    cells = data.draw(st.lists(tile, min_size=height * width - 2, max_size=height * width - 2))
    cells = data.draw(st.permutations([*cells, "S", data.draw(st.sampled_from(["G", "-1"]))]))
    rules = lake_rules([cells[start : start + width] for start in range(0, len(cells), width)])
    rules = replace(rules, wind=data.draw(st.sampled_from([(), (1,) * width])))
    assert parse_map(map_text(rules)) == rules
