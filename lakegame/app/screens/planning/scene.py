"""What Planning's board shows."""

from lakegame.render.boards.scene import Overlay, Scene
from lakegame.render.values import Values
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World


def state_values(world: World, values: Floats, state: int, policy: Floats | None = None) -> Scene:
    """One number in each cell, under the policy's arrow if one is given."""
    arrows, known = Values.blank(world), world.playable
    if policy is not None:
        arrows = Values.given(policy)
        known = (values != 0) | (policy.max(axis=1) == 1)
    overlay = Overlay("value", values, known, arrows=policy is not None)
    return Scene(world, arrows, state, selected=state, named=_named(world, state), overlay=overlay)


def action_values(world: World, q: Floats, state: int) -> Scene:
    values, named = Values(q, q != 0, tie=1e-9), _named(world, state)
    return Scene(world, values, state, selected=state, named=named, every_value=True)


def _named(world: World, state: int) -> list[int]:
    """A backup's sums speak of these."""
    moves = (move for action in range(world.actions) for move in world.moves(state, action))
    return [state, *(move.next_state for move in moves if not move.terminated)]
