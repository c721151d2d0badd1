"""The learning loop. Every step that is shown or trained on is taken by `advance`.

The rules and the loop share this file because Numba's cache notices edits to this file only.
Indices are unsigned (`uint64`) to spare the loop Python's rule for negative ones.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numba import int64, uint64

from lakegame.compiling import compiled, inlined
from lakegame.learning.arrays import SIDES, TRAIL_LENGTH, Logbook, Memory, Records, Terrain

Record = Any  # One row of a record array: its fields are listed in arrays.py.


# The rule


@inlined
def q_learning_target(reward: float, gamma: float, best_next: float, terminated: bool) -> float:
    """What the step says Q(s, a) should be (Sutton and Barto, equation 6.8)."""
    # Running out of time is not the end of the world, so only termination drops the future.
    return reward if terminated else reward + gamma * best_next


@inlined
def move_towards(value: float, target: float, alpha: float) -> float:
    """Correct a share alpha of the error."""
    return value + alpha * (target - value)


# The loop


@cache
def loop_for(actions: int) -> Callable[..., bool]:
    """The loop for worlds with so many actions; knowing that lets the compiler unroll it."""

    @compiled
    def advance(
        terrain: Terrain, plans: Records, memory: Memory, logbook: Logbook, orders: Records
    ) -> bool:
        """Take at least one step, go on as ordered, and say whether an awaited event came."""
        plan, clock, order, q = plans[0], memory.clock[0], orders[0], memory.q
        gamma, key, max_steps = plan["gamma"], plan["key"], plan["max_steps"]
        steer, last_step = order["steer"], order["last_step"]
        step, state = clock["steps"], uint64(clock["state"])
        episode_steps, episode_return = clock["episode_steps"], clock["episode_return"]
        alpha, epsilon = schedules_at(plan, clock["episodes"])

        awaiting = order["until_state"] >= 0 or order["until_reward"]
        awaiting |= order["until_value"] or order["until_policy"]
        done = met = False
        while not done:
            step += 1

            # Choose: mostly the best known action, and with chance epsilon any action.
            roll, pick = two_rolls(key, 2 * step)
            explored = roll < epsilon * SIDES
            best_actions = memory.best_actions[state]
            if steer >= 0:
                action = uint64(steer)
            elif explored:
                action = uint64(one_of(actions, pick))
            else:
                action = uint64(greedy_action(best_actions, pick, plan["random_ties"]))

            # Move: the world decides what comes of it.
            outcome = uint64(draw_outcome(terrain, state, action, key, step))
            result = terrain.outcomes[state, action, outcome]
            next_state, reward = uint64(result["next_state"]), result["reward"]
            terminated = result["terminated"]

            # Learn.
            old, future = q[state, action], memory.best_value[next_state]
            target = q_learning_target(reward, gamma, future, terminated)
            new = move_towards(old, target, alpha)
            if new != old:
                q[state, action] = new
                memory.changed_at[state, action] = step
                note_best(memory, state, actions)

            # The rest is book-keeping.
            memory.tries[state, action] += 1
            memory.trail[uint64(step) % uint64(TRAIL_LENGTH)] = state
            episode_steps += 1
            episode_return += reward
            ended = terminated or episode_steps == max_steps
            rewarded = reward > 0 or result["won"]
            if rewarded:
                note_firsts(clock, step, result["won"])
            if awaiting:
                met = (
                    (order["until_reward"] and rewarded)
                    or (order["until_value"] and new != old)
                    or (order["until_policy"] and memory.best_actions[state] != best_actions)
                    or order["until_state"] == int64(next_state)
                )
            done = met or step >= last_step
            done |= ended and clock["episodes"] + 1 >= order["last_episode"]
            if done:
                last = memory.last[0]
                last["state"], last["action"], last["outcome"] = state, action, outcome
                last["roll"], last["epsilon"] = roll / SIDES, epsilon
                last["steered"], last["explored"] = steer >= 0, explored and steer < 0
                last["best_actions"], last["alpha"], last["gamma"] = best_actions, alpha, gamma
                last["old"], last["future"], last["target"], last["new"] = old, future, target, new
                last["truncated"], last["episode"] = ended and not terminated, clock["episodes"] + 1
                last["episode_steps"], last["episode_return"] = episode_steps, episode_return

            state = next_state
            if ended:
                clock["episodes"] += 1
                clock["wins"] += result["won"]
                clock["total_return"] += episode_return
                if clock["episodes"] == order["next_point"]:
                    add_point(logbook, memory, step)
                    order["next_point"] += logbook.stride
                state = uint64(draw_start(terrain, key, step))
                episode_steps, episode_return = 0, 0.0
                alpha, epsilon = schedules_at(plan, clock["episodes"])

        clock["steps"], clock["state"] = step, state
        clock["episode_steps"], clock["episode_return"] = episode_steps, episode_return
        return met

    return advance


@compiled
def begin(terrain: Terrain, plans: Records, memory: Memory) -> None:
    """Place the agent for its first episode."""
    memory.clock[0]["state"] = draw_start(terrain, plans[0]["key"], 0)


@compiled
def rates(plans: Records, episode: int) -> tuple[float, float]:
    """Alpha and epsilon, for callers outside the loop."""
    return schedules_at(plans[0], episode)


@inlined
def schedules_at(plan: Record, episode: int) -> tuple[float, float]:
    """Alpha and epsilon after so many episodes."""
    alpha, epsilon = plan["alpha_end"], plan["epsilon_end"]
    if episode < plan["alpha_episodes"]:
        alpha = plan["alpha_start"] * np.exp(plan["alpha_slope"] * episode)
    if episode < plan["epsilon_episodes"]:
        epsilon = plan["epsilon_start"] + plan["epsilon_slope"] * episode
    return alpha, epsilon


# Sets of actions are the bits of a byte. These tables give each set's size and members.
_MEMBERS = [[action for action in range(8) if bits >> action & 1] for bits in range(256)]
SET_SIZE = np.array([len(members) for members in _MEMBERS], np.uint8)
SET_MEMBERS = np.array([members + [0] * (8 - len(members)) for members in _MEMBERS], np.uint8)


@inlined
def greedy_action(best_actions: int, pick: int, random_ties: bool) -> np.uint8:
    tied = best_actions & (best_actions - 1)
    which = one_of(SET_SIZE[best_actions], pick) if tied and random_ties else 0
    action: np.uint8 = SET_MEMBERS[best_actions, uint64(which)]
    return action


@inlined
def note_best(memory: Memory, state: int, actions: int) -> None:
    best, best_actions = -np.inf, 0
    for action in range(actions):
        value = memory.q[state, uint64(action)]
        best = value if value > best else best
    for action in range(actions):
        best_actions |= (memory.q[state, uint64(action)] == best) << action
    memory.best_value[state], memory.best_actions[state] = best, best_actions


@inlined
def note_firsts(clock: Record, step: int, won: bool) -> None:
    if not clock["first_reward_step"]:
        clock["first_reward_step"], clock["first_reward_episode"] = step, clock["episodes"]
    if won and not clock["first_win_step"]:
        clock["first_win_step"], clock["first_win_episode"] = step, clock["episodes"]


@inlined
def add_point(logbook: Logbook, memory: Memory, step: int) -> None:
    clock = memory.clock[0]
    index = clock["episodes"] // logbook.stride
    point = logbook.points[index]
    point["steps"], point["episodes"] = step, clock["episodes"]
    point["wins"], point["total_return"] = clock["wins"], clock["total_return"]
    for state in range(len(memory.best_actions)):
        logbook.policies[index, state] = SET_MEMBERS[memory.best_actions[state], 0]


# The dice


@inlined
def two_rolls(key: int, count: int) -> tuple[int, int]:
    """The count-th number of a SplitMix64 stream, as two rolls.

    A step's luck depends on its number alone, so steering or pausing never shifts the stream.
    """
    bits = key + uint64(count) * uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)
    bits ^= bits >> uint64(31)
    return int64(bits >> uint64(32)), int64(bits & uint64(SIDES - 1))


@inlined
def one_of(count: int, roll: int) -> int:
    return (roll * count) >> 32


@inlined
def draw_outcome(terrain: Terrain, state: int, action: int, key: int, step: int) -> int:
    outcome, outcomes = 0, terrain.outcomes.shape[2]
    if outcomes > 1:
        roll = two_rolls(key, 2 * step + 1)[0]
        for k in range(outcomes - 1):
            outcome += roll >= terrain.outcome_bounds[state, action, uint64(k)]
    return outcome


@inlined
def draw_start(terrain: Terrain, key: int, step: int) -> np.uint32:
    roll = two_rolls(key, 2 * step + 1)[1]
    # Starts are nearly always equally likely, and then this first guess is right.
    index = one_of(len(terrain.starts), roll)
    while roll >= terrain.start_bounds[index]:
        index += 1
    while index > 0 and roll < terrain.start_bounds[index - 1]:
        index -= 1
    start: np.uint32 = terrain.starts[index]
    return start
