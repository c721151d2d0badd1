"""Bugs in how a script explores.

A false accusation is worse than a miss, so each needs both the code and the steps to show it.
"""

import ast
import re
from collections.abc import Iterator

import numpy as np

from lakegame.analysis.check.choices import (
    DRAW,
    GREEDY,
    ActionsTaken,
    branch_code,
    branches,
    explores,
)
from lakegame.analysis.check.recording import CodeLine
from lakegame.analysis.check.source import ROLL, Bug, is_setting


def exploring_bugs(seen: ActionsTaken) -> Iterator[Bug]:
    for place, node in branches(seen.source):
        yield from _reversed(seen, place, node)
    yield from _normal_roll(seen)
    yield from _never_drawn(seen)
    yield from _gone_too_soon(seen)


def _reversed(seen: ActionsTaken, place: CodeLine, node: ast.If | ast.IfExp) -> Iterator[Bug]:
    test = node.test
    if not (isinstance(test, ast.Compare) and len(test.ops) == 1):
        return
    left, right = ast.unparse(test.left), ast.unparse(test.comparators[0])
    below = isinstance(test.ops[0], ast.Lt | ast.LtE)
    if _is_roll(seen, right):
        left, right, below = right, left, not below
    if not (
        _is_roll(seen, left) and re.fullmatch(r"[\w.]+", right) and is_setting("epsilon", right)
    ):
        return
    then, otherwise = branch_code(node.body), branch_code(node.orelse)
    explores_then = explores(then) and not explores(otherwise)
    explores_otherwise = bool(re.search(GREEDY, then)) and (explores(otherwise) or not otherwise)
    if not ((explores_then and not below) or (explores_otherwise and below)):
        return
    # Some call the chance of the *best* action epsilon, and set it high. That is no bug.
    word = right.rpartition(".")[2]
    histories = [
        v for name, v in seen.source.settings("epsilon").items() if name.rpartition(".")[2] == word
    ]
    early, late = seen.exploration.shares or (0.0, 0.0)
    falls_or_low = any(values[-1] < values[0] or max(values) < 0.4 for values in histories)
    if falls_or_low or (not histories and (late > 0.7 and late >= early - 0.05)):
        evidence = (
            f"It explores when the random number is above {right}. So a low {right} makes it "
            f"explore a lot. {seen.exploration.summary}"
        )
        yield Bug(
            "epsilon-reversed",
            place,
            f"The test of {right} is the wrong way round",
            evidence,
            f"Take the random action when {left} < {right}.",
            0,
        )


def _is_roll(seen: ActionsTaken, text: str) -> bool:
    rolled = rf"^{re.escape(text)} = .*({ROLL})"
    return bool(re.search(ROLL, text) or any(seen.source.running(rolled)))


def _normal_roll(seen: ActionsTaken) -> Iterator[Bug]:
    for place in seen.source.running(r"(randn|\.normal)\(\) [<>]=? [\w.]*eps"):
        evidence = f"Half of its draws are below 0, whatever ε is. {seen.exploration.summary}"
        yield Bug(
            "normal-roll",
            place,
            "ε is compared with a normal draw",
            evidence,
            "Use rand() or random(), which draw from 0 to 1.",
            0,
        )


def _never_drawn(seen: ActionsTaken) -> Iterator[Bug]:
    missing, actions = seen.exploration.never_drawn, seen.recording.world.actions
    draws = [
        p
        for p in seen.source.running(DRAW)
        if not re.search(rf"{GREEDY}|p=|weights|\.sample\(\)", seen.source.code(p))
    ]
    fixed = [
        place
        for place in draws
        if re.search(r"(randint|randrange|integers|range)\(|choice\(\[?\d", seen.source.code(place))
    ]
    if missing and fixed and not seen.source.mentions("mask") and {0, actions - 1} & set(missing):
        named = " and ".join(map(str, missing))
        evidence = f"In {len(seen.learning):,} steps, exploring took every action but {named}."
        fix = f"Draw from 0 to {actions - 1}, as env.action_space.sample() does."
        yield Bug(
            "action-never-drawn", fixed[0], f"Action {named} is never drawn", evidence, fix, 0
        )


def _gone_too_soon(seen: ActionsTaken) -> Iterator[Bug]:
    recording, source = seen.recording, seen.source
    late = seen.actions[len(seen.actions) // 2 :]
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
                f"Lower {name} once an episode, over about half of them, and break ties at random."
            )
            yield Bug("epsilon-gone", place, "Exploring ends too soon", evidence, fix, low)
            return
