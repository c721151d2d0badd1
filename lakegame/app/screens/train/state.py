"""A run, one explained step at a time or millions a second, forwards or back."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from lakegame.analysis.doctor.checkup import Finding
from lakegame.app.commands import Command
from lakegame.app.pace import FASTEST_READABLE, FLAT_OUT, WORK_PER_FRAME, Pace, work_off
from lakegame.app.screens.check_up.state import Diagnosis
from lakegame.app.screens.timeline_mode import SPEEDS, TimelineMode
from lakegame.app.screens.train import goals, keys
from lakegame.app.screens.train.directing import READABLE, Director, write_script
from lakegame.app.screens.train.goals import Goal
from lakegame.app.screens.train.steering import score_unsteered
from lakegame.app.screens.train.what_if import WhatIfRun
from lakegame.app.sliders import Sliders
from lakegame.app.workspace import RunWorkspace
from lakegame.exact.route import shown_start
from lakegame.exact.scoring import Score
from lakegame.exact.solving import Solution
from lakegame.render.values import Values
from lakegame.render.words.steps import flowing
from lakegame.training.run import MOST_COUNTED, Run
from lakegame.training.settings import LearningOptions
from lakegame.training.step import Step

if TYPE_CHECKING:
    from lakegame.app.navigator import Navigator

CHUNK = 20_000
SWEEPING = 2000
"""Steps a second at which the whole policy is the thing to watch."""
CROWD, CROWD_SECONDS = 1000, 0.25
WORK_ON_A_KEY = 0.02  # Most goals are reached in this time, and so show no frames on the way.


class Training(TimelineMode):
    workspace: RunWorkspace

    def __init__(self, workspace: RunWorkspace) -> None:
        super().__init__(workspace)
        self.pace = Pace(SPEEDS, READABLE)
        self.own_pace = True
        """Whether `space` follows a script, as it does until the user sets a speed."""
        self.director: Director | None = None
        self.what_if: WhatIfRun | None = None
        self.finding: Finding | None = None
        """The one that the screen should bring up now."""
        self.unsteered: Score | None = None
        self.best_play: Solution | None = None
        self.steps_per_second = 0.0
        self.shows_training_curve = False
        self._values = workspace.values
        self._sliders = Sliders(lambda: self.run.rates, self._change)
        self._focus = self.run.state
        self._goal: Goal | None = None
        self._script_for: object = None
        self._unexplained: tuple[Run, int] | None = None
        self._meter = (time.perf_counter(), 0)
        self._values_at = 0.0

    @property
    def run(self) -> Run:
        return self.workspace.run

    @property
    def values(self) -> Values:
        return self._values

    @property
    def sliders(self) -> Sliders:
        return self.what_if.sliders if self.what_if else self._sliders

    @property
    def focus(self) -> int:
        return self._focus

    @property
    def hurrying(self) -> bool:
        return self._goal is not None

    @property
    def moving(self) -> bool:
        return self.hurrying or self.pace.running

    @property
    def directed(self) -> bool:
        return self.pace.running and self.own_pace and not self.hurrying

    @property
    def speed(self) -> float:
        """The steps a second that it is meant to take."""
        if self.hurrying:
            return FLAT_OUT
        return self.director.speed if self.directed and self.director else self.pace.speed

    @property
    def blurred(self) -> bool:
        """Whether single steps go by too fast to follow."""
        return self.moving and self.speed > FASTEST_READABLE

    @property
    def just_finished(self) -> bool:
        run = self.run
        return run.episodes == run.settings.episodes and bool(run.last_step and run.last_step.ended)

    @property
    def step(self) -> Step | None:
        """The step to explain."""
        return None if self._unexplained == (self.run, self.run.steps) else self.run.last_step

    @property
    def explained(self) -> Step | None:
        return None if self.blurred or self.just_finished else self.step

    def update(self) -> None:
        run, workspace, now = self.run, self.workspace, time.perf_counter()
        if not self.blurred:  # At high speed, the panel stays on one state.
            step = self.explained
            self._focus = step.move.state if step else run.state
        elif self.directed and self.speed > SWEEPING:
            self._focus = shown_start(self.world)
        # Thousands of changed cells in every frame would choke the terminal, and keys with it.
        if not self.blurred or self.world.states < CROWD or now - self._values_at > CROWD_SECONDS:
            self._values, self._values_at = workspace.values, now

        super().update()
        moving = self.moving
        earlier = (run.earlier_curve, workspace.exact) if run.earlier_curve else None
        if self.what_if and (first := self.what_if.first):
            earlier = (first.run.curve, first.exact)
        self.curves.update(run, workspace.exact, earlier, moving)
        self.best_play = workspace.exact.solution(run.settings.gamma)
        self.finding, diagnosis = None, workspace.mode(Diagnosis)
        # In what if, each move of a slider is the user's own experiment.
        if workspace.quiet or self.what_if or self.hurrying or (run.finished and moving):
            diagnosis.stop()
        elif self.just_finished or not run.finished:
            diagnosis.update(moving)
            self.finding = next((each for each in diagnosis.findings or () if each.alarm), None)
        self.unsteered = score_unsteered(workspace) if self.just_finished else None
        if self.directed:
            self._ask_for_script()

    def own_commands(self) -> Iterator[Command]:
        return keys.commands(self)

    def links(self, go: "Navigator") -> Iterator[Command]:
        yield from super().links(go)
        yield from keys.links(self, go)

    def leave_unexplained(self) -> None:
        """Show the whole table and the next step's start, in place of the latest step."""
        self._unexplained = (self.run, self.run.steps)

    def flip_curve(self) -> None:
        self.shows_training_curve = not self.shows_training_curve

    # Forwards

    def pause(self) -> None:
        self.pace.running, self._goal = False, None
        self.motion.start(None)

    def one_step(self) -> None:
        self.pause()
        self.run.advance(steps=1)
        self._animate()

    def one_episode(self) -> None:
        self.hurry(goals.episode(self.run, self.run.episodes + 1))

    def finish(self) -> None:
        self.to_episode(self.run.settings.episodes)

    def hurry(self, goal: Goal) -> None:
        self.pause()
        self._goal = goal
        work_off(FLAT_OUT, CHUNK, self._take, WORK_ON_A_KEY)

    def show_from_the_start(self) -> None:
        self.seek(0)
        self.take_own_pace()
        self.pace.toggle()

    def set_speed(self, by: int) -> None:
        self.pace.shift(by, self.speed)
        self.own_pace = False

    def take_own_pace(self) -> None:
        self.own_pace, self.pace.speed = True, READABLE

    def _ask_for_script(self) -> None:
        run = self.run
        key = ("script", run.first_settings, run.interventions, self.workspace.table is None)
        if key != self._script_for:
            self.director = None
            if script := self.workspace.exact.ask_about(key, run.fork, write_script):
                self.director, self._script_for = Director(script), key

    # Anywhere

    def seek(self, step: int) -> None:
        self.pause()
        self._unexplained = None
        self.run.seek(step)

    def step_back(self) -> None:
        self.seek(self.run.steps - 1)

    def to_episode(self, episode: int) -> None:
        self.pause()
        self._unexplained = None
        if episode <= self.run.furthest.episodes:
            self.run.seek_episode(episode)
        else:
            self.run.seek(self.run.furthest.steps)
            self.hurry(goals.episode(self.run, episode))

    # Intervening

    def steer(self, action: int) -> None:
        self.pause()
        if self.step and self.step.ended and np.count_nonzero(self.world.model.starts) > 1:
            # The next episode starts somewhere else: show where, before taking a move for it.
            self.leave_unexplained()
        else:
            self.workspace.before_branching()
            self.run.steer(action)
            self._animate()

    def _change(self, name: str, value: float) -> None:
        self.workspace.before_branching()
        self.run.change(name, value)

    def reset(self) -> None:
        self.start_again(self.run.settings.as_options())

    def start_again(self, options: LearningOptions) -> None:
        self.pause()
        self.workspace.start_again(options)

    def end_what_if(self, keep: bool = False) -> None:
        if self.what_if and self.what_if.first and keep:
            self.workspace.tuned = True
        self.what_if = None

    # Time

    @property
    def busy(self) -> bool:
        return self.moving or self.motion.busy

    def tick(self, seconds: float) -> bool:
        moved, before = self.motion.tick(seconds), self.run.steps
        if self.hurrying:
            steps = FLAT_OUT
        elif self.directed and self.director:
            steps = self.director.due(before, min(seconds, 0.25))
        else:
            steps = self.pace.due(seconds)
        work_off(steps, CHUNK, self._take, WORK_PER_FRAME)
        if self.run.steps > before and self.pace.running:
            self._animate()
        self._measure_speed()
        return steps > 0 or moved

    def _animate(self) -> None:
        step = self.run.last_step
        if step is None or (self.pace.running and self.speed > READABLE):
            self.motion.start(None)
        else:
            self.motion.start(step.move, len(flowing(step, self.run.settings.learner)))

    def _take(self, steps: int) -> bool:
        """Advance, pause at the end that was asked for or planned, and say whether to go on."""
        run, before = self.run, self.run.steps
        goal = self._goal or goals.episode(
            run, MOST_COUNTED if run.finished else run.settings.episodes
        )
        reached = goal.go(steps, max(0, goal.last_episode - run.episodes))
        if reached or run.episodes >= goal.last_episode:
            self.pause()
            if reached:
                self._animate()
            elif goal.missed:
                self.workspace.context.prompts.tell(f"{goal.missed} by episode {run.episodes:,}.")
        return self.moving and run.steps > before

    def _measure_speed(self) -> None:
        (then, steps), now = self._meter, time.perf_counter()
        if now - then > 0.4:
            fresh = now - then < 1
            self.steps_per_second = max(self.run.steps - steps, 0) / (now - then) if fresh else 0.0
            self._meter = (now, self.run.steps)
