"""Train: a run, one explained step at a time or millions a second, forwards or back."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from lakegame.game import goals
from lakegame.game.desk import Desk
from lakegame.game.goals import Goal
from lakegame.game.mode import Command, action_commands
from lakegame.game.pace import FLAT_OUT, WORK_PER_FRAME, Pace, work_off
from lakegame.game.sliders import Sliders
from lakegame.game.table_mode import TableMode
from lakegame.game.values import Values
from lakegame.training.run import MOST_COUNTED, Run
from lakegame.training.settings import LearningOptions
from lakegame.training.step import Step

SPEEDS = (1, 2, 5, 10, 30, 100, 1000, 10_000, 100_000, 1_000_000, FLAT_OUT)
CHUNK = 100_000
CROWD, CROWD_SECONDS = 1000, 0.25
WORK_ON_A_KEY = 0.025  # Most goals are reached in this time, and so show no frames on the way.


class Training(TableMode):
    view = "train"
    makes_something = True

    def __init__(self, desk: Desk, sliders: Sliders | None = None) -> None:
        super().__init__(desk)
        self.pace = Pace(SPEEDS, 5)
        self.sliders = sliders or Sliders(self._slider_values, self._adjust)
        self.steps_per_second = 0.0
        self._focus = self.run.state
        self._goal: Goal | None = None
        self._next_start_shown_at = -1
        self._meter = (time.perf_counter(), 0)
        self._held: tuple[float, Values] | None = None
        self._in_what_if = sliders is not None
        if desk.train_at_once:
            self.finish()

    @property
    def run(self) -> Run:
        return self.desk.run

    @property
    def hurrying(self) -> bool:
        return self._goal is not None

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

    @property
    def focus(self) -> int:
        """It holds still while the steps are a blur."""
        if not self.blurred:
            step = None if self.just_finished else self.step
            self._focus = step.move.state if step else self.run.state
        return self._focus

    @property
    def values(self) -> Values:
        """In a blur, a board of thousands of cells moves on only a few times a second.

        Sending all of them for every frame would choke the terminal, and keys with it.
        """
        if not self.blurred or self.world.states < CROWD:
            self._held = None
            return self.desk.values
        now = time.perf_counter()
        if self._held is None or now - self._held[0] > CROWD_SECONDS:
            values = self.desk.values
            self._held = (now, values)
        return self._held[1]

    def own_commands(self) -> Iterator[Command]:
        yield from self.sliders.commands()
        yield Command("n", "One step, explained", self.one_step, "step")
        if self.run.steps:
            yield Command("b", "One step back", self.step_back, "back")
        if self.hurrying:
            yield Command("space", "Pause", self.pause, "pause")
        yield from self.pace.commands()
        if not self.run.finished:
            yield Command("f", "Finish training, at once", self.finish, "finish")
        yield Command("u", "Run until something happens", self._ask_until, "until")
        yield Command("e", "To the end of the episode", self.one_episode, "episode")
        yield Command("tab", "Change α, γ or ε", self.sliders.tab, "sliders")
        if self.run.steps:
            yield Command("E", "Back to the end of the episode before", self.episode_back)
        yield Command("[", "Back to the last mark on the timeline", partial(self.to_mark, -1))
        yield Command("]", "On to the next mark on the timeline", partial(self.to_mark, 1))
        yield from action_commands(self.world, self.steer, "steer")
        yield Command("r", "Reset: start again with the same settings", self.reset, "reset")
        if not self._in_what_if:
            yield Command("reset:all", "Reset, with its first settings", self.reset_settings)

    # Forwards

    def pause(self) -> None:
        self.pace.running, self._goal = False, None

    def one_step(self) -> None:
        self.pause()
        self.run.advance(steps=1)

    def one_episode(self) -> None:
        self.hurry(goals.episode(self.desk, self.run.episodes + 1))

    def finish(self) -> None:
        self.to_episode(self.run.settings.episodes)

    def hurry(self, goal: Goal) -> None:
        self._goal = goal
        work_off(FLAT_OUT, CHUNK, self._take, WORK_ON_A_KEY)

    def _ask_until(self) -> None:
        def event(until: str | int, missed: str) -> Callable[[], None]:
            return lambda: self.hurry(goals.event(self.desk, until, missed))

        state = self.desk.lens.selected
        visit = Command("s", "a state: select one first", lambda: self.desk.lens.select(self.focus))
        if state is not None:
            visit = Command("s", f"state {state}", event(state, f"State {state} was not visited"))
        self.desk.talk.ask(
            "Run until the next…",
            Command("r", "reward", event("reward", "No reward came")),
            Command("v", "change of a value", event("value", "No value changed")),
            Command("p", "change of the policy", event("policy", "The policy did not change")),
            Command("o", "score near optimal", lambda: self.hurry(goals.near_optimal(self.desk))),
            visit._replace(about=f"visit to {visit.about}"),
        )

    # Anywhere

    def seek(self, step: int) -> None:
        self.pause()
        self._next_start_shown_at = -1
        self.run.seek(step)

    def step_back(self) -> None:
        self.seek(self.run.steps - 1)

    def episode_back(self) -> None:
        last = self.run.last_step
        self.to_episode(last.episode - 1 if last else 0)

    def to_episode(self, episode: int) -> None:
        self.pause()
        self._next_start_shown_at = -1
        if episode <= self.run.furthest.episodes:
            self.run.seek_episode(episode)
        else:
            self.run.seek(self.run.furthest.steps)
            self.hurry(goals.episode(self.desk, episode))

    def to_mark(self, side: int) -> None:
        run = self.run
        steps = [0, *(moment.step for moment in run.moments), run.furthest.steps]
        beyond = [step for step in steps if side * (step - run.steps) > 0]
        self.seek(min(beyond, key=lambda step: side * step, default=run.steps))

    def point(self, target: str, where: float) -> None:
        if target in self.sliders.values():
            self.sliders.drag(target, where)
        elif target == "time":
            self.to_episode(
                round(where * max(self.run.settings.episodes, self.run.furthest.episodes))
            )
        elif target == "step":
            self.seek(int(where))
        else:
            super().point(target, where)

    # Intervening

    def steer(self, action: int) -> None:
        self.pause()
        if self.step and self.step.ended and np.count_nonzero(self.world.model.starts) > 1:
            # The next episode starts somewhere else: show where, before taking a move for it.
            self._next_start_shown_at = self.run.steps
        else:
            self.run.steer(action)

    def reset(self) -> None:
        self._start_over(self.run.settings.as_options())

    def reset_settings(self) -> None:
        self._start_over(self.desk.options)

    def _start_over(self, options: LearningOptions) -> None:
        def start_over() -> None:
            self.desk.start(options)
            self._next_start_shown_at = -1

        self.pause()
        self.desk.before_losing_run("Reset", start_over)

    def _slider_values(self) -> dict[str, float]:
        return self.run.rates

    def _adjust(self, name: str, value: float) -> None:
        self.run.change(name, value)

    # Time

    @property
    def busy(self) -> bool:
        return self.hurrying or self.pace.running

    def tick(self, seconds: float) -> bool:
        steps = FLAT_OUT if self.hurrying else self.pace.due(seconds)
        work_off(steps, CHUNK, self._take, WORK_PER_FRAME)
        self._measure_speed()
        return steps > 0

    def _take(self, steps: int) -> bool:
        """Advance, pause at the end that was asked for or planned, and say whether to go on."""
        run, before = self.run, self.run.steps
        goal = self._goal or goals.episode(
            self.desk, MOST_COUNTED if run.finished else run.settings.episodes
        )
        reached = goal.go(steps, max(0, goal.last_episode - run.episodes))
        if reached or run.episodes >= goal.last_episode:
            self.pause()
            if goal.missed and not reached:
                self.desk.talk.tell(f"{goal.missed} by episode {run.episodes:,}.")
        return self.busy and run.steps > before

    def _measure_speed(self) -> None:
        (then, steps), now = self._meter, time.perf_counter()
        if now - then > 0.4:
            fresh = now - then < 1
            self.steps_per_second = max(self.run.steps - steps, 0) / (now - then) if fresh else 0.0
            self._meter = (now, self.run.steps)
