"""The Python functions that take a world by any of its names."""

from typing import Unpack

import numpy as np

from lakegame.catalog import WorldLike, make_world
from lakegame.exact import solving
from lakegame.exact.scoring import Score, score_policy
from lakegame.training.defaults import settings_for
from lakegame.training.run import Run
from lakegame.training.settings import Options, read_gamma
from lakegame.worlds.options import WorldOptions
from lakegame.worlds.table import TableLike, table_for


def train(world: WorldLike = "lake", **options: Unpack[Options]) -> Run:
    """Train an agent for all its episodes."""
    run = Run(world, **options)
    run.finish()
    return run


def solve(
    world: WorldLike = "lake", gamma: float | str | None = None, **options: Unpack[WorldOptions]
) -> solving.Solution:
    """The exact optimum for a discount: by default, the one that the world trains with."""
    discount = None if gamma is None else read_gamma(gamma)
    world = make_world(world, **options)
    return solving.solve(world, settings_for(world, {}).gamma if discount is None else discount)


def score(q: TableLike, world: WorldLike = "lake", **options: Unpack[WorldOptions]) -> Score:
    """The exact score of playing `numpy.argmax(q[state])`, within the step limit."""
    world = make_world(world, **options)
    return score_policy(world, np.argmax(table_for(world, q), axis=1))
