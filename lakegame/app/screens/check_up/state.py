"""The check-up on a run: its experiments as they finish, and then its findings."""

from collections.abc import Hashable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from lakegame.analysis.doctor.checkup import Finding
from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.analysis.doctor.experiments import Cancelled, Experiment, Lab
from lakegame.analysis.doctor.subject import Subject
from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.app.workspace import RunWorkspace

if TYPE_CHECKING:
    from lakegame.app.navigator import Navigator


class Diagnosis:
    """That of a workspace's run as it stands, made in a job. Train and the check-up share it."""

    def __init__(self, workspace: RunWorkspace) -> None:
        self._workspace, self._jobs = workspace, workspace.context.jobs
        self.findings: list[Finding] | None = None
        """None until they are known."""
        self.experiments: list[Experiment] = []
        self._moment: Hashable = None
        self._lab: Lab | None = None

    def __getstate__(self) -> dict[str, object]:
        """A student's copy begins again with one that is under way."""
        return vars(self) | ({"_lab": None, "_moment": None} if self._lab else {})

    def update(self, moving: bool = False) -> None:
        """A moving run is looked at only whenever its length has doubled."""
        run = self._workspace.run
        progress = run.episodes.bit_length() if moving else run.episodes
        place = run.steps if run.finished else (progress, run.rewarded, run.steps > 0)
        past = [done for done in run.interventions[-20:] if done.step < run.steps]
        if (moment := (run, *past[-1:], place)) == self._moment:
            return
        self.findings, self.experiments = None, []
        if self._lab:  # One at a time, so that none can pile up.
            self.stop()
            return
        subject, threads = Subject.of_run(run), 1 if self._workspace.context.guest else None
        self._moment, self._lab = (
            moment,
            Lab(subject, partial(self._add, self.experiments), threads),
        )
        self._jobs.start(partial(_diagnose, subject, self._lab), self._take)

    def stop(self) -> None:
        if self._lab:
            self._lab.cancel()
            self._moment = None

    def _add(self, experiments: list[Experiment], experiment: Experiment) -> None:
        experiments.append(experiment)
        self._jobs.wake()

    def _take(self, findings: list[Finding] | None) -> None:
        self.findings, self._lab = findings if self._moment else None, None


def _diagnose(subject: Subject, lab: Lab) -> list[Finding] | None:
    try:
        return diagnose(subject, lab)
    except Cancelled:
        return None


def fix_command(finding: Finding | None, workspace: RunWorkspace, go: "Navigator") -> list[Command]:
    if not (finding and finding.options):
        return []
    fix = partial(go.apply_fix, workspace, finding.options)
    return [Command("x", "Apply the fix, and train again", fix, "fix")]


class CheckUp(Mode):
    def __init__(self, workspace: RunWorkspace) -> None:
        self.workspace, self.world = workspace, workspace.world
        self.diagnosis = workspace.mode(Diagnosis)
        self.index = 0

    def update(self) -> None:
        self.diagnosis.update()

    @property
    def findings(self) -> list[Finding] | None:
        return self.diagnosis.findings

    @property
    def finding(self) -> Finding | None:
        return self.findings[self.index] if self.findings else None

    def commands(self) -> Iterator[Command]:
        if len(self.findings or ()) > 1:
            before, after = (partial(self.choose, self.index + by) for by in (-1, 1))
            yield Command("up", "The finding before", before, "finding")
            yield Command("down", "The next finding", after, "finding")

    def links(self, go: "Navigator") -> Iterator[Command]:
        yield from fix_command(self.finding, self.workspace, go)

    def choose(self, index: int) -> None:
        self.index = index % len(self.findings or [None])
