"""What if: the whole run trained again from the same seed, whenever a slider moves."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from lakegame.app.mode import Mode
from lakegame.app.sliders import SLIDERS, Sliders, slip_of, with_slip
from lakegame.app.workspace import RunWorkspace
from lakegame.training.history import STEER
from lakegame.training.run import Run
from lakegame.training.settings import Settings
from lakegame.worlds.world import World

if TYPE_CHECKING:
    from lakegame.app.navigator import Navigator
    from lakegame.app.screens.train.state import Training


class WhatIfRun(NamedTuple):
    """A run's part in a what if."""

    sliders: Sliders
    first: RunWorkspace | None
    """The trial from before any slider moved; None in that trial itself."""
    differs: str
    """How every trial differs from the run that it was switched on from, if it does."""


def switch_on(mode: Training, go: Navigator) -> None:
    go.work.check_room()
    mode.pause()
    trial = WhatIf(go.navigation.replace).begin(mode)
    go.navigation.push(trial, trial.workspace)


def switch_off(mode: Training, go: Navigator, keep: bool = False) -> None:
    """Back to the run that it was switched on from, unless this one is kept in its place."""
    *under, here = go.navigation.places
    mode.end_what_if(keep)
    if under and isinstance(under[-1].mode, type(mode)) and under[-1].page is here.page:
        go.navigation.go([*under[:-1], here] if keep else under)


class WhatIf:
    """Each trial has a workspace of its own, so no run is ever changed or lost by it."""

    def __init__(self, show: Callable[[Mode, RunWorkspace], object]) -> None:
        """`show` puts each later trial in the place of the one before."""
        self._show = show
        self._sliders = Sliders(lambda: self._values, self._move)
        self._sliders.held = "alpha"
        self._values: dict[str, float] = {}

    def begin(self, origin: Training) -> Training:
        origin.board.leave()
        self._make_mode, self._differs = type(origin), _difference(origin.run)
        self._first: RunWorkspace | None = None
        training = self._train(origin.workspace, origin.world, origin.run.settings)
        self._first = training.workspace
        return training

    def _move(self, name: str, value: float) -> None:
        latest = self._latest
        world, settings = latest.world, latest.run.first_settings
        if name == "slip":
            world = World(world.name, with_slip(world.rules, value))
        else:
            settings = settings.changed(**{name: value})
        training = self._train(latest, world, settings)
        self._show(training, training.workspace)

    def _train(self, like: RunWorkspace, world: World, settings: Settings) -> Training:
        workspace = self._latest = like.beside(world, settings.as_options(), like.table)
        workspace.prepare()
        self._values = workspace.run.rates
        if world.can_slip:
            self._values["slip"] = slip_of(world.rules)
        training = workspace.mode(self._make_mode)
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
