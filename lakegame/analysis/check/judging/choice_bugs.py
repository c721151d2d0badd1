"""Bugs in how a script chooses its actions.

Each must show in the actions that it took. Its code is then searched for a line that explains them.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lakegame.analysis.check.judging.choices import ENOUGH, beats_chance
from lakegame.analysis.check.judging.source_code import (
    Bug,
    Fix,
    SourceCode,
    called,
    is_setting,
    last_word,
    looks_like_a_table,
    root_of,
)
from lakegame.analysis.check.judging.training_steps import TrainingSteps
from lakegame.analysis.check.recording import CodeLine
from lakegame.base.numerals import percent
from lakegame.worlds.model import Flags, Floats

DRAWS = {"randint", "randrange", "integers", "choice", "sample"}
NOT_FROM_0_TO_1 = {
    "randn",
    "normal",
    "standard_normal",
    "gauss",
    "randint",
    "randrange",
    "integers",
}
FAR, LOW = 0.25, 0.4


class EpsilonTest(NamedTuple):
    """A comparison of a random number with the script's own ε."""

    place: CodeLine
    test: ast.Compare
    epsilon: ast.expr
    roll: ast.Call
    roll_place: CodeLine
    values: Floats
    """Its ε at each of the sampled steps, or NaN. Between two traces, the lower."""


def choice_bugs(training: TrainingSteps, knows_rule: bool) -> Iterator[Bug]:
    """The first is the one to report: later ones may be its symptoms."""
    if knows_rule:
        yield from _worst_action(training)
    yield from _search_from_zero(training)
    yield from _falsy_action(training)
    for comparison in _epsilon_tests(training):
        yield from _wrong_test(training, comparison, knows_rule)
        yield from _unused_decay(training, comparison)
    yield from _never_drawn(training)


def _epsilon_tests(training: TrainingSteps) -> Iterator[EpsilonTest]:
    source = training.source
    guarded = [
        n for _, b in source.nodes(ast.BoolOp) if isinstance(b.op, ast.And) for n in b.values
    ]
    for place, test in source.nodes(ast.Compare):
        if len(test.ops) > 1 or test in guarded:
            continue
        for epsilon, other in ((test.left, test.comparators[0]), (test.comparators[0], test.left)):
            name = ast.unparse(epsilon)
            traces = [t for t in source.training_traces if name in t.numbers.get(place, {})]
            values = np.array([trace.numbers[place][name] for trace in traces])
            usual = 2 * len(traces) > len(source.training_traces)
            if is_setting("epsilon", name) and usual and values.min() >= 0 and values.max() <= 1:
                lower = np.concatenate([[np.nan], np.minimum(values[:-1], values[1:]), [np.nan]])
                at = np.searchsorted([trace.step for trace in traces], training.sampled)
                rolls = [(place, other)] if isinstance(other, ast.Call) else []
                for roll_place, roll in rolls or _calls_behind(source, other):
                    yield EpsilonTest(place, test, epsilon, roll, roll_place, lower[at])


def _calls_behind(source: SourceCode, value: ast.expr) -> Iterator[tuple[CodeLine, ast.Call]]:
    """Those that gave a variable its value."""
    for line, node in source.nodes(ast.Assign):
        if ast.unparse(node.targets[0]) == ast.unparse(value) and isinstance(node.value, ast.Call):
            yield line, node.value


def _wrong_test(
    training: TrainingSteps, comparison: EpsilonTest, knows_rule: bool
) -> Iterator[Bug]:
    choices, source, name = training.choices, training.source, ast.unparse(comparison.epsilon)
    known = ~np.isnan(comparison.values) & _best_is_in_use(training)
    # Around a half, exploring and not exploring look the same.
    telling = known & ((comparison.values < LOW) | (comparison.values > 1 - LOW))
    low = telling & (comparison.values < LOW)
    which = low if choices.epsilon(low) is not None else telling
    measured = choices.epsilon(which)
    if measured is None:
        return
    meant = float(np.average(comparison.values[which], weights=choices.could_stray[which] + 1e-9))
    evidence = (
        f"Where {name} was about {meant:.2g}, it explored on {percent(measured)} of its steps."
    )
    step, explores_below = int(training.sampled[which][0]), _explores_below(source, comparison)
    if explores_below is False:
        # Some call the chance of the best action ε, and set it high. That is no bug.
        first, *_, last = comparison.values[known]
        if abs(measured - (1 - meant)) < FAR and (
            last < first or comparison.values[known].max() < LOW
        ):
            sign = "<" if isinstance(comparison.test.ops[0], ast.Gt | ast.GtE) else ">"
            sides = map(ast.unparse, (comparison.test.left, *comparison.test.comparators))
            test = f" {sign} ".join(sides)
            cause = f"The test of {name} is the wrong way round"
            fix = source.rewritten(comparison.place, {comparison.test: test})
            yield Bug("epsilon-reversed", comparison.place, cause, evidence, fix, step)
        return
    is_rare = measured < FAR * meant and meant * choices.could_stray[which].sum() > 2 * ENOUGH
    is_odd = called(comparison.roll) in NOT_FROM_0_TO_1
    if (is_rare and explores_below) or (is_odd and measured > meant + FAR):
        cause = f"It explores far {'less' if is_rare else 'more'} than {name} says"
        module = ast.unparse(comparison.roll.func).rpartition(".")[0]
        fix = Fix(f"Take a random action whenever a number drawn from 0 to 1 is below {name}.")
        if module and (
            is_odd or [ast.unparse(n) for n in comparison.roll.args] not in ([], ["0", "1"])
        ):
            fix = source.rewritten(comparison.roll_place, {comparison.roll: f"{module}.random()"})
        yield Bug("wrong-roll", comparison.roll_place, cause, evidence, fix, step)
    elif knows_rule and measured > 1 - FAR and meant < LOW:
        for place in _greedy_lines(training, "argmax"):
            fix = Fix("Take the argmax of the whole row of the state that it is in now.")
            cause = "Its greedy choice is not the best action"
            yield Bug("not-greedy", place, cause, evidence, fix, step)


def _unused_decay(training: TrainingSteps, comparison: EpsilonTest) -> Iterator[Bug]:
    """As in `epsilon = ...`, where it chooses by `self.epsilon`."""
    source, name, late = training.source, ast.unparse(comparison.epsilon), training.explored[1]
    tested = np.unique(comparison.values[~np.isnan(comparison.values)])
    if len(tested) != 1 or late is None or abs(late - tested[0]) > FAR / 2:
        return
    for other, values in source.settings("epsilon").items():
        last = values[max(values)]
        is_namesake = other != name and last_word(other) == last_word(name)
        if not (is_namesake and last < min(late - FAR, values[min(values)])):
            continue
        for place in source.ran:
            if (found := source.assignment(place)) and ast.unparse(found[0]) == other:
                cause = f"It lowers {other}, but chooses by {name}, which never changes"
                evidence = (
                    f"{other} fell to {last:.2g}, yet it explored on {percent(late)} of its late "
                    "steps."
                )
                fix = Fix(f"Lower {name} here.")
                if any(name in trace.numbers.get(place, {}) for trace in source.training_traces):
                    uses = [n for n in source.nodes_at(place, ast.expr) if ast.unparse(n) == other]
                    fix = source.rewritten(place, dict.fromkeys(uses, name))
                yield Bug("unused-decay", place, cause, evidence, fix, max(values))


def _best_is_in_use(training: TrainingSteps) -> Flags:
    """A script may bar some moves in a way of its own, and those may keep the best values."""
    recording, choices = training.recording, training.choices
    tried = recording.tries[recording.steps["state"][training.sampled]] > 0
    in_use: Flags = (choices.best & tried).any(axis=1)
    return in_use


def _explores_below(source: SourceCode, comparison: EpsilonTest) -> bool | None:
    """Whether the random action is the one for a roll below ε; None if the code does not say."""
    for node in _branches(source, comparison.place):
        if node.test is comparison.test:
            then, otherwise = _draws(source, node.body), _draws(source, node.orelse)
            is_below = isinstance(comparison.test.ops[0], ast.Lt | ast.LtE) == (
                comparison.test.left is not comparison.epsilon
            )
            if then != otherwise:
                return then == is_below
    return None


def _branches(source: SourceCode, place: CodeLine) -> list[ast.If | ast.IfExp]:
    return [*source.nodes_at(place, ast.If), *source.nodes_at(place, ast.IfExp)]


def _draws(source: SourceCode, branch: ast.expr | list[ast.stmt]) -> bool:
    """Whether it takes any action at random, with no regard for values or weights."""
    parts = branch if isinstance(branch, list) else [branch]
    nodes = [node for part in parts for node in ast.walk(part)]
    draws = any(isinstance(node, ast.Call) and called(node) in DRAWS for node in nodes)
    for name in [n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]:
        nodes += [n for _, call in _calls_behind(source, name) for n in ast.walk(call)]
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    weighs = any(word.arg in ("p", "weights") for call in calls for word in call.keywords)
    picks = any(called(call).endswith(("max", "min", "where", "nonzero")) for call in calls)
    compares = any(isinstance(node, ast.Compare) for node in nodes)
    return draws and not (weighs or picks or compares)


def _greedy_lines(training: TrainingSteps, function: str) -> dict[CodeLine, ast.Call]:
    """The calls of it on the table. Those after the update, which choose, come first."""
    source, found = training.source, dict[CodeLine, ast.Call]()
    for trace in source.training_traces:
        for place in map(source.start_of, trace.lines[source.write_in(trace) or 0 :] + trace.lines):
            for call in source.nodes_at(place, ast.Call):
                cells = (n for n in ast.walk(call) if isinstance(n, ast.Subscript))
                names = (ast.unparse(root_of(cell)) for cell in cells)
                if called(call) == function and any(
                    looks_like_a_table(n, training.recording) for n in names
                ):
                    found.setdefault(place, call)
    return found


def _worst_action(training: TrainingSteps) -> Iterator[Bug]:
    choices = training.choices
    clear = choices.could_stray > 0
    took_worst = (choices.actions == choices.rows.argmin(axis=1))[clear]
    if not beats_chance(took_worst, np.full(clear.sum(), 1 / choices.rows.shape[1])):
        return
    for place, call in _greedy_lines(training, "argmin").items():
        evidence = (
            f"It took the action with the lowest value on {percent(took_worst.mean())} of the "
            f"steps that had one, and its best on {percent(1 - choices.strayed[clear].mean())}."
        )
        function = ast.unparse(call.func).removesuffix("argmin") + "argmax"
        fix = training.source.rewritten(place, {call.func: function})
        step = int(training.sampled[clear][took_worst][0])
        yield Bug(
            "worst-action", place, "Its greedy choice is the worst action", evidence, fix, step
        )


def _passes_over_best(training: TrainingSteps, kind: Flags) -> tuple[str, int] | None:
    """How often it passes over its best action in one kind of row, if not in the others."""
    choices = training.choices
    clear = choices.could_stray > 0
    there, elsewhere = choices.epsilon(kind & clear), choices.epsilon(~kind & clear) or 0
    if there is None or there < max(1 - FAR, elsewhere + FAR):
        return None
    step = int(training.sampled[kind & choices.strayed][0])
    return f"it took another action on {percent(choices.strayed[kind].mean())} of its steps.", step


def _search_from_zero(training: TrainingSteps) -> Iterator[Bug]:
    """As in `top = 0`, and then `if value > top: choice, top = action, value`."""
    source = training.source
    if not (seen := _passes_over_best(training, training.choices.rows.max(axis=1) < 0)):
        return
    best_so_far = set()
    for _, branch in source.nodes(ast.If):
        test = branch.test
        if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Gt | ast.GtE):
            pair = ast.unparse(test.comparators[0]), ast.unparse(test.left)
            if any((name, ast.unparse(v)) == pair for n in branch.body for name, v in _pairs(n)):
                best_so_far.add(pair[0])
    for place, node in source.nodes(ast.Assign):
        for name, value in _pairs(node):
            if name in best_so_far and ast.unparse(value) in ("0", "0.0"):
                cause = "The search for the best action starts at 0"
                evidence = f"Where all of a state's values were below 0, {seen[0]}"
                fix = source.rewritten(place, {value: 'float("-inf")'})
                yield Bug("search-from-zero", place, cause, evidence, fix, seen[1])


def _falsy_action(training: TrainingSteps) -> Iterator[Bug]:
    """As in `if not action: action = env.action_space.sample()`."""
    source, best = training.source, training.choices.best
    if not (seen := _passes_over_best(training, best[:, 0] & (best.sum(axis=1) == 1))):
        return
    for place, branch in ((p, branch) for p in source.ran for branch in _branches(source, p)):
        negated = isinstance(branch.test, ast.UnaryOp)
        tested = branch.test.operand if isinstance(branch.test, ast.UnaryOp) else branch.test
        is_argmax = isinstance(tested, ast.Call) and called(tested) == "argmax"
        if (is_argmax or isinstance(tested, ast.Name)) and _draws(
            source, branch.body if negated else branch.orelse
        ):
            cause = "Action 0 is taken for no action, and replaced by a random one"
            test = f"{ast.unparse(tested)} is {'' if negated else 'not '}None"
            fix = source.rewritten(place, {branch.test: test})
            yield Bug("action-0-falsy", place, cause, f"Where 0 was best, {seen[0]}", fix, seen[1])


def _pairs(node: ast.stmt) -> list[tuple[str, ast.expr]]:
    """The names that a statement gives values to, with those values."""
    if not isinstance(node, ast.Assign):
        return []
    names, values = (getattr(side, "elts", [side]) for side in (node.targets[0], node.value))
    return list(zip(map(ast.unparse, names), values, strict=False))


def _never_drawn(training: TrainingSteps) -> Iterator[Bug]:
    missing, source = training.choices.never_drawn, training.source
    actions = training.recording.actions
    if training.plays_with_mask or not missing or not set(missing) <= {0, len(actions) - 1}:
        return
    for place, call in source.nodes(ast.Call):
        if called(call) in DRAWS - {"sample"} and call.args and _draws(source, call):
            named = " and ".join(str(actions[action]) for action in missing)
            evidence = f"In {len(training.steps):,} steps, exploring took every action but {named}."
            fix = Fix("Draw from all actions, as env.action_space.sample() does.")
            if called(call) != "choice":
                *low, high = call.args[:2]
                edits: dict[ast.stmt | ast.expr, str] = dict.fromkeys(low, "0")
                if len(actions) - 1 in missing:
                    edits[high] = f"{ast.unparse(high)} + 1".replace(" - 1 + 1", "")
                fix = source.rewritten(place, edits)
            yield Bug(
                "action-never-drawn", place, f"Action {named} is never drawn", evidence, fix, 0
            )
