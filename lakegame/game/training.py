"""Train: a run, one explained step at a time or millions a second."""

import time
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

from lakegame.game.desk import Desk
from lakegame.game.mode import Command, Mode, action_commands, action_towards
from lakegame.game.pace import FLAT_OUT, Pace, work_off
from lakegame.game.sliders import SLIDERS, Sliders
from lakegame.learning.run import Run
from lakegame.learning.step import Step

SPEEDS = (1, 2, 5, 10, 30, 100, 1000, 10_000, 100_000, 1_000_000, FLAT_OUT)
CHUNK = 100_000


class Training(Mode):
    def __init__(self, desk: Desk) -> None:
        self.desk, self.world = desk, desk.world
        self.pace = Pace(SPEEDS, 5)
        self.sliders = Sliders(lambda: self.run.rates, self.adjust)
        self.focus = self.run.state
        """The state that board and panel are about. It holds still while steps are a blur."""
        self.steps_per_second = 0.0
        self._hurry_to: int | None = None
        self._next_start_shown_at = -1
        self._meter = (time.perf_counter(), 0)

    @property
    def run(self) -> Run:
        return self.desk.run

    @property
    def hurrying(self) -> bool:
        return self._hurry_to is not None

    @property
    def blurred(self) -> bool:
        return self.hurrying or self.pace.blurred

    @property
    def just_finished(self) -> bool:
        run = self.run
        return run.episodes == run.settings.episodes and bool(self.step and self.step.ended)

    @property
    def step(self) -> Step | None:
        """The step to explain."""
        return None if self._next_start_shown_at == self.run.steps else self.run.last_step

    def commands(self) -> Iterator[Command]:
        yield from self.sliders.commands()
        yield Command("n", "One step, explained", self.one_step, "step")
        yield Command("e", "To the end of the episode", self.one_episode, "episode")
        if self.hurrying:
            yield Command("space", "Pause", self.pause, "pause")
        yield from self.pace.commands()
        if not self.run.finished:
            yield Command("f", "Finish training, at once", self.finish, "finish")
        yield Command("tab", "Change α, γ or ε", self.sliders.tab, "sliders")
        yield from action_commands(self.world, self.steer, "steer")
        yield Command("r", "Reset: an empty table, the same settings", self.reset, "reset")
        yield Command(
            "reset:settings", "Reset, with the settings it opened with", self.reset_settings
        )

    def pause(self) -> None:
        self.pace.running, self._hurry_to = False, None
        self._refocus()

    def one_step(self) -> None:
        self.run.advance(steps=1)
        self.pause()

    def one_episode(self) -> None:
        self._hurry(self.run.episodes + 1)

    def finish(self) -> None:
        self._hurry(self.run.settings.episodes)

    def steer(self, action: int) -> None:
        step = self.step
        if step and step.ended and np.count_nonzero(self.world.model.starts) > 1:
            # The next episode starts somewhere else: show where, before taking a move for it.
            self._next_start_shown_at = self.run.steps
        else:
            self.run.steer(action)
        self.pause()

    def adjust(self, name: str, value: float) -> None:
        self.run.change(name, value)

    def reset(self) -> None:
        settings: Any = asdict(self.run.settings)
        self._start_over(Run(self.world, **settings))

    def reset_settings(self) -> None:
        self._start_over(Run(self.world, **self.desk.options))

    def point(self, target: str, where: float) -> None:
        if target in SLIDERS:
            self.sliders.drag(target, where)

    def click_cell(self, cell: tuple[int, int]) -> None:
        if (action := action_towards(self.world, self.run.state, cell)) is not None:
            self.steer(action)

    @property
    def busy(self) -> bool:
        return self.hurrying or self.pace.running

    def tick(self, seconds: float) -> bool:
        steps = FLAT_OUT if self.hurrying else self.pace.due(seconds)
        work_off(steps, CHUNK, self._take)
        self._refocus()
        self._measure_speed()
        return steps > 0

    def _take(self, steps: int) -> bool:
        """Advance, and pause at the end that was asked for or planned."""
        run = self.run
        end = self._hurry_to or (None if run.finished else run.settings.episodes)
        run.advance(steps, None if end is None else max(0, end - run.episodes))
        if end is not None and run.episodes >= end:
            self.pause()
        return self.busy

    def _hurry(self, episode: int) -> None:
        self._hurry_to = episode
        self.tick(0)

    def _start_over(self, run: Run) -> None:
        self.desk.run, self._next_start_shown_at = run, -1
        self.pause()

    def _refocus(self) -> None:
        if not self.blurred:
            step = None if self.just_finished else self.step
            self.focus = step.move.state if step else self.run.state

    def _measure_speed(self) -> None:
        (then, steps), now = self._meter, time.perf_counter()
        if now - then > 0.4:
            fresh = now - then < 1
            self.steps_per_second = (self.run.steps - steps) / (now - then) if fresh else 0.0
            self._meter = (now, self.run.steps)
