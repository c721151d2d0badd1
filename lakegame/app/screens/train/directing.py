"""Train's own pace: quickly through steps that teach nothing, and slowly through those that do.

A run can be taken again exactly, so a job looks ahead on a copy and writes a script for it.
"""

import math
from contextlib import suppress
from typing import NamedTuple

from lakegame.analysis.standards import is_near, standards_of
from lakegame.base.errors import InputError
from lakegame.exact.scoring import remembering_scorer
from lakegame.training.run import Run
from lakegame.training.series import greedy_series

READABLE = 5
"""Steps a second that the eye can follow."""
RISES = 6
MOST_RISES_TRIED = 2000
MOST_STEPS_AHEAD = 200_000_000
TO_NEAR_OPTIMAL, TO_THE_END = 19.0, 12.0
"""Seconds."""


class Beat(NamedTuple):
    step: int
    seconds: float
    """From the beat before to this one."""
    says: str
    """On the way."""
    hold: float = 0.0
    """Seconds to stay on it, so that its update can be read."""
    says_there: str = ""


def write_script(run: Run) -> list[Beat]:
    """This moves the run, so give it a fork."""
    with suppress(InputError):  # A run saved with other random numbers cannot go back.
        run.seek(0)
    beats = [Beat(run.steps + READABLE, 1.0, _opening(run))]
    if run.advance(MOST_STEPS_AHEAD, _episodes_left(run), "reward"):
        paid = "The first win, by trial and error! Now it knows one good move."
        beats += _approach(beats[-1].step, run.steps, 1.5, 6, _searching(run), 2.4, paid)
        for step in _first_rises(run):
            spreads = "Value spreads: this cell learns from the one that it led to."
            looking = "Playing on, until it comes near what it has learned."
            beats += _approach(beats[-1].step, step, 0.5, 1, looking, 1.2, spreads)

    run.advance(max(MOST_STEPS_AHEAD - run.steps, 0), _episodes_left(run))
    if (near := _first_near_optimal(run)) > beats[-1].step:
        forming = "Gathering speed. The arrows turn as the values grow."
        beats.append(Beat(near, TO_NEAR_OPTIMAL, forming))
    closing = "It plays almost perfectly now. The values are settling."
    if not near:
        closing = "Gathering speed to the end."
    return [*beats, Beat(run.steps, TO_THE_END, closing)] if run.steps > beats[-1].step else beats


def _episodes_left(run: Run) -> int:
    return max(run.settings.episodes - run.episodes, 0)


def _opening(run: Run) -> str:
    if run.first_table is not None:
        return "It carries on from the given table."
    return "It knows nothing yet, so it tries one move after another."


def _searching(run: Run) -> str:
    if run.settings.initial_q > 0:
        return "No win yet. Each move that it tries looks a little less good. Hurrying on."
    if run.world.model.reward.min() < 0:
        return "No win yet, so it learns only what each move costs. Hurrying on."
    return "No reward yet, so every value is still 0. Hurrying on."


def _approach(
    start: int, step: int, seconds: float, slow_steps: int, says: str, hold: float, there: str
) -> list[Beat]:
    """Hurry to just before a step, and take the last few where they can be seen."""
    if step <= start:
        return []
    slow_from = max(step - slow_steps, start)
    hurry = [Beat(slow_from, seconds, says)] if slow_from > start else []
    return [*hurry, Beat(step, (step - slow_from) / READABLE, says, hold, there)]


def _first_rises(run: Run) -> list[int]:
    """The next few steps that first raise a value of their state, from another state's."""
    step = run.last_step
    risen, steps = {step.move.state} if step else set(), list[int]()
    for _ in range(MOST_RISES_TRIED):
        if len(steps) == RISES or not run.advance(1_000_000, _episodes_left(run), "rise"):
            break
        update = run.last_step.update if run.last_step else None
        if not update or update.state in (update.source, *risen) or update.new <= update.old:
            continue
        risen.add(update.state)
        steps.append(run.steps)
    return steps


def _first_near_optimal(run: Run) -> int:
    """The step at which the greedy score first comes near optimal; 0 if it never does."""
    world, curve, score = run.world, run.curve, remembering_scorer(run.world)
    best = standards_of(world).solution(run.settings.gamma).score.headline(world)
    steps = dict(
        zip(curve.points["episodes"].tolist(), curve.points["steps"].tolist(), strict=True)
    )
    series, _ = greedy_series(world, curve, lambda policy: score(policy).headline(world))
    near = (at for at, value in zip(*series, strict=True) if at and is_near(value, best))
    return next((int(steps[episode]) for episode in near), 0)


class Director:
    """Follows a script as time passes, from wherever the run stands."""

    def __init__(self, script: list[Beat]) -> None:
        self._script = script
        self._place = self._hold = 0.0
        self.speed: float = READABLE
        self.says = ""

    def due(self, step: int, seconds: float) -> float:
        """The steps to take now; infinite once the script has run out."""
        if not step <= self._place < step + 1:
            self._place, self._hold = step, 0.0
        if self._hold > 0:
            self._hold -= seconds
            return 0
        index = next((i for i, beat in enumerate(self._script) if beat.step > step), None)
        if index is None:
            self.speed, self.says = math.inf, "Learning flat out."
            return math.inf
        beat, start = self._script[index], self._script[index - 1].step if index else 0
        # The speed grows exponentially, since each later step teaches less.
        self.speed = (beat.step - start) / beat.seconds
        if start and beat.step > 2 * start:
            self.speed = self._place * math.log(beat.step / start) / beat.seconds
        self._place, self.says = min(self._place + self.speed * seconds, beat.step), beat.says
        if self._place == beat.step and beat.hold:
            self._hold, self.says, self.speed = beat.hold, beat.says_there, READABLE
        return int(self._place) - step
