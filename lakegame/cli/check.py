"""`check` and `debug`: the only commands that run a user's code."""

import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from lakegame.analysis.check.parts import CELL
from lakegame.analysis.check.script import MOST_STEPS, USUAL_STEPS, Script
from lakegame.analysis.check.source import Bug
from lakegame.analysis.check.verdict import Verdict, judge
from lakegame.analysis.doctor.checkup import Finding
from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.analysis.doctor.subject import Subject
from lakegame.app import later
from lakegame.cli import options as shared
from lakegame.cli.looks import look_options
from lakegame.cli.outputs import Outputs
from lakegame.cli.report import Page, finding_as_json, print_json, progress_bar, yardsticks
from lakegame.errors import whole_number
from lakegame.exact.scoring import score_policy
from lakegame.numerals import counted
from lakegame.render.text import badge, muted, strong, tint
from lakegame.render.values import Values
from lakegame.render.words.scripts import rule_line, where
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
        progress_bar("Running it", budget) as report,
    ):
        while not script.ended.wait(0.1):
            report(sum(run.steps for run in script.runs))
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
    findings = list(diagnose(subject))
    if as_json:
        print_json(_as_json(script, verdict, subject, list(bugs.values()), notes, findings))
    else:
        _print(script, verdict, subject, list(bugs.values()), notes, findings)
    sys.exit(1 if bugs or script.failure else 0)


def _as_json(
    script: Script,
    verdict: Verdict,
    subject: Subject,
    bugs: list[Bug],
    notes: list[str],
    findings: list[Finding],
) -> dict[str, Any]:
    def bug_as_json(bug: Bug) -> dict[str, Any]:
        file, _, cell = bug.place.file.partition(CELL)
        place = {"file": file, "cell": int(cell) if cell else None, "line": bug.place.line}
        return place | {
            "kind": bug.kind,
            "cause": bug.cause,
            "evidence": bug.evidence,
            "fix": bug.fix,
        }

    rule, recording = verdict.rule, verdict.recording
    return yardsticks(subject.world, None) | {
        "algorithm": rule.algorithm if rule else None,
        "alpha": verdict.alpha,
        "last_alpha": rule.fit.last_alpha if rule else None,
        "gamma": verdict.gamma,
        "explored": dict(zip(("early", "late"), verdict.explored or (None, None), strict=True)),
        "table": recording.table.name,
        "steps": len(recording.steps),
        "episodes": len(recording.starts),
        "cut_short": script.cut_short or None,
        "exception": script.failure or None,
        "score": asdict(score_policy(subject.world, subject.q.argmax(axis=1))),
        "bugs": list(map(bug_as_json, bugs)),
        "notes": notes,
        "findings": list(map(finding_as_json, findings)),
    }


def _print(
    script: Script,
    verdict: Verdict,
    subject: Subject,
    bugs: list[Bug],
    notes: list[str],
    findings: list[Finding],
) -> None:
    page, recording, world = Page(), verdict.recording, subject.world
    page.heading(world)
    length = (
        f"{counted(len(recording.steps), 'step')} in {counted(len(recording.starts), 'episode')}"
    )
    page.say(
        rule_line(verdict.rule),
        f"Its table is {recording.table.name}, after {length}.",
        verdict.exploring,
    )
    if script.cut_short:
        page.say([tint("updated", f"The script was cut short: {script.cut_short}.")])
    for note in notes:
        page.paragraph([muted(note)])
    page.policy(world, Values.given(subject.q))
    page.scores({"its table": score_policy(world, subject.q.argmax(axis=1))}, world, None)
    if script.failure:
        page.say(
            "", [badge("bad", " ! "), strong(" The script failed.")], *script.failure.splitlines()
        )
    for bug in bugs:
        page.say("", [badge("bad", " BUG "), strong(f" {where(bug.place)}: {bug.cause}.")])
        lines = script.texts.get(bug.place.file, "").splitlines()
        page.paragraph(
            [tint("updated", line.strip()) for line in lines[bug.place.line - 1 : bug.place.line]]
        )
        page.paragraph(bug.evidence)
        page.paragraph([strong("Fix: "), bug.fix])
    if not bugs:
        page.say("", [strong("No bug was found.")])
    page.findings(findings)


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
        with progress_bar("Waiting for its first step", 1) as report:
            while not script.ended.wait(0.05) and not any(run.steps for run in script.runs):
                report(0)
        script.refuse_if_nothing_was_followed()
        code = later.launch.launch(later.debugging.session_for(script))
    if script.cut_short:
        click.echo(f"The script was cut short: {script.cut_short}.")
    sys.exit(code)
