"""The ways into planning, comparing and the other learners."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from lakegame.analysis.compare.comparison import USUAL_SEEDS
from lakegame.exact.planning import METHODS
from lakegame.game.comparing import Comparing
from lakegame.game.desk import Desk
from lakegame.game.menu import Entry
from lakegame.game.mode import Command
from lakegame.game.planning import Planning
from lakegame.game.session import Feature, Session
from lakegame.game.training import Training
from lakegame.learners import LEARNERS


class Lab(Feature):
    def __init__(self, session: Session) -> None:
        self.session = session

    def entries(self) -> Iterator[Entry]:
        here = self.session.desk.world
        about = "Learners or settings against each other, over many seeds."
        yield Entry("Compare", about, self.compare, here)
        about = "Value iteration and policy iteration: solve it from the rules, a sweep at a time."
        yield Entry("Planning", about, partial(self.plan, next(iter(METHODS))), here)

    def last_commands(self) -> Iterator[Command]:
        if isinstance(self.session.mode, Training):
            yield Command("c", "Change the learner", self._ask_learner, "learner")

    def compare(self, own: dict[str, Any] | None = None, seeds: int = USUAL_SEEDS) -> None:
        threads = 1 if self.session.guest else None  # A guest shares the machine.
        opener = partial(self._open, finish=True)
        self.session.begin(Comparing(self.session.desk, opener, own, seeds, threads))

    def plan(self, method: str) -> None:
        self.session.begin(Planning(self.session.desk, method))

    def _ask_learner(self) -> None:
        settings = self.session.desk.run.settings
        answers: list[Command] = []
        for name, learner in LEARNERS.items():
            taken = [answer.key for answer in answers]
            key = next(
                c for c in [word[0] for word in name.split("-")] + list(name) if c not in taken
            )
            options = settings.changed(algorithm=name).as_options()
            answers.append(Command(key, learner.title, partial(self._open, options)))
        self.session.talk.ask("Start again, with the same settings and which learner?", *answers)

    def _open(self, options: Any, finish: bool = False) -> None:
        old = self.session.desk
        self.session.retrain(Desk(old.world, options, None if finish else old.table), finish)
