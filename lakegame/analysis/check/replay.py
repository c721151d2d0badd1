"""A script's recording as a source of steps, which can stand at any of them."""

from collections.abc import Mapping
from copy import copy
from functools import cached_property
from typing import Any

import numpy as np

from lakegame.analysis.check.judging.judge import JudgedRun
from lakegame.analysis.check.judging.mistakes import targets
from lakegame.analysis.check.judging.updates import updates_of
from lakegame.analysis.check.recording import CHANGE, Recording
from lakegame.learners import LEARNERS
from lakegame.learners.learner import Update
from lakegame.learners.table import corrected
from lakegame.training.curve import POINT, Curve, Totals
from lakegame.training.settings import Settings
from lakegame.training.source import Moment
from lakegame.training.step import Step
from lakegame.worlds.model import Floats, Ints, Model
from lakegame.worlds.plain import check_size
from lakegame.worlds.rules import Rules
from lakegame.worlds.world import CURVE_HORIZON, World

CURVE_POINTS, TRAIL_LENGTH = 200, 64


class Replay:
    def __init__(self, run: JudgedRun) -> None:
        """This sorts the whole recording, and so suits a job."""
        self.run, recording = run, run.recording
        self._recording, self.world = recording, recording.world or _world_as_seen(recording)
        steps, ends = recording.steps, recording.ends
        algorithm = run.rule.algorithm if run.rule else ""
        algorithm = algorithm if algorithm in LEARNERS else Settings.algorithm
        gammas = [run.gamma] if run.gamma is not None else run.source.values_of("gamma")
        gamma = next(iter(gammas), Settings.gamma)
        self.settings = Settings(max(len(ends), 1), gamma=gamma, algorithm=algorithm)
        self.steps = 0

        last = steps[ends]
        reached = (
            self.world.model.next_state[last["state"], last["action"]]
            == last["next_state"][:, None]
        )
        won = (self.world.wins[last["state"], last["action"]] & reached).any(axis=1)
        self._points = np.zeros(len(ends) + 1, POINT)
        self._points["steps"][1:], self._points["episodes"] = ends + 1, np.arange(len(ends) + 1)
        self._points["wins"][1:] = np.cumsum(won)
        self._points["total_return"][1:] = np.cumsum(steps["reward"])[ends]
        points = self._points[np.unique(np.linspace(0, len(ends), CURVE_POINTS).astype(int))]
        policies = [recording.q_after(step).argmax(axis=1) for step in points["steps"].tolist()]
        self._curve = Curve(points, np.array(policies, np.uint8))
        cells = steps["state"].astype(np.int64) * self.world.actions + steps["action"]
        self._tried = np.sort((cells << 32) + np.arange(len(steps)))

        self.moments = [
            Moment(int(ends[n]) + 1, int(n) + 1, "first win") for n in np.flatnonzero(won)[:1]
        ]
        for bug in run.bugs:
            self.moments.append(Moment(bug.step + 1, int(np.searchsorted(ends, bug.step)), "bug"))

    @property
    def q(self) -> Floats:
        return self._recording.q_after(self.steps)

    @property
    def tries(self) -> Ints:
        cells = np.arange(self.world.states * self.world.actions) << 32
        counts: Ints = np.searchsorted(self._tried, cells + self.steps) - np.searchsorted(
            self._tried, cells
        )
        return counts.reshape(self.world.states, -1)

    @property
    def traces(self) -> Mapping[tuple[int, int], float]:
        return {}

    @property
    def episodes(self) -> int:
        return int(np.searchsorted(self._recording.ends, self.steps))

    @property
    def totals(self) -> Totals:
        return Totals(*self._points[self.episodes].item())._replace(steps=self.steps)

    @property
    def furthest(self) -> Totals:
        return Totals(*self._points[-1].item())._replace(steps=len(self._recording.steps))

    @property
    def finished(self) -> bool:
        return self.steps == len(self._recording.steps)

    @property
    def state(self) -> int:
        steps = self._recording.steps
        return int(steps["state"][min(self.steps, len(steps) - 1)])

    @property
    def curve(self) -> Curve:
        count = np.searchsorted(self._curve.points["steps"], self.steps, "right")
        return Curve(self._curve.points[:count], self._curve.policies[:count])

    @property
    def trail(self) -> list[int]:
        if not self.steps:
            return [self.state]
        first = max(
            int(self._recording.start_of(np.array(self.steps - 1))), self.steps - TRAIL_LENGTH
        )
        recent = self._recording.steps[first : self.steps]
        return [*recent["state"].tolist(), int(recent["next_state"][-1])]

    @property
    def last_step(self) -> Step | None:
        """Its updates have the script's own old and new values. How it rolled is not known."""
        if not self.steps:
            return None
        recording, index = self._recording, self.steps - 1
        state, action, reward, after, terminated, *_ = recording.steps[index].item()
        moves = (move for move in self.world.moves(state, action) if move.next_state == after)
        move = next(moves)._replace(reward=reward, terminated=terminated)
        learned = recording.learned
        changes = learned[slice(*np.searchsorted(self._change_steps, [index, index + 1]))][:200]
        olds = recording.rows(changes["table"], changes["state"], changes["step"])
        updates = tuple(
            Update(s, a, after, -1, 0, terminated, False, reward, 0, 0, 0, 1, float(old[a]), new)
            for (_, _, s, a, new), old in zip(changes.tolist(), olds, strict=True)
        )
        row, start = recording.mean_rows(state, index), int(recording.start_of(np.array(index)))
        return Step(
            move=move,
            updates=updates,
            roll=1,
            epsilon=0,
            temperature=0,
            chances=(),
            steered=False,
            best_actions=tuple(np.flatnonzero(row == row.max()).tolist()),
            alpha=self.run.alpha or 0,
            gamma=self.settings.gamma,
            truncated=bool(recording.is_cut(np.array([index]))[0]),
            episode=int(np.searchsorted(recording.starts, index, "right")),
            episode_steps=index - start + 1,
            episode_return=float(recording.steps["reward"][start : self.steps].sum()),
        )

    @cached_property
    def _change_steps(self) -> Ints:
        return self._recording.learned["step"].astype(np.int64)

    def right_update(self, step: Step) -> Update | None:
        """What its rule makes of the latest step, where that can be told."""
        rule, recording, index = self.run.rule, self._recording, self.steps - 1
        if not rule or not rule.is_one_step or self.run.lag:
            return None
        at = int(np.searchsorted(self._change_steps, index))
        change = np.array([(index, recording.used[0], 0, 0, 0)], CHANGE)
        if step.updates:
            change = recording.learned[at : at + 1]
        u = updates_of(recording, change, np.array([index]))
        if (step.truncated and rule.algorithm == "sarsa") or (
            not step.updates and len(recording.used) > 1
        ):
            return None
        future = rule.future(u, recording)
        old = float(u.old[0])
        target = float(targets(u, future, step.gamma)[0])
        alpha = rule.rates.alpha
        if rule.rates.last_alpha is not None:
            if rule.mistake or not step.updates or target == old:
                return None
            alpha = (float(u.new[0]) - old) / (target - old)
        move, next_action = step.move, int(u.next_action[0]) if rule.algorithm == "sarsa" else -1
        parts = (
            move.reward,
            float(future[0]),
            target,
            alpha,
            1,
            old,
            corrected(old, target, alpha),
        )
        return Update(
            move.state, move.action, move.next_state, next_action, 0, move.terminated, False, *parts
        )

    def changed_at(self, state: int, action: int) -> int:
        changes = self._recording.learned[: np.searchsorted(self._change_steps, self.steps)]
        steps = changes["step"][(changes["state"] == state) & (changes["action"] == action)]
        return int(steps[-1]) + 1 if len(steps) else 0

    def fork(self) -> "Replay":
        return copy(self)

    def seek(self, step: int) -> None:
        self.steps = min(max(step, 0), len(self._recording.steps))

    def seek_episode(self, episode: int) -> None:
        beyond = episode >= len(self._points)
        self.seek(self.furthest.steps if beyond else int(self._points["steps"][max(episode, 0)]))


def _world_as_seen(recording: Recording) -> World:
    """For the board of a world with no transition table: what came of each move, and how often."""
    steps, (states, actions) = recording.steps, recording.table.first.shape
    check_size(states, actions)
    table: Any = [[[] for _ in range(actions)] for _ in range(states)]
    moves, first, counts = np.unique(
        steps[["state", "action", "next_state", "terminated"]],
        return_index=True,
        return_counts=True,
    )
    for (state, action, after, over), at, count in zip(moves.tolist(), first, counts, strict=True):
        chance = count / recording.tries[state, action]
        table[state][action].append((chance, after, steps["reward"][at], over))
    table = [[each or [(1, state, 0, True)] for each in row] for state, row in enumerate(table)]
    starts = np.bincount(steps["state"][recording.starts], minlength=states) / len(recording.starts)
    rules = Rules("plain", CURVE_HORIZON, table=Model.read(table, starts))
    return World(f"{recording.world_name}, as far as it was seen", rules)
