"""Words for what was seen of a user's script."""

from collections.abc import Callable
from pathlib import PurePath

from lakegame.analysis.check.judging.inference import Rule
from lakegame.analysis.check.parts import CELL
from lakegame.analysis.check.recording import CodeLine
from lakegame.render.text import Line, strong


def where(place: CodeLine, name_of: Callable[[str], str] = str) -> str:
    file, _, cell = place.file.partition(CELL)
    name = PurePath(name_of(file)).name
    return f"{name}, code cell {cell}, line {place.line}" if cell else f"{name}, line {place.line}"


def rule_line(rule: Rule | None) -> Line:
    if rule is None:
        return [strong("Its rule is unknown.")]
    alpha, gamma, last_alpha = rule.rates
    rates = (
        f" with α {alpha:.4g}"
        if last_alpha is None
        else f" with α from {alpha:g} to {last_alpha:g}"
    )
    return [
        strong(rule.title),
        rates,
        f", λ {rule.trace_decay:g}" if rule.trace_decay else "",
        "." if gamma is None else f" and γ {gamma:.4g}.",
    ]
