"""`check` and `debug`: the only commands that run a user's code."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from lakegame.analysis.check.checked import BUG, FAILED, Checked
from lakegame.analysis.check.marking import check_all
from lakegame.analysis.check.parts import MOST_STEPS, USUAL_STEPS, Job
from lakegame.analysis.check.script import Script
from lakegame.base.errors import InputError, whole_number
from lakegame.base.progress import progress_bar
from lakegame.base.writing import write_whole
from lakegame.cli import options as shared
from lakegame.cli.looks import Function, look_options
from lakegame.cli.outputs import Outputs, force_option, without_own_output
from lakegame.learners import LEARNERS
from lakegame.reports.as_json import print_json
from lakegame.reports.marks import COLUMNS, mark_of, report_marks
from lakegame.reports.scripts import refusal, report_script, script_as_json
from lakegame.reports.terminal import TerminalReport
from lakegame.storage.tables.writing import TABLE_SUFFIXES, write_csv, write_table

CLASS_SECONDS, CLASS_BYTES = 300, 4 * 2**30


class RunsScripts(click.Command):
    """What follows `--` is for the script."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:end])
        ctx.params["arguments"] = args[end + 1 :]
        return rest


def script_options(function: Function) -> Function:
    module = click.option("-m", "module", metavar="MODULE", help="Run a module, as python -m does.")
    steps = click.option(
        "--steps",
        default=str(USUAL_STEPS),
        metavar="N",
        help=f"End a script after so many steps ({USUAL_STEPS:,}).",
    )
    return module(steps(function))


def _jobs(
    files: tuple[Path, ...], module: str | None, steps: str, arguments: list[str]
) -> list[Job]:
    budget = whole_number("steps", steps, 1, MOST_STEPS)
    if bool(files) == bool(module):
        raise InputError("Give a script or a notebook, or else -m package.module.")
    names = [module] if module else list(dict.fromkeys(map(str, files)))
    return [Job(name, budget, arguments, is_module=bool(module)) for name in names]


@click.command(cls=RunsScripts)
@click.argument("files", metavar="FILE... [-- ARGS]", type=shared.FILE, nargs=-1)
@script_options
@click.option(
    "--seconds",
    metavar="N",
    help=f"End a script after so long ({CLASS_SECONDS} for each of a class).",
)
@click.option(
    "--require",
    type=click.Choice(list(LEARNERS)),
    metavar="LEARNER",
    help=f"Count any other rule as a bug: {', '.join(LEARNERS)}.",
)
@click.option("--csv", "sheet", type=shared.FILE, help="Write a row for each script.")
@click.option("--feedback", type=shared.FILE, metavar="FOLDER", help="Write a page for each.")
@click.option("--out", type=shared.FILE, help="Save its table if it finishes, as .npy or .csv.")
@force_option
@shared.output_options
def check(
    files: tuple[Path, ...],
    seconds: str | None,
    require: str | None,
    sheet: Path | None,
    feedback: Path | None,
    out: Path | None,
    force: bool,
    as_json: bool,
    **running: Any,
) -> None:
    """Run your script, or a class's, and report the bugs.

    This RUNS each file's code, with your rights. Each has its own process and writes only to
    copies of files, but this is no sandbox: it can read your files and use the network.

    It exits 1 if there are bugs.
    """
    if sheet:
        files = without_own_output(files, sheet, "check")
    jobs = _jobs(tuple(file for file in files if file != feedback), **running)
    is_class = bool(len(jobs) > 1 or sheet or feedback)
    if seconds or is_class:
        limit = whole_number("seconds", seconds or CLASS_SECONDS, 1, 1_000_000)
        jobs = [job._replace(most_seconds=limit) for job in jobs]
    outputs = Outputs("check", force, files)
    if not is_class:
        sys.exit(_check_one(jobs[0], require, out, outputs, as_json))
    if out:
        raise InputError("--out saves the table of one script, with no --csv or --feedback.")
    jobs = [job._replace(most_bytes=CLASS_BYTES, in_its_folder=True) for job in jobs]
    sys.exit(_check_class(jobs, require, sheet, feedback, outputs, as_json))


def _check_one(
    job: Job, require: str | None, out: Path | None, outputs: Outputs, as_json: bool
) -> int:
    if out:
        outputs.check(out, TABLE_SUFFIXES)
    with (
        Script(job) as script,
        suppress(KeyboardInterrupt),
        progress_bar("Running it", job.most_steps) as progress,
    ):
        while not script.ended.wait(0.1):
            progress(sum(run.steps for run in script.runs))

    checked = Checked(script, require)
    main = checked.main
    if out and (script.failure or script.cut_short):
        ending = "failed" if script.failure else "was cut short"
        checked.notes.append(f"--out did not write {out}, because the script {ending}.")
    elif out and main and main.recording.world:
        with outputs.writing(out):
            write_table(out, main.played_q, main.recording.world)
    elif out:
        checked.notes.append(f"--out did not write {out}, because its world has no P.")
    if as_json:
        print_json(script_as_json(checked))
    if not main:
        raise refusal(checked)
    if not as_json:
        report_script(TerminalReport(), checked)
    return int(checked.verdict in (BUG, FAILED))


def _check_class(
    jobs: list[Job],
    require: str | None,
    sheet: Path | None,
    feedback: Path | None,
    outputs: Outputs,
    as_json: bool,
) -> int:
    if sheet:
        outputs.check(sheet, (".csv",))
    pages = _pages(jobs, feedback) if feedback else {}
    for page in pages.values():
        outputs.check(page, (".html",))
    done = {}
    with progress_bar("Checking them", len(jobs)) as progress:
        for job, mark in check_all(jobs, require, lambda checked: mark_of(checked, bool(pages))):
            done[job.name] = mark
            if pages:
                with outputs.writing(pages[job.name]):
                    write_whole(pages[job.name], mark.page.encode())
            progress(len(done))
    marks = [done[job.name] for job in jobs]
    if sheet:
        with outputs.writing(sheet):
            write_csv(sheet, [COLUMNS, *([m.row.get(name) for name in COLUMNS] for m in marks)])
    if as_json:
        entries = [mark.as_json for mark in marks]
        print_json((entries[0] if len(entries) == 1 else {}) | {"scripts": entries})
    else:
        report_marks(TerminalReport(), marks, [path for path in (sheet, feedback) if path])
    return int(any(mark.row["verdict"] in (BUG, FAILED) for mark in marks))


def _pages(jobs: list[Job], folder: Path) -> dict[str, Path]:
    """They are laid out as the scripts are, since many may have the same name."""
    paths = {job.name: Path(os.path.abspath(job.name)) for job in jobs}  # noqa: PTH100 - Links stay.
    common = os.path.commonpath([path.parent for path in paths.values()])
    pages = {name: folder / f"{path.relative_to(common)}.html" for name, path in paths.items()}
    try:
        for page in pages.values():
            page.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {page.parent}: {str(error.strerror).lower()}."
        ) from None
    return pages


@click.command(cls=RunsScripts)
@click.argument("file", metavar="FILE [-- ARGS]", type=shared.FILE, required=False)
@script_options
@look_options
def debug(file: Path | None, **running: Any) -> None:
    """Run your own script or notebook, and watch its table learn.

    This RUNS the file's code, with your rights.
    """
    from lakegame.app.debugging import session_for
    from lakegame.app.launch import launch, require_terminal

    [job] = _jobs((file,) if file else (), **running)
    require_terminal()
    with Script(job) as script:
        with progress_bar("Waiting for its first step", 1) as progress:
            while not script.ended.wait(0.05) and not script.has_a_board:
                progress(0)
        if not script.was_followed:
            raise refusal(Checked(script))
        code = launch(session_for(script))
    if script.cut_short:
        click.echo(script.ending)
    if script.written:
        click.echo("\n".join(script.written.lines))
    sys.exit(code)
