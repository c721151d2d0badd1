"""`worksheet`: updates to work by hand, and their key."""

from pathlib import Path
from typing import Any

import click

from lakegame.base.errors import choice, number, whole_number
from lakegame.base.writing import write_whole
from lakegame.catalog import make_world
from lakegame.classroom.backups import draw_backups
from lakegame.classroom.printing import Sheets, key_page, sheets_page
from lakegame.classroom.worksheets import MOST_PROBLEMS, MOST_STUDENTS, draw_sheets
from lakegame.cli import options as shared
from lakegame.cli.outputs import Outputs, force_option
from lakegame.reports.as_json import print_json
from lakegame.reports.terminal import TerminalReport
from lakegame.training.settings import read_gamma, read_seed

ALGORITHMS = ("q-learning", "sarsa", "value-iteration")
OTHER_WORK = "holds other worksheets, or other work. Give another --seed or --out"


@click.command(epilog=shared.WORLDS)
@shared.world_argument
@click.option("--students", metavar="N", default="30", show_default=True, help="One page for each.")
@click.option("--problems", metavar="N", default="5", show_default=True, help="Updates on a page.")
@click.option("--seed", metavar="N", default="0", help="The same seed gives the same sheets.")
@click.option(
    "--algorithm", metavar="NAME", default=ALGORITHMS[0], help=", ".join(ALGORITHMS) + "."
)
@click.option("--alpha", metavar="A", default="0.5", show_default=True, help="The learning rate.")
@click.option("--gamma", metavar="G", default="0.9", show_default=True, help="The discount.")
@click.option(
    "--out", type=shared.FILE, metavar="FILE", help="An .html file; the key goes beside it."
)
@shared.world_options
@force_option
@shared.output_options
def worksheet(
    world_name: str,
    students: str,
    problems: str,
    seed: str,
    algorithm: str,
    alpha: str,
    gamma: str,
    out: Path | None,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Make a page of sums for each student, and an answer key."""
    counts = (
        whole_number("students", students, 1, MOST_STUDENTS),
        whole_number("problems", problems, 1, MOST_PROBLEMS),
    )
    set_number, rates = read_seed(seed), (number("alpha", alpha, 0.01, 1), read_gamma(gamma))
    algorithm = choice("A worksheet's algorithm", algorithm, ALGORITHMS)
    path = out or Path(f"worksheet-{set_number}.html")
    outputs = Outputs("worksheet", force, inputs=[world_name])
    outputs.check_place(path, (".html",))
    key_path = path.with_stem(f"{path.stem}-key")
    outputs.check_place(key_path, (".html",))
    world = make_world(world_name, **options)
    sheets: Sheets
    if algorithm == "value-iteration":
        sheets = draw_backups(world, *counts, set_number, rates[1])
    else:
        sheets = draw_sheets(world, *counts, set_number, *rates, algorithm)

    pages = {
        path: sheets_page(world, sheets, set_number),
        key_path: key_page(world, sheets, set_number),
    }
    for each, page in pages.items():
        # That key may be the only one for sheets that have been handed out.
        outputs.check_same(each, page.encode(), OTHER_WORK)
    for each, page in pages.items():
        write_whole(each, page.encode())
    if as_json:
        print_json({"worksheets": str(path), "key": str(key_path), "students": len(sheets)})
    else:
        TerminalReport().say(f"Wrote {path} and {key_path}. Open them in a browser to print.")
