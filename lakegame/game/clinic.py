"""The diagnosis of the run on screen, and the key that applies its fix."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from lakegame.analysis.doctor.checkup import Finding
from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.analysis.doctor.subject import Subject
from lakegame.catalog import make_world
from lakegame.game.desk import Desk
from lakegame.game.mode import Command, Mode
from lakegame.game.session import Feature, Session
from lakegame.game.training import Training
from lakegame.training.settings import split_options


def findings_at(desk: Desk, moving: bool = False) -> list[Finding] | None:
    """None until known. A moving run is looked at only whenever its length has doubled."""
    run = desk.run
    progress = run.episodes.bit_length() if moving else run.episodes
    moment = run.steps if run.finished else (moving, progress, run.rewarded, run.steps > 0)
    key = ("findings", run.settings, run.interventions[-1:], moment)
    return desk.truth.ask_about(
        key, partial(Subject.of_run, run), lambda subject: list(diagnose(subject))
    )


class CheckUp(Mode):
    """All the findings, one at a time."""

    view = "check_up"

    def __init__(self, desk: Desk) -> None:
        self.desk, self.world = desk, desk.world
        self._index = 0

    @property
    def findings(self) -> list[Finding] | None:
        return findings_at(self.desk)

    @property
    def current(self) -> Finding | None:
        findings = self.findings
        return findings[self._index % len(findings)] if findings else None

    def commands(self) -> Iterator[Command]:
        if len(self.findings or ()) > 1:
            yield Command("up", "The finding before", partial(self.point, "wheel", -1), "finding")
            yield Command("down", "The next finding", partial(self.point, "wheel", 1), "finding")

    def point(self, target: str, where: float) -> None:
        self._index = int(where) + self._index * (target == "wheel")


class Clinic(Feature):
    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def alarm(self) -> Finding | None:
        """The finding that the screen should bring up now."""
        mode = self.session.mode
        if isinstance(mode, CheckUp):
            return mode.current
        if not isinstance(mode, Training) or mode.desk.quiet or (mode.run.finished and mode.busy):
            return None
        return next((each for each in findings_at(mode.desk, mode.busy) or () if each.alarm), None)

    def commands(self) -> Iterator[Command]:
        if (finding := self.alarm) and finding.remedy:
            fix = partial(self._apply, finding.remedy)
            yield Command("x", "Apply the fix, and train again", fix, "fix")

    def last_commands(self) -> Iterator[Command]:
        session = self.session
        if isinstance(session.mode, Training):
            check_up = partial(session.begin, CheckUp(session.desk))
            yield Command(
                "k", "Check up on this run: why is it not learning?", check_up, "check-up"
            )

    def _apply(self, remedy: Any) -> None:
        session, old = self.session, self.session.desk
        of_world, of_learning = split_options(remedy)
        # Other ice is a matter of where a given table is played, so then the table comes along.
        table = old.table if "success_rate" in remedy else None
        desk = Desk(
            make_world(old.world, **of_world),
            old.run.settings.changed(**of_learning).as_options(),
            table,
        )
        session.retrain(desk, at_once=table is None)
