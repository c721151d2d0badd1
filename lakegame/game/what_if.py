"""What if: the whole run trained again from the same seed, whenever a slider moves."""

from lakegame.game.desk import Desk
from lakegame.game.sliders import Sliders, slip_of, with_slip
from lakegame.game.visit import Visit
from lakegame.training.curve import Curve
from lakegame.training.settings import settings_with
from lakegame.worlds.world import World


class WhatIf:
    """Works on a desk of its own, so the run that it was switched on from stays untouched."""

    def __init__(self, origin: Desk) -> None:
        self._settings = origin.run.settings
        self.sliders = Sliders(self._values, self._move)
        self.sliders.held = "alpha"
        self.before: tuple[Desk, Curve] | None = None
        """The curve before any slider moved, with the desk that can score it."""
        self._train(origin.world, origin)
        self._first = self.visit.desk

    def _values(self) -> dict[str, float]:
        world, values = self.visit.desk.world, self._first_rates
        return values if world.edited else values | {"slip": slip_of(world.rules)}

    def _move(self, name: str, value: float) -> None:
        desk, settings = self.visit.desk, self._settings
        world = desk.world
        if name == "slip":
            world = World(world.name, with_slip(world.rules, value))
        else:
            self._settings = settings_with(settings, {name: value})
        if (world, self._settings) != (desk.world, settings):
            self.before = (self._first, self._first.run.curve)
            self._train(world, desk)

    def _train(self, world: World, like: Desk) -> None:
        desk = like.beside(world)
        desk.start(self._settings.as_options())
        self._first_rates = desk.run.rates
        self.visit = Visit(desk, self.sliders)
        self.visit.train.finish()
