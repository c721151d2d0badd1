"""The way that a policy most likely wins."""

import heapq
import math

from lakegame.worlds.model import Ints
from lakegame.worlds.world import World


def likeliest_route(world: World, policy: Ints, start: int) -> list[int]:
    """Its states, from the start to the win; empty if the policy cannot win from there."""
    came_from: dict[int, int] = {}
    frontier = [(0.0, False, start, start)]
    while frontier:
        surprise, won, state, before = heapq.heappop(frontier)
        if won:
            route = [state, before]
            while route[-1] != start:
                route.append(came_from[route[-1]])
            return route[::-1]
        if state not in came_from:
            came_from[state] = before
            for move in world.moves(state, int(policy[state])):
                if move.chance and (move.won or not move.terminated):
                    further = surprise - math.log(move.chance)
                    heapq.heappush(frontier, (further, move.won, move.next_state, state))
    return []


def shown_start(world: World) -> int:
    """The start that a board is shown for. On Taxi, a fare from across the town."""
    starts = world.model.starts.nonzero()[0]
    return int(starts[len(starts) // 6])
