"""One agent learning in one world."""

from collections.abc import Callable, Mapping
from copy import copy
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from lakegame.base.errors import InputError, choice, number, whole_number
from lakegame.base.progress import progress_bar
from lakegame.base.shown import ShownInNotebooks
from lakegame.catalog import WorldLike, make_world
from lakegame.learners.dice import Dice
from lakegame.learners.exploring import alpha_for, softmax_chance
from lakegame.learners.learner import Update
from lakegame.learners.table import Table
from lakegame.training.curve import Curve, Totals
from lakegame.training.defaults import settings_for
from lakegame.training.endless import EndlessGuard
from lakegame.training.history import STEER, Checkpoints, History, Intervention
from lakegame.training.loop import LATEST, Loop, table_of
from lakegame.training.plan import plan_of, rates_at
from lakegame.training.settings import Options, Settings, read_option, settings_with, split_options
from lakegame.training.source import Moment
from lakegame.training.state import ORDER, TRAIL_LENGTH, Logbook, RunState
from lakegame.training.step import Step, epsilon_chances
from lakegame.training.transitions import Transitions, draw_start
from lakegame.worlds.model import Floats, Ints
from lakegame.worlds.table import trainable

NEVER = 2**62
MOST_COUNTED = NEVER // 2
LONGEST_CHUNK = 2**21  # Ctrl+C is noticed between chunks.
LONGEST_EPISODE = 200_000_000
EVENTS = ("reward", "value", "policy", "rise")


class Run(ShownInNotebooks):
    """A pure function of world, settings and interventions, however the steps are chunked."""

    def __init__(
        self, world: WorldLike = "lake", table: ArrayLike | None = None, **options: Unpack[Options]
    ) -> None:
        """`table` is a Q-table to carry on from."""
        world_options, learning_options = split_options(options)
        self.world = make_world(world, **world_options)
        self.first_settings = self.settings = settings_for(self.world, learning_options)
        q = np.full((self.world.states, self.world.actions), self.settings.initial_q)
        if table is not None:
            q = trainable(self.world, table)

        self._transitions = Transitions.of(self.world)
        self._plan = plan_of(self.world, self.settings)
        self._now = RunState.starting_from(q, self.settings.learner, self.world)
        self._now.clock["state"] = draw_start(self._transitions, Dice.of(self.settings.seed))
        logbook = Logbook.starting_from(q, self.settings.episodes)
        self._history = History(Checkpoints([self._now.copy()]), logbook)

    def __repr__(self) -> str:
        return (
            f"<Run of {self.settings.learner.title} on {self.world.name}: {self.episodes:,} "
            f"episodes, {self.steps:,} steps, {self.wins:,} won>"
        )

    # Where it stands

    @property
    def q(self) -> Floats:
        """A copy of the table: states by actions, in Gymnasium's order of both."""
        return self._now.q.copy()

    @property
    def tries(self) -> Ints:
        """By state and action."""
        return self._now.tries.copy()

    @property
    def traces(self) -> Mapping[tuple[int, int], float]:
        """The states and actions that a coming reward would reach, and how strongly."""
        return self.settings.learner.traces(self._now.memory)

    def changed_at(self, state: int, action: int) -> int:
        """The step that last changed a value; 0 if none has."""
        return int(self._now.changed_at[state, action])

    @property
    def steps(self) -> int:
        return self._now.steps

    @property
    def episodes(self) -> int:
        """Those that have ended."""
        return self._now.episodes

    @property
    def wins(self) -> int:
        return int(self._now.clock["wins"][0])

    @property
    def state(self) -> int:
        """Where the next step starts."""
        return int(self._now.clock["state"][0])

    @property
    def finished(self) -> bool:
        return self.episodes >= self.settings.episodes

    @property
    def first_table(self) -> Floats | None:
        """The table that it carried on from, if it did."""
        first = self._history.checkpoints.kept[0]
        return first.q if not first.steps and (first.q != self.settings.initial_q).any() else None

    @property
    def totals(self) -> Totals:
        return _totals(self._now)

    @property
    def furthest(self) -> Totals:
        """How far it has been, wherever it stands now."""
        return _totals(self._end)

    @property
    def rewarded(self) -> bool:
        return bool(self._now.clock["first_reward_step"][0])

    @property
    def last_step(self) -> Step | None:
        if not self.steps:
            return None
        now, actions = self._now, self.world.actions
        last = dict(zip(now.last.dtype.names or (), now.last[0].item(), strict=True))
        move = self.world.move(last.pop("state"), last.pop("action"), last.pop("outcome"))
        bits = last.pop("best_actions")
        best = tuple(action for action in range(actions) if bits >> action & 1)
        chances = tuple(now.chances[LATEST].tolist())
        if not last["temperature"]:
            chances = epsilon_chances(best, last["epsilon"], self.settings.ties, actions)
        updates = tuple(map(Update._make, now.updates[: now.update_count[0]].tolist()))
        return Step(move=move, updates=updates, chances=chances, best_actions=best, **last)

    @property
    def trail(self) -> list[int]:
        """The last states of the latest step's episode, up to where that step led."""
        if (step := self.last_step) is None:
            return [self.state]
        recent = np.arange(1 - min(step.episode_steps, TRAIL_LENGTH), 1) + self.steps
        return [*self._now.trail[recent % TRAIL_LENGTH].tolist(), step.move.next_state]

    @property
    def rates(self) -> dict[str, float]:
        """The settings that can be changed as it goes, as the next step will use them.

        Where α goes by visits, this is α for the best action in the next state.
        """
        settings = self.settings
        rates = rates_at(self._plan, self.episodes, bool(settings.softmax))
        best = int(self._now.q[self.state].argmax())
        values = {"alpha": alpha_for(self._table, self.state, best, rates), "gamma": rates.gamma}
        values |= {"softmax": rates.temperature} if settings.softmax else {"epsilon": rates.epsilon}
        return {name: float(value) for name, value in values.items()} | dict(settings.own)

    def chances(self, state: int) -> tuple[float, ...]:
        """Of each action being chosen in a state, as things stand."""
        rates, actions = self.rates, range(self.world.actions)
        if self.settings.softmax:
            return tuple(softmax_chance(self._table, state, a, rates["softmax"]) for a in actions)
        row = self._now.q[state]
        best = np.flatnonzero(row == row.max()).tolist()
        return epsilon_chances(best, rates["epsilon"], self.settings.ties, len(actions))

    @property
    def curve(self) -> Curve:
        return self._history.logbook.curve(self.episodes)

    @property
    def curve_stride(self) -> int:
        """The episodes from one point of the curve to the next."""
        return self._history.logbook.stride

    @property
    def earlier_curve(self) -> Curve | None:
        """One to compare with: that before the latest branch, or another run's."""
        return self._history.ghost

    @earlier_curve.setter
    def earlier_curve(self, curve: Curve | None) -> None:
        self._history.ghost = curve

    @property
    def interventions(self) -> tuple[Intervention, ...]:
        return tuple(self._history.interventions)

    @property
    def moments(self) -> list[Moment]:
        """In the order of their steps."""
        found = []
        for done in self._history.interventions:
            step = done.step + 1 if done.what == STEER else done.step
            found.append(Moment(step, done.episode, "intervention"))
        clock = self._end.clock[0]
        for what in ("reward", "win"):
            if step := int(clock[f"first_{what}_step"]):
                found.append(Moment(step, int(clock[f"first_{what}_episode"]), f"first {what}"))
        return sorted(found)

    @property
    def _end(self) -> RunState:
        return self._history.end or self._now

    @property
    def _table(self) -> Table:
        return table_of(self._now, tuple(range(self.world.actions)), self.steps, False)

    # Going on, and going back

    def advance(
        self, steps: int | None = None, episodes: int | None = None, until: str | int | None = None
    ) -> bool:
        """Go on for so many steps or episodes, whichever ends first; by default, one step.

        `until` stops it sooner: at a `reward`, a change of a `value` or of the `policy`, at a
        value's `rise`, or on reaching a state. The result says whether that happened. With
        `until` alone, it gives up at the planned end or, once that is past, after as long again.
        """
        if until is not None and steps is None and episodes is None:
            episodes = self.settings.episodes - (0 if self.finished else self.episodes)
        last_step = last_episode = NEVER
        if episodes is not None:
            last_episode = self.episodes + whole_number("episodes", episodes, 0, MOST_COUNTED)
        if steps is not None or episodes is None:
            last_step = self.steps + whole_number(
                "steps", 1 if steps is None else steps, 0, MOST_COUNTED
            )
        if isinstance(until, str):
            until = choice("until", until, EVENTS)
        elif until is not None:
            until = self.world.kind.read_state(until)
        guard = EndlessGuard(self.steps, self.episodes, last_episode)
        while self.steps < last_step and self.episodes < last_episode:
            if last_step == NEVER:
                self._refuse_endless_training(guard)
            if self._take_steps(last_step, last_episode, until):
                return True
        return False

    def finish(self, progress: Callable[[int], None] | None = None) -> None:
        """Train to the planned end, telling `progress` the episode count now and then.

        With none, a long wait shows a bar. After an interrupt, it can be called again.
        """
        if progress is None:
            with progress_bar("Training", self.settings.episodes) as report:
                return self.finish(report)
        guard = EndlessGuard(self.steps, self.episodes, self.settings.episodes)
        while not self.finished:
            self._refuse_endless_training(guard)
            self.advance(LONGEST_CHUNK, self.settings.episodes - self.episodes)
            progress(self.episodes)
        return None

    def seek(self, step: int) -> None:
        """Stand exactly where the run stood, or will stand, after so many steps."""
        step = whole_number("step", step, 0, MOST_COUNTED)
        self._approach(self._history.latest("steps", step), passed=self.steps > step)
        self._refuse_if(self.steps > step)
        self.advance(steps=step - self.steps)

    def seek_episode(self, episode: int) -> None:
        """Stand on the step that ended an episode."""
        if (episode := whole_number("episode", episode, 0, MOST_COUNTED)) == 0:
            return self.seek(0)
        self._approach(self._history.latest("episodes", episode - 1), self.episodes >= episode)
        self._refuse_if(self.episodes >= episode)
        self.advance(episodes=episode - self.episodes)
        return None

    def keep_no_checkpoints(self) -> None:
        """For a run that nobody will rewind."""
        self._history.checkpoints.spacing = NEVER

    def fork(self) -> "Run":
        """A copy to look ahead with, which leaves this run's own history as it is."""
        fork = copy(self)
        fork._now, fork._history = self._now.copy(), self._history.copy()
        return fork

    # Intervening. In the past, either of these makes the run branch.

    def steer(self, action: int) -> None:
        """Take one step with this action, and learn from it as from any other."""
        self._intervene(STEER, whole_number("action", action, 0, self.world.actions - 1))
        self.advance()

    def change(self, name: str, value: float) -> None:
        """Hold one of the `rates` at a value from the next step on."""
        name = choice("The setting", name.replace("-", "_"), self.rates)
        value = number(name, value, -np.inf, np.inf)
        read_option(name, value)
        self._intervene(name, value)

    def _intervene(self, what: str, value: float) -> None:
        self._history.branch(self._now)
        log = self._history.interventions
        done = Intervention(self.steps, self.episodes, what, value)
        # Of several moves of one slider before the same step, only the last is kept.
        if log and log[-1][:3] == done[:3]:
            log.pop()
        log.append(done)
        self._apply([done])

    def _apply(self, interventions: list[Intervention]) -> None:
        changes: Any = {done.what: done.value for done in interventions if done.what != STEER}
        self.settings = settings_with(self.settings, changes)
        self._plan = plan_of(self.world, self.settings)

    def _approach(self, kept: RunState, passed: bool) -> None:
        if passed or kept.steps > self.steps:
            self._resume(kept)

    def _resume(self, kept: RunState) -> None:
        """Stand where a kept state of this run stood."""
        self._history.end = None if kept.steps >= self._end.steps else self._end
        self._now, self.settings = kept.copy(), self.first_settings
        self._apply(self._history.between(0, self.steps))

    def _take_steps(self, last_step: int, last_episode: int, until: str | int | None) -> bool:
        """One call of the loop, cut short where there is something else to do."""
        history, now = self._history, self.steps
        while self.episodes >= history.logbook.last_episode:
            history.logbook = history.logbook.thinned()
        logbook, due = history.logbook, history.checkpoints.due
        steer = next((d.value for d in history.between(now, now) if d.what == STEER), -1)
        coming = history.next_after(now)
        stops = (last_step, coming.step if coming else NEVER, due if due > now else NEVER)
        order = (
            min(*stops, now + (LONGEST_CHUNK if steer < 0 else 1)),
            min(last_episode, logbook.last_episode),
            (self.episodes // logbook.stride + 1) * logbook.stride,
            steer,
            until if isinstance(until, int) else -1,
            *(until == event for event in EVENTS),
        )
        loop = _loop_for(self.settings, self.world.actions)
        try:
            return loop(self._transitions, self._plan, self._now, logbook, np.array([order], ORDER))
        finally:  # Ctrl+C is raised as the loop returns, and must leave the run sound.
            if self.steps == due:
                history.checkpoints.add(self._now)
            if coming and coming.step == self.steps:
                self._apply(history.between(self.steps, self.steps))
            if history.end and self.steps >= history.end.steps:
                history.end = None

    def _refuse_if(self, too_early: bool) -> None:
        if too_early:
            raise InputError(
                f"This run cannot go back before step {self.steps:,}: it was recorded by a "
                "release whose dice fall differently."
            )

    def _refuse_endless_training(self, guard: EndlessGuard) -> None:
        if not self.world.max_steps:
            guard.check(self.steps, self.episodes)
        if self._now.clock["episode_steps"][0] > LONGEST_EPISODE:
            raise InputError(
                f"Episode {self.episodes + 1:,} has not ended after {LONGEST_EPISODE:,} steps. "
                "Set a step limit with max-steps, or raise epsilon."
            )


def _loop_for(settings: Settings, actions: int) -> Loop:
    from lakegame.training.loops import compiled_loop

    return compiled_loop(settings.learner, actions, bool(settings.softmax))


def _totals(state: RunState) -> Totals:
    return Totals._make(state.clock[list(Totals._fields)][0].item())
