"""`check` and `debug`: the only commands that run a user's code."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from lakegame.analysis.check.script import MOST_STEPS, USUAL_STEPS, Script
from lakegame.analysis.check.source import Bug
from lakegame.analysis.check.verdict import judge
from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.analysis.doctor.subject import Subject
from lakegame.app import later
from lakegame.cli import options as shared
from lakegame.cli import script_report
from lakegame.cli.looks import look_options
from lakegame.cli.outputs import Outputs
from lakegame.cli.report import print_json, progress_bar
from lakegame.cli.script_report import Report
from lakegame.errors import whole_number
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
@click.option("--out", type=shared.FILE, help="Save its table, as .npy or .csv.")
@click.option("--force", is_flag=True, help="Replace a file that this command did not write.")
@shared.output_options
def check(script_path: Path, steps: str, out: Path | None, force: bool, as_json: bool) -> None:
    """Run your own script or notebook, and report its bugs.

    This RUNS the file's code, with your rights. It exits 1 if there are bugs.
    """
    budget, outputs = (
        whole_number("steps", steps, 1, MOST_STEPS),
        Outputs("check", force, [script_path]),
    )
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

    runs = [run for run in script.runs if run.steps]
    learning = [run for run in runs if run.changes] or [max(runs, key=lambda run: run.steps)]
    bugs: dict[object, Bug] = {}
    for run in learning:
        verdict = judge(run.so_far(), script.texts)
        bugs = {(bug.kind, bug.place): bug for bug in verdict.bugs} | bugs
    notes = [*script.notes, *verdict.notes]
    if learning[1:]:
        notes.append(
            f"It made {len(learning)} runs. All were checked, and the figures are for the last."
        )
    recording = verdict.recording
    world, q = recording.world, recording.q_after(len(recording.steps))
    if out and script.cut_short and out.exists():
        notes.append(f"{out} is left as it was, since this table is only half trained.")
    elif out:
        with outputs.writing(out):
            write_table(out, q, world)

    shaped = verdict.rule and (verdict.rule.shaped or verdict.rule.mistake)
    subject = Subject(world, q).knowing({"gamma": None if shaped else verdict.gamma})
    report = Report(script, verdict, subject, list(bugs.values()), notes, list(diagnose(subject)))
    if as_json:
        print_json(script_report.as_json(report))
    else:
        script_report.print_report(report)
    sys.exit(1 if bugs or script.failure else 0)


@click.command()
@script_argument
@steps_option
@look_options
def debug(script_path: Path, steps: str) -> None:
    """Run your own script or notebook, and watch its table learn.

    This RUNS the file's code, with your rights.
    """
    budget = whole_number("steps", steps, 1, MOST_STEPS)
    later.launch.require_terminal()
    with Script(script_path, budget) as script:
        with progress_bar("Waiting for its first step", 1) as progress:
            while not script.ended.wait(0.05) and not any(run.steps for run in script.runs):
                progress(0)
        script.refuse_if_nothing_was_followed()
        code = later.launch.launch(later.debugging.session_for(script))
    if script.cut_short:
        click.echo(f"The script was cut short: {script.cut_short}.")
    sys.exit(code)
