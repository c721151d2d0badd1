"""Bugs in how a script chooses its actions, and goes from one episode to the next.

A false accusation is worse than a miss, so each needs both the code and the steps to show it.
"""

import ast
import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lakegame.analysis.check.exploration import Exploration
from lakegame.analysis.check.recording import Place, Recording
from lakegame.analysis.check.source import ROLL, Bug, Source, is_setting

MOST_JUDGED = 60_000
DRAW = r"\b(randint|randrange|integers|choice|sample)\("
GREEDY = r"max|best|greedy|exploit"


class Choices:
    """Over the steps in which it was learning, since test games are meant to be greedy."""

    def __init__(self, recording: Recording, source: Source) -> None:
        self._recording, self._source = recording, source
        changed = recording.learned["step"].astype(np.int64)
        steps = np.arange(len(recording.steps))
        self.test_steps = 0
        if len(changed):
            steps = np.arange(int(recording.start_of(changed[:1])[0]), changed[-1] + 1)
            later = recording.starts[recording.starts > changed[-1]]
            self.test_steps = len(recording.steps) - int(later[0]) if len(later) else 0
        self._learning = steps
        self._steps = steps[:: len(steps) // MOST_JUDGED + 1]
        taken = recording.steps[self._steps]
        # A loop that chooses ahead saw the table as it was a step earlier, which is near enough.
        self._rows, self._actions = (
            recording.mean_rows(taken["state"], self._steps),
            taken["action"],
        )

    @cached_property
    def exploration(self) -> Exploration:
        exploration = Exploration(self._recording.world.actions)
        for row, action in zip(self._rows.tolist(), self._actions.tolist(), strict=True):
            exploration.note(row, action)
        return exploration

    def bugs(self) -> Iterator[Bug]:
        yield from self._stepping_on()
        for place, statement in self._source.ran.items():
            for node in _own_nodes(statement):
                if isinstance(node, ast.If | ast.IfExp):
                    yield from self._reversed(place, node)
                    yield from self._falsy_action(place, node)
            if isinstance(statement, ast.For):
                yield from self._search_from_zero(place, statement)
        yield from self._worst_action()
        yield from self._normal_roll()
        yield from self._never_drawn()
        yield from self._gone_too_soon()

    def _stepping_on(self) -> Iterator[Bug]:
        steps, learning = self._recording.steps, self._learning[1:]
        after_the_end = learning[steps["terminated"][learning - 1] & ~steps["first"][learning]]
        enough = 1 if len(self._recording.learned) else max(len(steps) // 3, 200)
        if len(after_the_end) >= enough:
            step = int(after_the_end[0])
            evidence = (
                f"The game ended at step {step:,}, and it stepped on with no reset. That happened "
                f"{len(after_the_end):,} times."
            )
            fix = "Leave the loop when step says that the game is over, and call reset."
            yield Bug(
                "steps-on",
                self._source.step_line(step),
                "It steps on after the end",
                evidence,
                fix,
                step,
            )

    def _reversed(self, place: Place, node: ast.If | ast.IfExp) -> Iterator[Bug]:
        test = node.test
        if not (isinstance(test, ast.Compare) and len(test.ops) == 1):
            return
        left, right = ast.unparse(test.left), ast.unparse(test.comparators[0])
        below = isinstance(test.ops[0], ast.Lt | ast.LtE)
        if self._is_roll(right):
            left, right, below = right, left, not below
        if not (
            self._is_roll(left) and re.fullmatch(r"[\w.]+", right) and is_setting("epsilon", right)
        ):
            return
        then, otherwise = _text(node.body), _text(node.orelse)
        explores_then = _explores(then) and not _explores(otherwise)
        explores_otherwise = bool(re.search(GREEDY, then)) and (
            _explores(otherwise) or not otherwise
        )
        if not ((explores_then and not below) or (explores_otherwise and below)):
            return
        # Some call the chance of the *best* action epsilon, and set it high. That is no bug.
        word = right.rpartition(".")[2]
        seen = [
            v
            for name, v in self._source.settings("epsilon").items()
            if name.rpartition(".")[2] == word
        ]
        early, late = self.exploration.shares or (0.0, 0.0)
        falls_or_low = any(values[-1] < values[0] or max(values) < 0.4 for values in seen)
        if falls_or_low or (not seen and (late > 0.7 and late >= early - 0.05)):
            evidence = (
                f"It explores when the roll is above {right}, so the lower that is, the more it "
                f"explores. {self.exploration.summary}"
            )
            yield Bug(
                "epsilon-reversed",
                place,
                f"The test of {right} is the wrong way round",
                evidence,
                f"Take the random action when {left} < {right}.",
                0,
            )

    def _is_roll(self, text: str) -> bool:
        rolled = rf"^{re.escape(text)} = .*({ROLL})"
        return bool(re.search(ROLL, text) or any(self._source.running(rolled)))

    def _falsy_action(self, place: Place, node: ast.If | ast.IfExp) -> Iterator[Bug]:
        tested = re.fullmatch(
            r"(not )?(\w+|[\w.\[\], :]*argmax\(.*\))( > 0)?", ast.unparse(node.test)
        )
        if not tested or not _explores(_text(node.body if tested[1] else node.orelse)):
            return
        name = tested[2]
        is_action = "argmax" in name or any(
            self._source.running(rf"^{name} = [^=]*argmax\([^=]*\)$")
        )
        is_action |= any(name in chosen for _, chosen in self._searches())
        if is_action and (self._rows.argmax(axis=1) == 0).any():
            evidence = (
                f"When the best action is 0, `{ast.unparse(node.test)}` takes it for no action at "
                "all."
            )
            fix = f"Test `{name} is None`, or whether all of the state's values are equal."
            yield Bug(
                "action-0-falsy", place, "Action 0 is replaced by a random move", evidence, fix, 0
            )

    def _searches(self) -> Iterator[tuple[ast.For, list[str]]]:
        """Loops that keep the best so far, each with the names that get its action."""
        for node in self._source.ran.values():
            if isinstance(node, ast.For) and (found := _best_so_far(node)):
                yield node, found[1]

    def _search_from_zero(self, place: Place, loop: ast.For) -> Iterator[Bug]:
        found, negative = _best_so_far(loop), self._rows.max(axis=1) < 0
        if not found or not found[1] or not negative.any():
            return
        before = [
            p
            for p in self._source.ran
            if p.file == place.file and place.line - 6 < p.line < place.line
        ]
        for start in reversed(before):
            if (value := _assigned(self._source.ran[start]).get(found[0])) is not None:
                if value in ("0", "0.0"):
                    step = int(self._steps[negative][0])
                    evidence = (
                        f"At step {step + 1:,} all of the state's values were below 0, so none "
                        f"could beat {found[0]}."
                    )
                    fix = f"Start {found[0]} at float('-inf'), or use max or argmax."
                    yield Bug(
                        "search-from-zero",
                        start,
                        "The search for the best action starts at 0",
                        evidence,
                        fix,
                        step,
                    )
                return

    def _worst_action(self) -> Iterator[Bug]:
        """Those who count costs take the least in their update as well, and are right."""
        source, table = self._source, re.escape(self._recording.table.name.rpartition(".")[2])
        place = next(source.running(rf"argmin\(.*\b{table}\[|\b{table}\[.*\.argmin\("), None)
        learned = self._recording.learned["new"]
        counts_costs = any(source.running(r"(?<!arg)min\([^,]*\[")) or (
            len(learned) and learned[0] * self._first_reward < 0
        )
        if place and not counts_costs:
            evidence = "It learns values of which more is better, and then chooses the least."
            yield Bug(
                "worst-action",
                place,
                "Its greedy choice is the worst action",
                evidence,
                "Use argmax in place of argmin.",
                0,
            )

    @property
    def _first_reward(self) -> float:
        """That of the first step that changed a value."""
        return float(self._recording.steps["reward"][self._recording.learned["step"][0]])

    def not_greedy(self) -> Iterator[Bug]:
        """For a script whose table and rule are beyond doubt, and that has no other bug."""
        source, (_, late) = self._source, self.exploration.shares or (0.0, 0.0)
        later = [t for t in source.traces if t.step >= self._learning[len(self._learning) // 3]]
        rates = [
            value for t in later for name, value in t.numbers.items() if is_setting("epsilon", name)
        ]
        if late < 0.8 or not rates or max(rates) > 0.3 or source.mentions("mask"):
            return
        for place in source.running(r"^(return|[\w.]+ =) [^+]*argmax\([^+]*$"):
            if any(place in trace.lines[(trace.write or 0) :] for trace in source.traces):
                evidence = (
                    f"Late on, its ε was {max(rates):.2g}, yet it passed over its best action "
                    "about as often as chance would."
                )
                fix = "Take the argmax of the whole row of the state that it is in now."
                yield Bug(
                    "not-greedy",
                    place,
                    "Its greedy choice is not the best action",
                    evidence,
                    fix,
                    0,
                )
                return

    def _normal_roll(self) -> Iterator[Bug]:
        for place in self._source.running(r"(randn|\.normal)\(\) [<>]=? [\w.]*eps"):
            evidence = f"Half of its draws are below 0, whatever ε is. {self.exploration.summary}"
            yield Bug(
                "normal-roll",
                place,
                "ε is compared with a normal draw",
                evidence,
                "Use rand() or random(), which draw from 0 to 1.",
                0,
            )

    def _never_drawn(self) -> Iterator[Bug]:
        missing, actions = self.exploration.never_drawn, self._recording.world.actions
        draws = [
            p
            for p in self._source.running(DRAW)
            if not re.search(rf"{GREEDY}|p=|weights|\.sample\(\)", self._source.code(p))
        ]
        fixed = [
            place
            for place in draws
            if re.search(
                r"(randint|randrange|integers|range)\(|choice\(\[?\d", self._source.code(place)
            )
        ]
        if (
            missing
            and fixed
            and not self._source.mentions("mask")
            and {0, actions - 1} & set(missing)
        ):
            named = " and ".join(map(str, missing))
            evidence = f"In {len(self._learning):,} steps, exploring took every action but {named}."
            fix = f"Draw from 0 to {actions - 1}, as env.action_space.sample() does."
            yield Bug(
                "action-never-drawn", fixed[0], f"Action {named} is never drawn", evidence, fix, 0
            )

    def _gone_too_soon(self) -> Iterator[Bug]:
        recording, source = self._recording, self._source
        late = self._actions[len(self._actions) // 2 :]
        in_a_rut = len(late) > 200 and np.bincount(late).max() > 0.9 * len(late)
        place = next(source.assignments("epsilon"), None)
        if len(recording.learned) or not in_a_rut or place is None:
            return
        for name, values in source.settings("epsilon").items():
            low = next((t.step for t in source.traces if t.numbers.get(name, 1) <= 0.05), None)
            if values[0] >= 0.3 and low is not None and low < len(recording.steps) / 4:
                episode = int(np.searchsorted(recording.starts, low, "right"))
                evidence = (
                    f"{name} had fallen from {values[0]:.2g} to under 0.05 by episode "
                    f"{episode:,}, before any reward. "
                    f"With every value tied, it then took action {np.bincount(late).argmax()} "
                    "nearly always."
                )
                fix = (
                    f"Lower {name} once an episode, over about half of them, and break ties at "
                    "random."
                )
                yield Bug("epsilon-gone", place, "Exploring ends too soon", evidence, fix, low)
                return


def _own_nodes(statement: ast.stmt) -> list[ast.AST]:
    """Less the statements inside it, which have lines of their own."""
    return [statement] if hasattr(statement, "body") else list(ast.walk(statement))


def _text(branch: ast.expr | list[ast.stmt]) -> str:
    return "\n".join(map(ast.unparse, branch if isinstance(branch, list) else [branch]))


def _explores(code: str) -> bool:
    return bool(re.search(DRAW, code)) and not re.search(GREEDY, code)


def _assigned(statement: ast.stmt) -> dict[str, str]:
    if not isinstance(statement, ast.Assign):
        return {}
    target, value = statement.targets[0], statement.value
    pairs = [(target, value)]
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        pairs = list(zip(target.elts, value.elts, strict=False))
    return {ast.unparse(name): ast.unparse(given) for name, given in pairs}


def _best_so_far(loop: ast.For) -> tuple[str, list[str]] | None:
    """In `if value > top: choice, top = action, value`, the names `top` and `choice`."""
    for node in loop.body:
        if isinstance(node, ast.If) and isinstance(test := node.test, ast.Compare):
            value, top = ast.unparse(test.left), ast.unparse(test.comparators[0])
            given = {name: text for each in node.body for name, text in _assigned(each).items()}
            counters = re.findall(r"\w+", ast.unparse(loop.target))
            if isinstance(test.ops[0], ast.Gt | ast.GtE) and given.get(top) == value:
                return top, [
                    name for name, text in given.items() if text in counters and name != top
                ]
    return None
