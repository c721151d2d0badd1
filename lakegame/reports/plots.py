"""Figures for slides and papers. They need matplotlib, from the `plot` extra."""

import io
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, Unpack

from lakegame.analysis.compare.comparison import Comparison
from lakegame.analysis.doctor.subject import Subject
from lakegame.base.errors import InputError
from lakegame.base.writing import write_whole
from lakegame.catalog import WorldLike
from lakegame.exact.solving import Solution
from lakegame.render.values import Values
from lakegame.storage.tables.opening import open_array
from lakegame.training.run import Run
from lakegame.worlds.options import WorldOptions
from lakegame.worlds.table import TableLike

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FIGURE_SUFFIXES = (".png", ".pdf", ".svg")
Plottable: TypeAlias = "Run | Comparison | Solution | Subject | TableLike"


def check_matplotlib() -> None:
    if not find_spec("matplotlib"):
        raise InputError('Plots need matplotlib. In the project\'s folder: pip install ".[plot]"')


def plot(
    result: Plottable, world: "WorldLike | None" = None, **options: Unpack[WorldOptions]
) -> "Figure":
    """A Matplotlib figure: the curves of a run or a comparison, or the board of a solution or a
    table. Only a table takes a world.
    """
    check_matplotlib()
    from lakegame.reports.figures import boards, curves

    if not isinstance(result, Run | Comparison | Solution | Subject):
        result = open_array(result, world, options).subject
    elif world is not None or options:
        raise InputError("Only a table takes a world. To draw a run's board, give run.q.")
    match result:
        case Comparison():
            return curves.of_comparison(result)
        case Run():
            return curves.of_run(result)
        case Solution():
            return boards.figure_of(
                result.world, Values.true(result), f"true values at γ {result.gamma:g}"
            )
    what = "a policy" if result.is_policy else "a table's best values"
    return boards.figure_of(result.world, Values.given(result.q), what, not result.is_policy)


def write_plot(path: Path, result: Plottable) -> None:
    buffer = io.BytesIO()
    plot(result).savefig(buffer, format=path.suffix.lower()[1:], dpi=200)
    write_whole(path, buffer.getvalue())
