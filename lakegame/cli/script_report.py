"""What `check` says of a script, as text and as JSON."""

from dataclasses import asdict
from typing import Any, NamedTuple

from lakegame.analysis.check.parts import CELL
from lakegame.analysis.check.script import Script
from lakegame.analysis.check.source import Bug
from lakegame.analysis.check.verdict import Verdict
from lakegame.analysis.doctor.checkup import Finding
from lakegame.analysis.doctor.subject import Subject
from lakegame.cli.report import Page, finding_as_json, yardsticks
from lakegame.exact.scoring import score_policy
from lakegame.numerals import counted
from lakegame.render.text import badge, muted, strong, tint
from lakegame.render.values import Values
from lakegame.render.words.scripts import rule_line, where


class Report(NamedTuple):
    script: Script
    verdict: Verdict
    """On its last run that learned."""
    subject: Subject
    bugs: list[Bug]
    notes: list[str]
    findings: list[Finding]


def as_json(report: Report) -> dict[str, Any]:
    script, verdict, subject, bugs, notes, findings = report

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


def print_report(report: Report) -> None:
    script, verdict, subject, bugs, notes, findings = report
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
