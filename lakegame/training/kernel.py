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
from lakegame.training.arrays import SIDES, TRAIL_LENGTH, Logbook, Memory, Records, Terrain

Record = Any  # One row of a record array: its fields are listed in arrays.py.


# The rules. Section numbers are from Sutton and Barto's "Reinforcement Learning".


@inlined
def td_target(reward: float, gamma: float, future: float, terminated: bool) -> float:
    """What the step says Q(s, a) should be. Learners differ only in what `future` is."""
    # Running out of time is not the end of the world, so only termination drops the future.
    return reward if terminated else reward + gamma * future


@inlined
def move_towards(value: float, target: float, alpha: float) -> float:
    """Correct a share alpha of the error."""
    return value + alpha * (target - value)


@inlined
def q_learning_future(memory: Memory, next_state: int) -> float:
    """The best value there, whatever the agent will really do (6.5)."""
    best: float = memory.best_value[next_state]
    return best


@inlined
def sarsa_future(memory: Memory, next_state: int, next_action: int) -> float:
    """The value of the action that it really takes next, even an exploring one (6.4)."""
    value: float = memory.q[next_state, next_action]
    return value


@inlined
def expected_sarsa_future(memory: Memory, next_state: int, epsilon: float, actions: int) -> float:
    """The mean over what it might do next (6.6)."""
    total = 0.0
    for action in range(actions):
        total += memory.q[next_state, uint64(action)]
    return (1 - epsilon) * q_learning_future(memory, next_state) + epsilon * (1 / actions) * total


@inlined
def double_q_future(memory: Memory, next_state: int, table: int, actions: int) -> tuple[float, int]:
    """One table picks the best action, and the other says what that is worth (6.7)."""
    pair, pick = memory.pair, 0
    for action in range(1, actions):
        if pair[table, next_state, uint64(action)] > pair[table, next_state, uint64(pick)]:
            pick = action
    return pair[uint64(1) - table, next_state, uint64(pick)], pick


# The loop


@cache
def loop_for(algorithm: str, actions: int) -> Callable[..., bool]:
    """The loop for one learner and so many actions. The compiler drops the other learners."""
    sarsa = algorithm == "sarsa"
    expected_sarsa = algorithm == "expected-sarsa"
    double_q = algorithm == "double-q"

    @compiled
    def advance(
        terrain: Terrain, plans: Records, memory: Memory, logbook: Logbook, orders: Records
    ) -> bool:
        """Take at least one step, go on as ordered, and say whether an awaited event came."""
        plan, clock, order, q = plans[0], memory.clock[0], orders[0], memory.q
        gamma, key, random_ties = plan["gamma"], plan["key"], plan["random_ties"]
        step, state, earned = clock["steps"], uint64(clock["state"]), clock["episode_return"]
        began = step - clock["episode_steps"]
        alpha, epsilon = schedules_at(plan, clock["episodes"])
        look_up_at = next_look(plan, order, began)
        steer, done, met = order["steer"], False, False

        while not done:
            step += 1

            # Choose: mostly the best known action, and with chance epsilon any action.
            if sarsa and clock["promised"]:  # Its last update counted on this action.
                best_actions, used_epsilon = clock["promised_best"], clock["promised_epsilon"]
                action = uint64(clock["promised_action"])
            else:
                best_actions, used_epsilon = memory.best_actions[state], epsilon
                action = choose(best_actions, epsilon, random_ties, actions, key, step)
            if steer >= 0:
                action = uint64(steer)

            # Move: the world decides what comes of it.
            choice = state * uint64(actions) + action
            outcome = uint64(draw_outcome(terrain, choice, key, step))
            result = terrain.outcomes[outcome, choice]
            next_state, reward = uint64(result["next_state"]), result["reward"]

            # Learn.
            old, table, next_action = q[state, action], uint64(0), 0
            if sarsa:
                next_best = memory.best_actions[next_state]
                next_action = int64(choose(next_best, epsilon, random_ties, actions, key, step + 1))
                clock["promised"], clock["promised_action"] = True, next_action
                clock["promised_best"], clock["promised_epsilon"] = next_best, epsilon
                future = sarsa_future(memory, next_state, uint64(next_action))
            elif expected_sarsa:
                future = expected_sarsa_future(memory, next_state, epsilon, actions)
            elif double_q:
                table = uint64(two_rolls(key, 2 * step + 1)[1] & 1)
                old = memory.pair[table, state, action]
                future, next_action = double_q_future(memory, next_state, table, actions)
            else:
                future = q_learning_future(memory, next_state)
            target = td_target(reward, gamma, future, result["terminated"])
            new = move_towards(old, target, alpha)

            leaders = memory.best_actions[state]
            if new != old:
                q[state, action] = new
                if double_q:  # It acts on the mean of its two tables.
                    memory.pair[table, state, action] = new
                    q[state, action] = (new + memory.pair[uint64(1) - table, state, action]) / 2
                memory.changed_at[state, action] = step
                if leaders >> action & 1 or q[state, action] >= memory.best_value[state]:
                    note_best(memory, state, actions)

            # The rest is book-keeping, which most steps skip most of.
            memory.tries[state, action] += 1
            memory.trail[uint64(step) % uint64(TRAIL_LENGTH)] = state
            earned += reward
            if result["notable"] or step >= look_up_at:
                ended = result["terminated"] or step - began == plan["max_steps"]
                rewarded = reward > 0 or result["won"]
                if rewarded:
                    note_firsts(clock, step, result["won"])
                met = (
                    (order["until_reward"] and rewarded)
                    or (order["until_value"] and new != old)
                    or (order["until_policy"] and memory.best_actions[state] != leaders)
                    or order["until_state"] == int64(next_state)
                )
                done = met or step >= order["last_step"]
                done |= ended and clock["episodes"] + 1 >= order["last_episode"]
                if done:
                    last = memory.last[0]
                    last["state"], last["action"], last["outcome"] = state, action, outcome
                    last["roll"], last["epsilon"] = (
                        two_rolls(key, 2 * step)[0] / SIDES,
                        used_epsilon,
                    )
                    last["steered"], last["best_actions"] = steer >= 0, best_actions
                    last["alpha"], last["gamma"], last["table"] = alpha, gamma, table
                    last["old"], last["future"], last["next_action"] = old, future, next_action
                    last["target"], last["new"] = target, new
                    last["truncated"] = ended and not result["terminated"]
                    last["episode"] = clock["episodes"] + 1
                    last["episode_steps"], last["episode_return"] = step - began, earned
                if ended:
                    end_episode(logbook, memory, order, step, result["won"], earned)
                    next_state, began, earned = uint64(draw_start(terrain, key, step)), step, 0.0
                    alpha, epsilon = schedules_at(plan, clock["episodes"])
                    look_up_at = next_look(plan, order, began)
            state = next_state

        clock["steps"], clock["state"] = step, state
        clock["episode_steps"], clock["episode_return"] = step - began, earned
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


# A set of actions is the bits of a byte. This table gives a set's member for each of 60 equally
# likely picks, a number that any set of up to six shares out evenly.
PICKS = 60
_MEMBERS = [[action for action in range(6) if bits >> action & 1] or [0] for bits in range(256)]
MEMBER = np.array([[each[n % len(each)] for n in range(64)] for each in _MEMBERS], np.uint8)


@inlined
def choose(
    best_actions: int, epsilon: float, random_ties: bool, actions: int, key: int, step: int
) -> int:
    """Epsilon-greedy, with a step's dice."""
    roll, pick = two_rolls(key, 2 * step)
    if roll < int64(np.ceil(epsilon * SIDES)):
        action: int = uint64(one_of(actions, pick))
    else:
        action = uint64(MEMBER[best_actions, uint64(one_of(PICKS * random_ties, pick))])
    return action


@inlined
def next_look(plan: Record, order: Record, began: int) -> int:
    """The next step that needs the loop's book-keeping, unless a notable outcome comes first."""
    if order["until_state"] >= 0 or order["until_value"] or order["until_policy"]:
        return 0
    time_out: int = began + plan["max_steps"] if plan["max_steps"] else order["last_step"]
    return min(time_out, int64(order["last_step"]))


@inlined
def note_best(memory: Memory, state: int, actions: int) -> None:
    best, best_actions = -np.inf, 0
    for action in range(actions):
        value = memory.q[state, uint64(action)]
        best = value if value > best else best
    for action in range(actions):
        best_actions |= (memory.q[state, uint64(action)] >= best) << action
    memory.best_value[state], memory.best_actions[state] = best, best_actions


@inlined
def note_firsts(clock: Record, step: int, won: bool) -> None:
    if not clock["first_reward_step"]:
        clock["first_reward_step"], clock["first_reward_episode"] = step, clock["episodes"]
    if won and not clock["first_win_step"]:
        clock["first_win_step"], clock["first_win_episode"] = step, clock["episodes"]


@inlined
def end_episode(
    logbook: Logbook, memory: Memory, order: Record, step: int, won: bool, earned: float
) -> None:
    clock = memory.clock[0]
    clock["episodes"] += 1
    clock["wins"] += won
    clock["total_return"] += earned
    clock["promised"] = False
    if clock["episodes"] == order["next_point"]:
        order["next_point"] += logbook.stride
        index = clock["episodes"] // logbook.stride
        point = logbook.points[index]
        point["steps"], point["episodes"] = step, clock["episodes"]
        point["wins"], point["total_return"] = clock["wins"], clock["total_return"]
        for state in range(len(memory.best_actions)):
            logbook.policies[index, state] = MEMBER[memory.best_actions[state], 0]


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
def draw_outcome(terrain: Terrain, choice: int, key: int, step: int) -> int:
    bounds, outcome = terrain.outcome_bounds, 0
    if len(bounds) > 1:
        roll = two_rolls(key, 2 * step + 1)[0]
        outcome = int64(roll >= bounds[0, choice]) + int64(roll >= bounds[1, choice])
        if len(bounds) > 3:  # Only a table that someone has edited has so many outcomes.
            while roll >= bounds[outcome, choice]:
                outcome += 1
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
