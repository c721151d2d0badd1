"""A script's own lines and names. They say where a bug is, and never that there is one."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from lakegame.analysis.check.recording import CodeLine, LineTrace, Recording

Node = TypeVar("Node", bound=ast.AST)
SETTING_NAMES = {
    "alpha": re.compile(r"alpha|alfa|^lr($|_)|learn\w*rate|^l?_?rate$|step_?size|^eta$|α", re.I),
    "gamma": re.compile(r"gamma|discount|^y$|γ", re.I),
    "epsilon": re.compile(r"^eps($|_|i)|epsilon|explor|^e$|ε", re.I),
}
NOT_THE_SETTING = re.compile(r"min|max|decay|final|end|start|init|episod|tradeoff|thresh", re.I)


class Fix(NamedTuple):
    text: str
    is_code: bool = False
    """Then it takes the place of the statement that the bug is in."""


class Bug(NamedTuple):
    kind: str
    place: CodeLine
    cause: str
    evidence: str
    fix: Fix
    step: int
    """The index of a step that shows it."""


class SourceCode:
    def __init__(self, recording: Recording, texts: Mapping[str, str]) -> None:
        self._recording, self._texts, self.traces = recording, texts, recording.traces

    # Lines

    def statement(self, place: CodeLine) -> ast.stmt | None:
        return statement_at(self._texts.get(place.file, ""), place.line)

    def start_of(self, place: CodeLine) -> CodeLine:
        node = self.statement(place)
        return CodeLine(place.file, node.lineno) if node else place

    def nodes_at(self, place: CodeLine, kind: type[Node]) -> list[Node]:
        """Those in one statement, and of a block only those in its head."""
        statement = self.statement(place)
        if statement is None:
            return []
        last = last_line(statement)
        nodes = ast.walk(statement)
        return [n for n in nodes if isinstance(n, kind) and getattr(n, "lineno", last) <= last]

    @cached_property
    def ran(self) -> list[CodeLine]:
        """The statements that were seen to run in training."""
        return sorted({self.start_of(p) for trace in self.training_traces for p in trace.lines})

    def nodes(self, kind: type[Node]) -> Iterator[tuple[CodeLine, Node]]:
        return ((place, node) for place in self.ran for node in self.nodes_at(place, kind))

    def assignment(self, place: CodeLine) -> tuple[ast.expr, ast.stmt] | None:
        """What a line gives a value to, and the statement that does it."""
        for node in self.nodes_at(place, ast.stmt):
            if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign):
                return node.targets[0] if isinstance(node, ast.Assign) else node.target, node
        return None

    def made_at(self, name: str) -> CodeLine | None:
        """The first line that gives a variable a value."""
        for file, text in self._texts.items():
            for line in sorted(_statements(text)):
                found = self.assignment(CodeLine(file, line))
                if found and last_word(ast.unparse(found[0])) == last_word(name):
                    return CodeLine(file, line)
        return None

    def quote(self, place: CodeLine) -> str:
        return quote(self._texts.get(place.file, ""), place.line)

    def rewritten(self, place: CodeLine, edits: Mapping[ast.stmt | ast.expr, str]) -> Fix:
        """A statement as its author spelled it, with other text in place of some parts."""
        statement = self.statement(place)
        assert statement
        lines = self._texts[place.file].encode().splitlines(keepends=True)
        lines = lines[statement.lineno - 1 : last_line(statement)]
        text = b"".join(lines)

        def offset(line: int | None, column: int | None) -> int:
            return sum(map(len, lines[: (line or 0) - statement.lineno])) + (column or 0)

        for node in sorted(edits, key=lambda node: (-node.lineno, -node.col_offset)):
            start = offset(node.lineno, node.col_offset)
            end = offset(node.end_lineno, node.end_col_offset)
            text = text[:start] + edits[node].encode() + text[end:]
        return Fix(text.decode().strip(), is_code=True)

    # The update

    def write_in(self, trace: LineTrace) -> int | None:
        """The index of the line that updates the table, even if no value changed."""
        if trace.write is not None:
            return trace.write
        return next((n for n, p in enumerate(trace.lines) if self._is_update(p)), None)

    def _is_update(self, place: CodeLine) -> bool:
        if self._writes:
            return self.start_of(place) in self._writes
        found = self.assignment(place)
        if not found:
            return False
        if not isinstance(cell := found[0], ast.Subscript):  # As in `Q = Q + change`.
            sums = isinstance(found[1], ast.AugAssign) or self.nodes_at(place, ast.BinOp)
            return bool(sums) and looks_like_a_table(ast.unparse(cell), self._recording)
        has_two_keys = isinstance(cell.slice, ast.Tuple) or isinstance(cell.value, ast.Subscript)
        return has_two_keys and looks_like_a_table(ast.unparse(root_of(cell)), self._recording)

    @cached_property
    def _writes(self) -> set[CodeLine]:
        return {self.start_of(t.lines[t.write]) for t in self.traces if t.write is not None}

    def update_line(self, step: int) -> CodeLine:
        """That of a step's own update, or else of one that is made in the same way."""
        ended = self._recording.steps["terminated"]
        for trace in sorted(
            self.traces, key=lambda t: (ended[t.step] != ended[step], abs(t.step - step))
        ):
            if (write := self.write_in(trace)) is not None:
                return self.start_of(trace.lines[write])
        return self.step_line(step)

    def step_line(self, step: int) -> CodeLine:
        loop = self._recording.site_of(step).loop
        return self.start_of(loop[0]) if loop else CodeLine(next(iter(self._texts)), 1)

    @cached_property
    def training_loops(self) -> list[int]:
        """Those that change values or, if none does, run an update. The rest are test games."""
        recording = self._recording
        steps = recording.learned["step"]
        if not len(steps):
            steps = np.array([t.step for t in self.traces if self.write_in(t) is not None], int)
        return sorted(set(recording.loops[steps].tolist()))

    @cached_property
    def training_traces(self) -> list[LineTrace]:
        return [t for t in self.traces if self._recording.loops[t.step] in self.training_loops]

    # Settings

    def settings(self, which: str) -> dict[str, dict[int, float]]:
        """The variables that are named as α, γ or ε, each with its value at the traced steps."""
        found: dict[str, dict[int, float]] = {}
        for step, numbers in self._numbers:
            for name, value in numbers.items():
                if is_setting(which, name) and 0 <= value <= 1:
                    found.setdefault(name, {})[step] = value
        return found

    def values_of(self, which: str) -> list[float]:
        """The first value of each of those."""
        return list(dict.fromkeys(v[min(v)] for v in self.settings(which).values()))

    @cached_property
    def _numbers(self) -> list[tuple[int, dict[str, float]]]:
        """Those at the update come first."""
        found = []
        for trace in self.training_traces:
            merged: dict[str, float] = {}
            for place in dict.fromkeys([trace.lines[self.write_in(trace) or 0], *trace.lines]):
                merged |= {n: v for n, v in trace.numbers.get(place, {}).items() if n not in merged}
            found.append((trace.step, merged))
        return found


@lru_cache(4096)
def is_setting(which: str, name: str) -> bool:
    word = last_word(name)
    return bool(SETTING_NAMES[which].search(word)) and not NOT_THE_SETTING.search(word)


def last_word(name: str) -> str:
    """Of `self.alpha` or `config['alpha']`."""
    return name.rpartition(".")[2].rpartition("[")[2].strip("']")


def looks_like_a_table(name: str, recording: Recording) -> bool:
    """It may have another name in the function that it is handed to."""
    return last_word(name) in {last_word(table.name) for table in recording.tables}


def root_of(cell: ast.expr) -> ast.expr:
    """The `q` of `q[state][action]`."""
    return root_of(cell.value) if isinstance(cell, ast.Subscript) else cell


def called(call: ast.Call) -> str:
    """The `argmax` of `np.argmax(row)`."""
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def last_line(statement: ast.stmt) -> int:
    """Of a block, that of its head."""
    if body := getattr(statement, "body", None):
        head = getattr(statement, "test", None) or getattr(statement, "iter", None)
        return max(statement.lineno, head.end_lineno if head else body[0].lineno - 1)
    return statement.end_lineno or statement.lineno


def quote(text: str, line: int) -> str:
    statement = statement_at(text, line)
    first, last = (statement.lineno, last_line(statement)) if statement else (line, line)
    return "\n".join(text.split("\n")[first - 1 : last]).strip()


def statement_at(text: str, line: int) -> ast.stmt | None:
    return _statements(text).get(line)


@lru_cache(maxsize=64)
def _statements(text: str) -> dict[int, ast.stmt]:
    """For each line, the innermost statement that it is part of."""
    found: dict[int, ast.stmt] = {}
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.stmt):
                for line in range(node.lineno, (node.end_lineno or node.lineno) + 1):
                    # On `if done: break`, it is the test that counts.
                    if line not in found or found[line].lineno < line:
                        found[line] = node
    return found
