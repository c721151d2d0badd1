"""A script's own lines and names, for saying where a bug is and how to mend it."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from lakegame.analysis.check.mistakes import USUAL_NAMES, Mistake, likeliest_first
from lakegame.analysis.check.recording import CodeLine, Recording, Trace

SETTING_NAMES = {
    "alpha": re.compile(r"alpha|^lr$|learn\w*rate|^l?_?rate$|step_?size|^eta$|α", re.IGNORECASE),
    "gamma": re.compile(r"gamma|discount|^y$|γ", re.IGNORECASE),
    "epsilon": re.compile(r"^eps($|_|i)|epsilon|explor|^e$|ε", re.IGNORECASE),
}
ROLL = r"random\(|rand\(|uniform\(|random_sample\(|ranf\("
NOT_THE_SETTING = re.compile(r"min|max|decay|final|end|start|init|episod|tradeoff|thresh", re.I)


class Bug(NamedTuple):
    kind: str
    place: CodeLine
    cause: str
    evidence: str
    fix: str
    step: int
    """The index of the first step that shows it."""


class Source:
    def __init__(self, recording: Recording, texts: Mapping[str, str]) -> None:
        self._recording, self._texts, self.traces = recording, texts, recording.traces

    @cached_property
    def ran(self) -> dict[CodeLine, ast.stmt]:
        """The statements that were seen to run, by their first line."""
        places = {place for trace in self.traces for place in trace.lines}
        found = ((place.file, self.statement(place)) for place in sorted(places))
        return {CodeLine(file, node.lineno): node for file, node in found if node}

    def statement(self, place: CodeLine) -> ast.stmt | None:
        return _statements(self._texts.get(place.file, "")).get(place.line)

    def start_of(self, place: CodeLine) -> CodeLine:
        node = self.statement(place)
        return CodeLine(place.file, node.lineno) if node else place

    def code(self, place: CodeLine) -> str:
        """Without comments, and of a block only its head."""
        node = self.statement(place)
        if node is None:
            return ""
        return ast.unparse(node).partition(":\n")[0] if hasattr(node, "body") else ast.unparse(node)

    def running(self, pattern: str) -> Iterator[CodeLine]:
        return (place for place in self.ran if re.search(pattern, self.code(place)))

    def made_at(self, name: str) -> CodeLine | None:
        """The first line that gives a variable a value."""
        pattern = re.compile(rf"^\s*[\w.]*\b{re.escape(name.rpartition('.')[2])}\s*=[^=]")
        for file, text in self._texts.items():
            for number, line in enumerate(text.splitlines(), 1):
                if pattern.match(line):
                    return CodeLine(file, number)
        return None

    def assignments(self, which: str) -> Iterator[CodeLine]:
        """The lines that were seen to change α or ε."""
        for place, node in self.ran.items():
            targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
            if isinstance(node, ast.Assign | ast.AugAssign) and is_setting(
                which, ast.unparse(targets[0])
            ):
                yield place

    def mentions(self, word: str) -> bool:
        return any(word in text for text in self._texts.values())

    # Settings and names

    def settings(self, which: str) -> dict[str, list[float]]:
        """The variables that seem to be α, γ or ε, each with its values over time."""
        found: dict[str, list[float]] = {}
        for trace in self.traces:
            for name, value in trace.numbers.items():
                if is_setting(which, name) and 0 <= value <= 1:
                    found.setdefault(name, []).append(value)
        return found

    def values_of(self, which: str) -> list[float]:
        return list(dict.fromkeys(values[0] for values in self.settings(which).values()))

    @cached_property
    def suspects(self) -> list[Mistake]:
        """The mistakes that it might have made, the likeliest first."""
        trace = self.trace_like(0)
        lines = trace.lines[: (trace.write or 0) + 1] if trace else []
        return likeliest_first("\n".join(map(self.code, lines)), self.names["gamma"])

    def trace_like(self, step: int) -> Trace | None:
        """That of a step's own update, or else of one that is made in the same way."""
        ended = self._recording.steps["terminated"]
        writing = [trace for trace in self.traces if trace.write is not None]
        return min(
            writing,
            key=lambda trace: (ended[trace.step] != ended[step], abs(trace.step - step)),
            default=None,
        )

    def write_in(self, trace: Trace) -> int | None:
        """The line that changed the table or, where none did, that looks as if it should."""
        if trace.write is not None:
            return trace.write
        table = self._recording.table.name.rpartition(".")[2]
        pattern = rf"^[\w.]*\b{re.escape(table)}\[[^=]*(,|\]\[)[^=]*\] [-+]?= .*[*a-zA-Z]"
        return next(
            (n for n, p in enumerate(trace.lines) if re.search(pattern, self.code(p))), None
        )

    def blame(self, step: int, part: str) -> CodeLine:
        """The line with that part of the update in it: the future, the target or the sum."""
        trace = self.trace_like(step)
        if trace is None or trace.write is None:
            return self.step_line(step)
        names = {name: re.escape(text) for name, text in self.names.items()}
        next_value = rf"\[\(?({names['next_state']})\b"
        patterns = {
            "future": [r"(max|min|sum)\(", next_value, rf"\b{names['gamma']}\b"],
            "target": [
                rf"\b{names['gamma']}\b",
                rf"[-+] {names['reward']}\b|\b{names['reward']} [-+]",
            ],
            "sum": [rf"\b{names['alpha']}\b"],
        }.get(part, [])
        lines = trace.lines[1 : trace.write + 1][::-1]
        for pattern in patterns:
            for place in lines:
                if re.search(pattern, self.code(place)) and not self._only_calls(place, lines):
                    return self.start_of(place)
        return self.start_of(trace.lines[trace.write])

    def _only_calls(self, place: CodeLine, lines: list[CodeLine]) -> bool:
        """Whether it just hands its numbers to a function of the script's own."""
        value = getattr(self.statement(place), "value", None)
        return (
            isinstance(value, ast.Call)
            and lines.count(place) > 1
            and "max" not in ast.unparse(value.func)
        )

    def step_line(self, step: int) -> CodeLine:
        trace = min(self.traces, key=lambda trace: abs(trace.step - step), default=None)
        return (
            self.start_of(trace.calls[0])
            if trace and trace.calls
            else CodeLine(next(iter(self._texts)), 1)
        )

    @cached_property
    def names(self) -> dict[str, str]:
        """What the script calls the things in an update."""
        names = USUAL_NAMES | {"q": self._recording.table.name}
        traces = [trace for trace in self.traces if trace.numbers]
        traces = [trace for trace in traces if trace.write is not None] or traces
        if not traces:
            return names
        first, write = traces[0], self.write_in(traces[0])
        used = " ".join(self.code(place) for place in first.lines[: (write or 0) + 1][::-1])
        steps = self._recording.steps[[trace.step for trace in traces]]
        for role in ("state", "action", "reward", "next_state"):
            hits = {
                name: sum(
                    t.numbers.get(name) == value
                    for t, value in zip(traces, steps[role], strict=True)
                )
                for name in re.findall(r"[^\W\d][\w.]*", used)
            }
            best = max(hits, key=hits.__getitem__, default="")
            if best and hits[best] > 0.7 * len(traces):
                names[role] = best
        for which in ("alpha", "gamma"):
            known = list(self.settings(which))
            spelled = [
                name for name in re.findall(r"[^\W\d][\w.]*", used) if is_setting(which, name)
            ]
            names[which] = next(iter(spelled + known), which)
        written = self.code(first.lines[write]) if write is not None else ""
        form = "{q}[{state}, {action}]"
        if target := re.match(r"([\w.]+)\[[^=]*?(\]\[)?[^=\[]*\] [-+]?=", written):
            names["q"] = target[1]
            form = "{q}[{state}][{action}]" if target[2] else form
        return names | {
            "cell": form.format(**names),
            "next_row": "{q}[{next_state}]".format(**names),
        }


def is_setting(which: str, name: str) -> bool:
    word = name.rpartition(".")[2]
    return bool(SETTING_NAMES[which].search(word)) and not NOT_THE_SETTING.search(word)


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
