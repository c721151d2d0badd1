"""What Planning's board shows."""

import numpy as np

from lakegame.numerals import fitted
from lakegame.render.boards.scene import Overlay, Scene
from lakegame.render.values import Values
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World


def state_values(world: World, values: Floats, state: int, policy: Floats | None = None) -> Scene:
    """One number in each cell, under the policy's arrow if one is given."""

    def label(each: int, width: int) -> str:
        return fitted(values[each], width)

    arrows = Values.blank(world) if policy is None else Values.given(policy)
    overlay = Overlay("state value", values, label, world.playable, arrows=policy is not None)
    return Scene(world, arrows, state, selected=state, numbered=True, overlay=overlay)


def action_values(world: World, q: Floats, state: int) -> Scene:
    values = Values(q, np.broadcast_to(q.any(axis=1, keepdims=True), q.shape), tie=1e-9)
    return Scene(world, values, state, selected=state, numbered=True)
