"""What is said of a table that does badly."""

from collections.abc import Sequence
from typing import Unpack

from lakegame.analysis.doctor.checkup import Finding
from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.analysis.doctor.subject import Subject
from lakegame.base.shown import ShownInNotebooks
from lakegame.catalog import WorldLike
from lakegame.render.values import Values
from lakegame.reports.grade import Grade
from lakegame.reports.report import Report
from lakegame.storage.tables.opening import Opened, open_array
from lakegame.training.run import Run
from lakegame.training.settings import Options, split_options
from lakegame.worlds.table import TableLike

NOTHING_YET = "This run has not finished training, and nothing is wrong with it so far."


class Findings(list[Finding], ShownInNotebooks):
    """The main one first."""

    def __init__(self, grade: Grade) -> None:
        super().__init__(diagnose(grade.subject))
        self.grade = grade

    def __repr__(self) -> str:
        findings = [f"{each.cause}.\n  {each.evidence}\n  {each.fix}".rstrip() for each in self]
        return "\n".join([*self.grade.notes, *(findings or [NOTHING_YET])])


def doctor(
    q: "TableLike | Run", world: "WorldLike | None" = None, **options: Unpack[Options]
) -> Findings:
    """Why a table or a run does badly. Learning options say what a table was trained with."""
    of_world, of_learning = split_options(options)
    if not isinstance(q, Run):
        opened = open_array(q, world, of_world)
    elif world is None and not of_world:
        opened = Opened(Subject.of_run(q))
    else:
        opened = open_array(q.q, world or q.world, of_world)
    return Findings(Grade(opened, of_learning))


def report_findings(
    report: Report, grade: Grade, findings: Sequence[Finding], checker: str
) -> None:
    """`checker` is how the reader would check their own loop."""
    report.findings(findings)
    if any(finding.change for finding in findings) and not grade.subject.is_our_run:
        report.note(f"To rule out a wrong update in your own loop, run: {checker}", "")
    if not findings:
        report.answer([NOTHING_YET])
    if grade.firm:
        grade.answer(report)
    grade.show_scores(report)
    flagged = next((finding.states for finding in findings if finding.states), ())
    report.policy(grade.world, Values.given(grade.subject.q), flagged)
