"""The result of checking a script or a cell that has ended."""

from dataclasses import replace

from lakegame.analysis.check.observed import Observed
from lakegame.analysis.check.settings_seen import subject_of
from lakegame.analysis.check.source import Bug
from lakegame.analysis.check.verdict import judge
from lakegame.analysis.doctor.checkup import Checkup, Finding
from lakegame.analysis.doctor.diagnose import diagnose, facts
from lakegame.exact.scoring import score_policy


class Checked:
    """The bugs are those of all its runs. The rest is of the last one that learned."""

    def __init__(self, observed: Observed) -> None:
        self.observed = observed
        runs = [run for run in observed.runs if run.steps]
        learning = [run for run in runs if run.changes] or [max(runs, key=lambda run: run.steps)]
        bugs: dict[object, Bug] = {}
        for run in learning:
            self.verdict = judge(run.so_far(), observed.texts)
            bugs = {(bug.kind, bug.place): bug for bug in self.verdict.bugs} | bugs
        self.bugs = list(bugs.values())
        self.notes = [*observed.notes, *self.verdict.notes]
        if len(learning) > 1:
            self.notes.append(
                f"It made {len(learning)} runs. All were checked, and the figures are for the last."
            )

        recording = self.verdict.recording
        self.world, self.q = recording.world, recording.q_after(len(recording.steps))
        self.score = score_policy(self.world, self.q.argmax(axis=1))
        subject = subject_of(self.verdict)
        if self.bugs or observed.failure or observed.cut_short:
            self.findings: list[Finding] = []  # Its settings cannot be judged by this run.
        elif subject.options:
            self.findings = diagnose(subject)
        else:
            self.findings = [replace(each, fix="") for each in facts(Checkup(subject))]
