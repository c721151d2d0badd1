"""What `check` says of a script, as a page and as JSON."""

from typing import Any

from lakegame.analysis.check.checked import Checked
from lakegame.analysis.check.observed import Observed
from lakegame.analysis.check.parts import CELL
from lakegame.analysis.check.source import Bug
from lakegame.base.numerals import counted
from lakegame.render.text import badge, muted, strong, tint
from lakegame.render.values import Values
from lakegame.render.words.scripts import rule_line, where
from lakegame.reports.as_json import finding_as_json, score_as_json, yardsticks
from lakegame.reports.report import Report


def script_as_json(checked: Checked) -> dict[str, Any]:
    verdict = checked.verdict
    rule, recording, written = verdict.rule, verdict.recording, checked.observed.written
    return yardsticks(checked.world, None) | {
        "algorithm": rule.algorithm if rule else None,
        "alpha": verdict.alpha,
        "last_alpha": rule.fit.last_alpha if rule else None,
        "gamma": verdict.gamma,
        "explored": dict(zip(("early", "late"), verdict.explored or (None, None), strict=True)),
        "table": recording.table.name,
        "steps": len(recording.steps),
        "episodes": len(recording.starts),
        "cut_short": checked.observed.cut_short or None,
        "exception": checked.observed.failure or None,
        "written": {"folder": str(written.folder), "files": written.files} if written else None,
        "score": score_as_json(checked.score),
        "bugs": list(map(_bug_as_json, checked.bugs)),
        "notes": checked.notes,
        "findings": list(map(finding_as_json, checked.findings)),
    }


def _bug_as_json(bug: Bug) -> dict[str, Any]:
    file, _, cell = bug.place.file.partition(CELL)
    place = {"file": file, "cell": int(cell) if cell else None, "line": bug.place.line}
    return place | {name: getattr(bug, name) for name in ("kind", "cause", "evidence", "fix")}


def report_script(report: Report, checked: Checked, with_board: bool = True) -> None:
    observed, verdict, world = checked.observed, checked.verdict, checked.world
    steps, episodes = len(verdict.recording.steps), len(verdict.recording.starts)
    for bug in checked.bugs:
        _report_bug(report, observed, bug)
    if checked.bugs:  # Advice on settings would only be about the bugs' symptoms.
        report.note("Fix that first, and then check again.", "")
    if observed.failure:
        _report_failure(report, observed.failure)
    elif not checked.bugs:
        report.answer(["No bug was found."])
    if not checked.bugs:
        report.findings(checked.findings)
    report.heading(world)
    report.say(
        rule_line(verdict.rule),
        f"Its table is {verdict.recording.table.name}, after {counted(steps, 'step')} in "
        f"{counted(episodes, 'episode')}.",
        verdict.exploring,
    )
    if observed.cut_short:
        report.say([tint("updated", observed.ending)])
    for note in checked.notes:
        report.paragraph([muted(note)])
    if observed.written:
        report.say(*observed.written.lines)
    report.scores({"its table": checked.score}, world, None)
    if with_board:
        report.policy(world, Values.given(checked.q))


def _report_failure(report: Report, failure: str) -> None:
    report.say([badge("bad", " ! "), strong(" The script failed.")])
    report.say(*failure.splitlines())
    if ".step(" in failure and "too many values to unpack (expected 4" in failure:
        five = "next_state, reward, terminated, truncated, info"
        report.paragraph([strong("Fix: "), f"Gymnasium's step returns five values: {five}."])
    report.say("")


def _report_bug(report: Report, observed: Observed, bug: Bug) -> None:
    place = where(bug.place, observed.name_of)
    report.say([badge("bad", " BUG "), strong(f" {place}: {bug.cause}.")])
    lines = observed.texts.get(bug.place.file, "").splitlines()
    for line in lines[bug.place.line - 1 : bug.place.line]:
        report.paragraph([tint("updated", line.strip())])
    report.paragraph(bug.evidence)
    report.paragraph([strong("Fix: "), bug.fix])
    report.say("")
