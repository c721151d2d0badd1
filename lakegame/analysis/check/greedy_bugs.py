"""Bugs in how a script finds its best action.

A false accusation is worse than a miss, so each needs both the code and the steps to show it.
"""

import ast
import re
from collections.abc import Iterator

from lakegame.analysis.check.choices import (
    ActionsTaken,
    branch_code,
    branches,
    explores,
)
from lakegame.analysis.check.recording import CodeLine
from lakegame.analysis.check.source import Bug, is_setting


def greedy_bugs(seen: ActionsTaken) -> Iterator[Bug]:
    for place, node in branches(seen.source):
        yield from _falsy_action(seen, place, node)
    for place, statement in seen.source.ran.items():
        if isinstance(statement, ast.For):
            yield from _search_from_zero(seen, place, statement)
    yield from _worst_action(seen)


def _falsy_action(seen: ActionsTaken, place: CodeLine, node: ast.If | ast.IfExp) -> Iterator[Bug]:
    tested = re.fullmatch(r"(not )?(\w+|[\w.\[\], :]*argmax\(.*\))( > 0)?", ast.unparse(node.test))
    if not tested or not explores(branch_code(node.body if tested[1] else node.orelse)):
        return
    name = tested[2]
    is_action = "argmax" in name or any(seen.source.running(rf"^{name} = [^=]*argmax\([^=]*\)$"))
    is_action |= any(name in chosen for _, chosen in _searches(seen))
    if is_action and (seen.rows.argmax(axis=1) == 0).any():
        evidence = (
            f"When the best action is 0, `{ast.unparse(node.test)}` takes it for no action at all."
        )
        fix = f"Test `{name} is None`, or whether all of the state's values are equal."
        yield Bug(
            "action-0-falsy", place, "Action 0 is replaced by a random move", evidence, fix, 0
        )


def _searches(seen: ActionsTaken) -> Iterator[tuple[ast.For, list[str]]]:
    """Loops that keep the best so far, each with the names that get its action."""
    for node in seen.source.ran.values():
        if isinstance(node, ast.For) and (found := _best_so_far(node)):
            yield node, found[1]


def _search_from_zero(seen: ActionsTaken, place: CodeLine, loop: ast.For) -> Iterator[Bug]:
    found, negative = _best_so_far(loop), seen.rows.max(axis=1) < 0
    if not found or not found[1] or not negative.any():
        return
    before = [
        p for p in seen.source.ran if p.file == place.file and place.line - 6 < p.line < place.line
    ]
    for start in reversed(before):
        if (value := _assigned(seen.source.ran[start]).get(found[0])) is not None:
            if value in ("0", "0.0"):
                step = int(seen.steps[negative][0])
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


def _worst_action(seen: ActionsTaken) -> Iterator[Bug]:
    """Those who count costs take the least in their update as well, and are right."""
    source, table = seen.source, re.escape(seen.recording.table.name.rpartition(".")[2])
    place = next(source.running(rf"argmin\(.*\b{table}\[|\b{table}\[.*\.argmin\("), None)
    learned = seen.recording.learned["new"]
    counts_costs = any(source.running(r"(?<!arg)min\([^,]*\[")) or (
        len(learned) and learned[0] * _first_reward(seen) < 0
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


def _first_reward(seen: ActionsTaken) -> float:
    """That of the first step that changed a value."""
    return float(seen.recording.steps["reward"][seen.recording.learned["step"][0]])


def not_greedy(seen: ActionsTaken) -> Iterator[Bug]:
    """For a script whose table and rule are beyond doubt, and that has no other bug."""
    source, (_, late) = seen.source, seen.exploration.shares or (0.0, 0.0)
    later = [t for t in source.traces if t.step >= seen.learning[len(seen.learning) // 3]]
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
                "not-greedy", place, "Its greedy choice is not the best action", evidence, fix, 0
            )
            return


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
