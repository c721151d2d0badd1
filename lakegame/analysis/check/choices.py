"""The actions that a script took, and the branches of its code that chose them."""

import ast
import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lakegame.analysis.check.exploration import Exploration
from lakegame.analysis.check.recording import CodeLine, Recording
from lakegame.analysis.check.source import Source

MOST_JUDGED, PLENTY_OF_TIES = 60_000, 300
DRAW = r"\b(randint|randrange|integers|choice|sample)\("
GREEDY = r"max|best|greedy|exploit"


class ActionsTaken:
    """Over the steps in which it was learning, since test games are meant to be greedy."""

    def __init__(self, recording: Recording, source: Source) -> None:
        self.recording, self.source = recording, source
        changed = recording.learned["step"].astype(np.int64)
        steps = np.arange(len(recording.steps))
        self.test_steps = 0
        if len(changed):
            steps = np.arange(int(recording.start_of(changed[:1])[0]), changed[-1] + 1)
            later = recording.starts[recording.starts > changed[-1]]
            self.test_steps = len(recording.steps) - int(later[0]) if len(later) else 0
        self.learning = steps
        self.steps = steps[:: len(steps) // MOST_JUDGED + 1]
        taken = recording.steps[self.steps]
        # A loop that chooses ahead saw the table as it was a step earlier, which is near enough.
        self.rows = recording.mean_rows(taken["state"], self.steps)
        self.actions = taken["action"]

    @cached_property
    def exploration(self) -> Exploration:
        exploration = Exploration(self.recording.world.actions)
        for row, action in zip(self.rows.tolist(), self.actions.tolist(), strict=True):
            exploration.note(row, action)
        return exploration


def branches(source: Source) -> Iterator[tuple[CodeLine, ast.If | ast.IfExp]]:
    """Each `if` that ran. The statements inside a block have lines of their own."""
    for place, statement in source.ran.items():
        for node in [statement] if hasattr(statement, "body") else ast.walk(statement):
            if isinstance(node, ast.If | ast.IfExp):
                yield place, node


def branch_code(branch: ast.expr | list[ast.stmt]) -> str:
    return "\n".join(map(ast.unparse, branch if isinstance(branch, list) else [branch]))


def explores(code: str) -> bool:
    return bool(re.search(DRAW, code)) and not re.search(GREEDY, code)
