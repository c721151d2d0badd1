"""What if: the whole run trained again from the same seed, whenever a slider moves."""

from collections.abc import Callable

from lakegame.app.mode import Mode
from lakegame.app.screens.train.state import Training, WhatIfRun
from lakegame.app.sliders import SLIDERS, Sliders, slip_of, with_slip
from lakegame.app.workspace import Workspace
from lakegame.training.history import STEER
from lakegame.training.run import Run
from lakegame.training.settings import Settings
from lakegame.worlds.world import World


class WhatIf:
    """Each trial has a workspace of its own, so no run is ever changed or lost by it."""

    def __init__(self, show: Callable[[Mode, Workspace], object]) -> None:
        """`show` puts each later trial in the place of the one before."""
        self._show = show
        self._sliders = Sliders(lambda: self._values, self._move)
        self._sliders.held = "alpha"
        self._values: dict[str, float] = {}

    def begin(self, origin: Workspace) -> tuple[Training, Workspace]:
        origin.board.leave()
        self._differs = _difference(origin.run)
        self._first: Workspace | None = None
        training = self._train(origin, origin.world, origin.run.settings)
        self._first = training.workspace
        return training, training.workspace

    def _move(self, name: str, value: float) -> None:
        latest = self._latest
        world, settings = latest.world, latest.run.first_settings
        if name == "slip":
            world = World(world.name, with_slip(world.rules, value))
        else:
            settings = settings.changed(**{name: value})
        training = self._train(latest, world, settings)
        self._show(training, training.workspace)

    def _train(self, like: Workspace, world: World, settings: Settings) -> Training:
        workspace = self._latest = like.beside(world, settings.as_options(), like.table)
        workspace.prepare()
        self._values = workspace.run.rates
        if not world.edited:
            self._values["slip"] = slip_of(world.rules)
        training = workspace.mode(Training)
        training.what_if = WhatIfRun(self._sliders, self._first, self._differs)
        training.finish()
        return training


def _difference(run: Run) -> str:
    done = [each.what for each in run.interventions if each.step <= run.steps]
    moved = [SLIDERS[name].symbol for name in dict.fromkeys(done) if name != STEER]
    notes = (
        [f"Your {' and '.join(moved)} from mid-run now applies from episode 1."] if moved else []
    )
    if STEER in done:
        notes.append("Your steering is left out.")
    return " ".join(notes)
