"""`score`: the exact score of Q-tables, one or a whole class's."""

from collections import defaultdict
from hashlib import sha256
from pathlib import Path
from typing import Any

import click

from lakegame.base.errors import InputError
from lakegame.base.numerals import headline, percent
from lakegame.base.reading import reason_of
from lakegame.cli import options as shared
from lakegame.cli.outputs import Outputs, force_option, without_own_output
from lakegame.render.values import Values
from lakegame.reports.as_json import finding_as_json, print_json, score_as_json
from lakegame.reports.grade import Grade
from lakegame.reports.plots import write_plot
from lakegame.reports.terminal import TerminalReport
from lakegame.storage.tables.opening import Opener
from lakegame.storage.tables.writing import write_csv
from lakegame.training.settings import read_gamma

COLUMNS = (
    "file",
    "world",
    "score",
    "share_of_optimal",
    "finding",
    "win_rate",
    "mean_return",
    "mean_steps",
    "mean_penalties",
    "win_rate_if_firm",
    "notes",
    "value_error",
    "same_as",
    "std_return",
)
SCRIPTS = (".py", ".ipynb")
IS_A_SCRIPT = "is a script, and score takes tables. To run and mark scripts, use: lakegame check"


@click.command(epilog=shared.WORLDS)
@click.argument("tables", metavar="TABLE...", type=shared.FILE, nargs=-1, required=True)
@shared.table_world_option
@shared.world_options
@shared.gamma_option
@click.option(
    "--csv", "sheet", type=shared.FILE, metavar="FILE", help="Write a row for each table."
)
@shared.board_option
@force_option
@shared.output_options
def score(
    tables: tuple[Path, ...],
    world_name: str | None,
    gamma: str | None,
    sheet: Path | None,
    plot: Path | None,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Give the exact score of one Q-table, or of a whole class's.

    A TABLE is .npy, .npz, CSV or text, JSON, a pickle (which is never run) or a saved run.
    """
    read_gamma(gamma)
    if all(path.suffix.lower() in SCRIPTS for path in tables):
        raise InputError(f"{tables[0]} {IS_A_SCRIPT}")
    if sheet:
        tables = without_own_output(tables, sheet, "score")
    outputs = Outputs("score", force, inputs=[*tables, world_name])
    if sheet:
        outputs.check(sheet, (".csv",))
    opener = Opener(world_name, options)  # type: ignore[arg-type]
    if plot:
        if len(tables) > 1:
            raise InputError(f"--plot draws one table, and there are {len(tables)} here.")
        outputs.check_plot(plot)
        subject = opener.open(tables[0]).subject
        with outputs.writing(plot):
            write_plot(plot, subject)
    if len(tables) == 1 and not sheet:
        _one(Grade(opener.open(tables[0]), {"gamma": gamma}), as_json)
        return

    grades: dict[Path, Grade | InputError] = {}
    for path in tables:
        try:
            if path.suffix.lower() in SCRIPTS:
                raise InputError(f"{path} {IS_A_SCRIPT}")
            grades[path] = Grade(opener.open(path), {"gamma": gamma})
        except InputError as problem:
            grades[path] = problem
    twins = _twins(grades)
    if sheet:
        rows = [_row(path, grade, twins.get(path)) for path, grade in grades.items()]
        with outputs.writing(sheet):
            write_csv(sheet, [COLUMNS, *([row.get(name, "") for name in COLUMNS] for row in rows)])
    if as_json:
        entries = [_entry(path, grade, twins.get(path)) for path, grade in grades.items()]
        print_json((entries[0] if len(entries) == 1 else {}) | {"tables": entries})
    else:
        _many(grades, twins, sheet)


def _twins(grades: dict[Path, Grade | InputError]) -> dict[Path, str]:
    """For each table that is identical to another, the first such other."""
    alike: dict[tuple[object, ...], list[Path]] = defaultdict(list)
    for path, grade in grades.items():
        if isinstance(grade, Grade):
            q = grade.subject.q + 0.0  # −0 and 0 are the same value.
            alike[q.shape, sha256(q.tobytes()).digest()].append(path)
    twins: dict[Path, str] = {}
    for first, *others in alike.values():
        if others:
            twins |= {first: str(others[0])} | dict.fromkeys(others, str(first))
    return twins


def _one(grade: Grade, as_json: bool) -> None:
    if as_json:
        print_json(grade.as_json())
        return
    report = TerminalReport()
    grade.answer(report)
    if grade.main_finding and grade.main_finding.alarm:
        report.say(f"{grade.main_finding.cause}. `lakegame doctor` says more.", "")
    grade.show_scores(report)
    report.policy(grade.world, Values.given(grade.subject.q))


def _finding(grade: Grade | InputError) -> str:
    if isinstance(grade, InputError):
        return f"Not scored. {reason_of(grade)}"
    return grade.main_finding.cause if grade.main_finding else "Training is not finished"


def _row(path: Path, grade: Grade | InputError, twin: str | None) -> dict[str, object]:
    row: dict[str, object] = {"file": str(path), "finding": _finding(grade)}
    if isinstance(grade, Grade):
        row |= score_as_json(grade.score) | {
            "world": grade.world.name,
            "notes": " ".join(grade.notes),
        }
        row |= {
            "score": grade.score.headline(grade.world),
            "share_of_optimal": round(grade.share, 6),
            "value_error": grade.checkup.value_error,
            "same_as": twin,
        }
        row |= {"win_rate_if_firm": grade.firm.win_rate} if grade.firm else {}
    return row


def _entry(path: Path, grade: Grade | InputError, twin: str | None) -> dict[str, Any]:
    if isinstance(grade, InputError):
        return {"file": str(path), "error": str(grade)}
    finding = None
    if grade.main_finding:
        finding = finding_as_json(grade.main_finding)
    return {"file": str(path), **grade.as_json(), "finding": finding, "same_as": twin}


def _many(
    grades: dict[Path, Grade | InputError], twins: dict[Path, str], sheet: Path | None
) -> None:
    rows = []
    for path, grade in grades.items():
        cells = ["", "", ""]
        if isinstance(grade, Grade):
            found = headline(grade.world.kind.measure, grade.score.headline(grade.world))
            found += f" (firm: {percent(grade.firm.win_rate)})" if grade.firm else ""
            cells = [
                grade.world.name + ("?" if any("Assumed" in note for note in grade.notes) else ""),
                found,
                percent(grade.share),
            ]
        finding = _finding(grade)
        if path in twins:
            finding += f". Identical to {twins[path]}"
        rows.append([str(path), *cells, finding])
    report = TerminalReport()
    report.table(["file", "world", "score", "of optimal", "main finding"], rows, left=(0, 1, 4))
    if any(row[1].endswith("?") for row in rows):
        report.say("", "? The world was assumed from the table's shape; --world says otherwise.")
    if sheet:
        report.say(f"Wrote {sheet}.")
