"""What if: the whole run trained again from the same seed, whenever a slider moves."""

from dataclasses import replace

from lakegame.game.desk import Desk
from lakegame.game.sliders import Sliders
from lakegame.game.visit import Visit
from lakegame.learning.arrays import Curve
from lakegame.learning.settings import with_options
from lakegame.worlds.world import World


class WhatIf:
    """Works on a desk of its own, so the run that it was switched on from stays untouched."""

    def __init__(self, origin: Desk) -> None:
        self._origin = origin
        self._settings = origin.run.settings
        self.sliders = Sliders(self._values, self._move)
        self.sliders.held = "alpha"
        self.before: tuple[Desk, Curve] | None = None
        """The curve before any slider moved, with the desk that can score it."""
        self._train(origin.world, origin)
        self._first = self.visit.desk

    def _values(self) -> dict[str, float]:
        settings, world = self._settings, self.visit.desk.world
        values = {
            "alpha": settings.alpha.start,
            "gamma": settings.gamma,
            "epsilon": settings.epsilon.start,
        }
        return (
            values if world.edited else values | {"slip": round(1 - world.rules.success_rate, 12)}
        )

    def _move(self, name: str, value: float) -> None:
        desk, settings = self.visit.desk, self._settings
        world = desk.world
        if name != "slip":
            self._settings = with_options(settings, {name: value})  # type: ignore[misc]
        elif value != self._values()[name]:
            # 1 − 2/3 is not quite Gymnasium's 1/3.
            usual = world.layout.usual_success_rate
            rate = usual if abs(1 - value - usual) < 1e-9 else round(1 - value, 12)
            world = World(world.name, replace(world.rules, success_rate=rate))
        if (world, self._settings) != (desk.world, settings):
            self.before = (self._first, self._first.run.curve)
            self._train(world, desk)

    def _train(self, world: World, like: Desk) -> None:
        desk = like.beside(world)
        desk.start(self._settings.as_options())
        self.visit = Visit(desk, self.sliders)
        self.visit.train.finish()
