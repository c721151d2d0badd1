"""`check` and `debug`: the only commands that run a user's code."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from lakegame.analysis.check.checked import Checked
from lakegame.analysis.check.observed import MOST_STEPS, USUAL_STEPS
from lakegame.analysis.check.script import Script
from lakegame.base.errors import whole_number
from lakegame.base.progress import progress_bar
from lakegame.cli import options as shared
from lakegame.cli.looks import look_options
from lakegame.cli.outputs import Outputs
from lakegame.reports.as_json import print_json
from lakegame.reports.scripts import report_script, script_as_json
from lakegame.reports.terminal import TerminalReport
from lakegame.storage.tables.writing import TABLE_SUFFIXES, write_table

script_argument = click.argument("script_path", metavar="SCRIPT", type=shared.FILE)
steps_option = click.option(
    "--steps",
    default=str(USUAL_STEPS),
    metavar="N",
    help=f"End the script after so many steps ({USUAL_STEPS:,}).",
)


@click.command()
@script_argument
@steps_option
@click.option("--out", type=shared.FILE, help="Save its table if it finishes, as .npy or .csv.")
@click.option("--force", is_flag=True, help="Replace a file that this command did not write.")
@shared.output_options
def check(script_path: Path, steps: str, out: Path | None, force: bool, as_json: bool) -> None:
    """Run your own script or notebook, and report its bugs.

    This RUNS the file's code, with your rights. It exits 1 if there are bugs.
    """
    budget = whole_number("steps", steps, 1, MOST_STEPS)
    outputs = Outputs("check", force, [script_path])
    if out:
        outputs.check(out, TABLE_SUFFIXES)
    with (
        Script(script_path, budget) as script,
        suppress(KeyboardInterrupt),
        progress_bar("Running it", budget) as progress,
    ):
        while not script.ended.wait(0.1):
            progress(sum(run.steps for run in script.runs))
    script.refuse_if_nothing_was_followed()

    checked = Checked(script)
    if out and (script.failure or script.cut_short):
        ending = "failed" if script.failure else "was cut short"
        checked.notes.append(f"--out did not write {out}, because the script {ending}.")
    elif out:
        with outputs.writing(out):
            write_table(out, checked.q, checked.world)
    if as_json:
        print_json(script_as_json(checked))
    else:
        report_script(TerminalReport(), checked)
    sys.exit(1 if checked.bugs or script.failure else 0)


@click.command()
@script_argument
@steps_option
@look_options
def debug(script_path: Path, steps: str) -> None:
    """Run your own script or notebook, and watch its table learn.

    This RUNS the file's code, with your rights.
    """
    from lakegame.app.debugging import session_for
    from lakegame.app.launch import launch, require_terminal

    budget = whole_number("steps", steps, 1, MOST_STEPS)
    require_terminal()
    with Script(script_path, budget) as script:
        with progress_bar("Waiting for its first step", 1) as progress:
            while not script.ended.wait(0.05) and not script.was_followed:
                progress(0)
        script.refuse_if_nothing_was_followed()
        code = launch(session_for(script))
    if script.cut_short:
        click.echo(script.ending)
    if script.written:
        click.echo("\n".join(script.written.lines))
    sys.exit(code)
