"""Which line of a wrong update is the one to change, and that line as it should be.

An update is worked out in stages: future, target, error, new value. A variable is at a stage if,
given its value, the rest of the sum is right. The earliest stage that has one is where it is wrong.
"""

import ast
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lakegame.analysis.check.judging.inference import Rule
from lakegame.analysis.check.judging.mistakes import USUAL_NAMES, right, targets, towards
from lakegame.analysis.check.judging.source_code import Fix, SourceCode, called, is_setting, root_of
from lakegame.analysis.check.judging.updates import Updates, at_steps
from lakegame.analysis.check.recording import CodeLine, LineTrace, Recording
from lakegame.worlds.model import Floats

ERROR = "{reward} + {gamma} * {future} - {cell}"
STAGES = {
    "old value": "{cell}",
    "best action": "",
    "future": "{future}",
    "target": "{reward} + {gamma} * {future}",
    "error": ERROR,
    "change": f"{{alpha}} * ({ERROR})",
    "new value": f"{{cell}} + {{alpha}} * ({ERROR})",
}
UPDATE = f"{{cell}} += {{alpha}} * ({ERROR})"


class Mended(NamedTuple):
    place: CodeLine
    fix: Fix
    names: dict[str, str]
    """What the script calls the things in its update."""


def mend(
    recording: Recording, source: SourceCode, rule: Rule, step: int, drop_future: bool = False
) -> list[Mended]:
    """One for each line that writes the table at steps like this one. Double Q has two."""
    ended, by_line = recording.steps["terminated"], dict[CodeLine, list[LineTrace]]()
    for trace in source.training_traces:
        write = source.write_in(trace)
        if write is not None and trace.lines[write] in trace.numbers:
            by_line.setdefault(source.start_of(trace.lines[write]), []).append(trace)
    lines = [source.update_line(step)]
    if len(recording.used) == 2:
        lines = [
            p for p, traces in by_line.items() if any(ended[t.step] == ended[step] for t in traces)
        ]
    found = (
        _Update(recording, source, rule, line, by_line.get(line, []), drop_future).mended()
        for line in lines
    )
    return list({each.place: each for each in found}.values())


class _Update:
    """One line that writes the table, and the traces in which it ran."""

    def __init__(
        self,
        recording: Recording,
        source: SourceCode,
        rule: Rule,
        line: CodeLine,
        traces: list[LineTrace],
        drop_future: bool,
    ) -> None:
        self._recording, self._source, self._rule = recording, source, rule
        self._line, self._traces, self._drop_future = line, traces, drop_future
        self._updates = at_steps(recording, np.array([trace.step for trace in traces], np.int64))
        found = source.assignment(line)
        self._cell = found[0] if found else None

    def mended(self) -> Mended:
        found = self._names_at(self._line).items()
        names = USUAL_NAMES | {role: name for role, name in found if not name[0].isdigit()}
        stages = [*self._stages(), ("update", self._line)]
        for stage, place in stages:
            if fix := self._rewritten(stage, place):
                return Mended(place, fix, names)
        future = "(the next state's value)"
        return Mended(
            stages[0][1],
            Fix(f"The update is {UPDATE}.".format(**names | {"future": future})),
            names,
        )

    # Finding the line

    def _stages(self) -> Iterator[tuple[str, CodeLine]]:
        found = []
        for place, name in self._feeding_lines().items():
            values = self._values(place, name)
            u, values = self._updates[~np.isnan(values)], values[~np.isnan(values)]
            values, u = values[~(u.terminated | u.truncated)], u.going_on
            alpha = self._alphas(u)
            gamma, future = self._rule.rates.gamma or 0, self._rule.future(u, self._recording)
            target, action = targets(u, future, gamma), values.astype(int) % u.row.shape[1]
            if self._drop_future:  # The other steps are right, and show which variable is which.
                right_values = (("future", future), ("target", target))
                found += [(s, place) for s, v in right_values if len(u) and np.allclose(values, v)]
                continue
            is_right = np.array_equal(values, future) or (
                "target" in name and np.allclose(values, target, atol=0)
            )
            if is_right or u.matches(right(u, future, alpha, gamma)).all():
                continue  # This line, or these steps, do not show the mistake.
            outcomes = [
                ("old value", values + alpha * (target - values)),
                ("old value", u.old + alpha * (target - values)),
                ("best action", right(u, u.other_row[np.arange(len(u)), action], alpha, gamma)),
                ("future", right(u, values, alpha, gamma)),
                ("target", towards(u, values, alpha)),
                ("error", u.old + alpha * values),
                ("change", u.old + values),
                ("new value", values),
            ]
            found += [(stage, place) for stage, new in outcomes if u.matches(new).all()]
        yield from sorted(found, key=lambda each: list(STAGES).index(each[0]))

    def _alphas(self, u: Updates) -> Floats:
        """A falling α is read from its variable."""
        alphas = np.full(len(u), self._rule.rates.alpha)
        for history in list(self._source.settings("alpha").values())[:1]:
            if self._rule.rates.last_alpha is not None:
                alphas[:] = [history.get(step, np.nan) for step in u.step.tolist()]
        return alphas

    def _feeding_lines(self) -> dict[CodeLine, str]:
        """The lines whose values the write uses, the earliest first, each with its variable."""
        source, found = self._source, {}
        for trace in self._traces:
            wanted = set(self._mentioned(self._line))
            for place in map(source.start_of, reversed(trace.lines[1 : source.write_in(trace)])):
                assigned = source.assignment(place)
                name = ast.unparse(assigned[0]) if assigned else "return"
                if place != self._line and (name in wanted or source.nodes_at(place, ast.Return)):
                    found[place] = name
                    wanted |= set(self._mentioned(place))
        # A flag such as `done` is 0 too, but it does not come from the table.
        feeding: dict[CodeLine, str] = {}
        for place, name in reversed(found.items()):
            reads = any(source.nodes_at(place, kind) for kind in (ast.Subscript, ast.Call))
            if reads or set(feeding.values()) & set(self._mentioned(place)):
                feeding[place] = name
        return feeding

    def _mentioned(self, place: CodeLine) -> list[str]:
        return list(map(ast.unparse, self._source.nodes_at(place, ast.expr)))

    def _seen_at(self, place: CodeLine) -> list[Mapping[str, float]]:
        """The variables after a statement, in each trace."""
        return [trace.numbers.get(place, {}) for trace in self._traces]

    def _values(self, place: CodeLine, name: str) -> Floats:
        return np.array([numbers.get(name, np.nan) for numbers in self._seen_at(place)])

    # Rewriting it

    def _names_at(self, place: CodeLine) -> dict[str, str]:
        """A variable has a role if it holds that role's value at nearly every traced step."""
        u, rates, source = self._updates, self._rule.rates, self._source
        ran = np.array([bool(numbers) for numbers in self._seen_at(place)], bool)
        stepping = self._mentioned(source.step_line(int(u.step[0]))) if len(u) else []
        near = [*self._mentioned(place), *self._mentioned(self._line), *stepping]
        seen = dict.fromkeys(name for numbers in self._seen_at(place) for name in numbers)
        values = {name: self._values(place, name) for name in seen if name != "return"}
        roles = {
            "state": (u.state, ran),
            "action": (u.action, ran),
            "reward": (u.reward, ran),
            "next_state": (u.next_state, ran),
            "next_action": (u.next_action, ran & ~(u.terminated | u.truncated)),
            "done": (u.terminated, ran & ~u.truncated),
        }
        names: dict[str, str] = {}
        for role, (wanted, when) in roles.items():
            shares = {
                name: (each == wanted)[when].mean() for name, each in values.items() if when.any()
            }
            fitting = [name for name, share in shares.items() if share > 0.9]
            if fitting := [name for name in fitting if name not in names.values()]:
                names[role] = max(fitting, key=lambda name: (name in near, shares[name]))
        for which, value in (("alpha", rates.alpha), ("gamma", rates.gamma or 0)):
            fitting = [n for n, each in values.items() if np.isclose(each, value, 0.001).any()]
            fitting = [name for name in fitting if is_setting(which, name) or name in near]
            names[which] = max(
                fitting, key=lambda n: (is_setting(which, n), n in near), default=f"{value:g}"
            )
        return names | self._expressions(names)

    def _expressions(self, names: dict[str, str]) -> dict[str, str]:
        """The cell and the future, spelled as the script indexes its table."""
        cell, rule = self._cell, self._rule
        if not isinstance(cell, ast.Subscript):
            return {}
        table, found = ast.unparse(root_of(cell)), {"cell": ast.unparse(cell)}
        with suppress(KeyError):
            state, action, after = names["state"], names["action"], names["next_state"]
            found["cell"] = _renamed(cell, {after: state})
            found["next_row"] = f"{table}[{after}]"
            any_action = next(name for name in "abk" if name not in names.values())
            ahead = _renamed(cell, {state: after, action: any_action})
            actions = f"range({len(self._recording.actions)})"
            if rule.masked:
                actions = f"{self._info()}['action_mask'].nonzero()[0]"
            plain = (f"{table}[{after}, {any_action}]", f"{table}[{after}][{any_action}]")
            if rule.algorithm == "sarsa":
                found["future"] = _renamed(cell, {state: after, action: names["next_action"]})
            elif ahead in plain and self._recording.table.has_rows and not rule.masked:
                found["future"] = f"max({table}[{after}])"
            elif rule.algorithm == "q-learning" and after in ahead:
                found["future"] = f"max({ahead} for {any_action} in {actions})"
        return found

    def _info(self) -> str:
        """The last of what `step` gives, if the update is in the same function."""
        line = self._source.step_line(self._traces[0].step)
        found = self._source.assignment(line)
        beside = self._seen_at(line)[0].keys() <= self._seen_at(self._line)[0].keys()
        if not (found and isinstance(found[0], ast.Tuple) and beside):
            raise KeyError("info")
        return ast.unparse(found[0].elts[-1])

    def _rewritten(self, stage: str, place: CodeLine) -> Fix | None:
        source, names = self._source, self._names_at(place)
        mistake, mentioned = self._rule.mistake, self._mentioned(place)
        if mistake and mistake.kind == "wrong-row" and "next_state" in names:
            rows = [n for n in source.nodes_at(place, ast.Call) if called(n).endswith("max")]
            wrong = (n for row in rows for n in ast.walk(row) if isinstance(n, ast.expr))
            if edits := [node for node in wrong if ast.unparse(node) == names.get("state")]:
                return source.rewritten(place, dict.fromkeys(edits, names["next_state"]))
        if self._cell is None or self._rule.algorithm == "double-q":
            return None
        if "future" in names and (self._drop_future or names.get("done") in mentioned):
            if "done" not in names:
                return None
            names["future"] += f" * (not {names['done']})"
        assigned = source.assignment(place)
        statement = assigned[1] if assigned else source.statement(place)
        with suppress(KeyError):
            if stage == "update" and statement:
                return source.rewritten(place, {statement: UPDATE.format(**names)})
            if STAGES[stage] and isinstance(statement, ast.Assign | ast.Return) and statement.value:
                return source.rewritten(place, {statement.value: STAGES[stage].format(**names)})
        return None


def _renamed(cell: ast.Subscript, names: dict[str, str]) -> str:
    class Renamer(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            new = names.get(ast.unparse(node)) if isinstance(node, ast.expr) else None
            return ast.Name(new) if new else self.generic_visit(node)

    return ast.unparse(Renamer().visit(ast.parse(ast.unparse(cell))))
