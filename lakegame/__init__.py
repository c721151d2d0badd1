"""Q-learning on Frozen Lake and Taxi: train it, solve it exactly, and score any table."""

from importlib import import_module
from typing import TYPE_CHECKING

from lakegame.base.shown import ShownInNotebooks

__version__ = "0.2.0"

if TYPE_CHECKING:
    from lakegame.analysis.check.wrapper import WrongUpdate as WrongUpdate
    from lakegame.analysis.check.wrapper import check as check
    from lakegame.analysis.compare.comparison import compare as compare
    from lakegame.api import score as score
    from lakegame.api import solve as solve
    from lakegame.api import train as train
    from lakegame.app.show import show as show
    from lakegame.base.errors import InputError as InputError
    from lakegame.catalog import make_world as make_world
    from lakegame.notebook.magic import load_ipython_extension as load_ipython_extension
    from lakegame.reports.doctor import doctor as doctor
    from lakegame.reports.exports import save as save
    from lakegame.reports.plots import plot as plot
    from lakegame.storage.runs import load as load
    from lakegame.training.run import Run as Run

# Each name is imported on first use, so that the command starts without NumPy or Numba.
_HOMES = {
    "InputError": "base.errors",
    "Run": "training.run",
    "WrongUpdate": "analysis.check.wrapper",
    "check": "analysis.check.wrapper",
    "show": "app.show",
    "compare": "analysis.compare.comparison",
    "load": "storage.runs",
    "make_world": "catalog",
    "save": "reports.exports",
    "doctor": "reports.doctor",
    "plot": "reports.plots",
    "load_ipython_extension": "notebook.magic",
    "score": "api",
    "solve": "api",
    "train": "api",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'lakegame' has no attribute {name!r}")
    return getattr(import_module(f"lakegame.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def _draw(result: object) -> str:
    from lakegame.notebook.cards import card

    return card(result)


ShownInNotebooks.draw = _draw
