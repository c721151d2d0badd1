"""The findings on a run, one at a time."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from lakegame.analysis.doctor.checkup import Finding
from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.analysis.doctor.subject import Subject
from lakegame.app.commands import Command
from lakegame.app.mode import Mode
from lakegame.app.workspace import RunWorkspace

if TYPE_CHECKING:
    from lakegame.app.navigator import Navigator


def findings_on(workspace: RunWorkspace, moving: bool = False) -> list[Finding] | None:
    """None until known. A moving run is looked at only whenever its length has doubled."""
    run = workspace.run
    progress = run.episodes.bit_length() if moving else run.episodes
    moment = run.steps if run.finished else (moving, progress, run.rewarded, run.steps > 0)
    key = ("findings", run.settings, run.interventions[-1:], workspace.table is None, moment)
    snapshot = partial(Subject.of_run, run)
    return workspace.exact.ask_about(key, snapshot, lambda subject: list(diagnose(subject)))


class CheckUp(Mode):
    def __init__(self, workspace: RunWorkspace) -> None:
        self.workspace, self.world = workspace, workspace.world
        self.findings: list[Finding] | None = None
        self.index = 0

    def update(self) -> None:
        self.findings = findings_on(self.workspace)

    @property
    def finding(self) -> Finding | None:
        return self.findings[self.index] if self.findings else None

    def commands(self) -> Iterator[Command]:
        if len(self.findings or ()) > 1:
            before, after = (partial(self.choose, self.index + by) for by in (-1, 1))
            yield Command("up", "The finding before", before, "finding")
            yield Command("down", "The next finding", after, "finding")

    def links(self, go: "Navigator") -> Iterator[Command]:
        if self.finding and self.finding.remedy:
            fix = partial(go.apply_fix, self.workspace, self.finding.remedy)
            yield Command("x", "Apply the fix, and train again", fix, "fix")

    def choose(self, index: int) -> None:
        self.index = index % len(self.findings or [None])
