"""The one training loop. It chooses and moves, and then a learner's rule learns.

Like the rules it is plain Python, and `loops.py` compiles it. States and actions are unsigned,
which spares each look-up Python's check for a negative index.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from lakegame.learners.dice import SIDES, Dice, choice_rolls
from lakegame.learners.exploring import Rates, alpha_for, choose, greedy_action, softmax_chance
from lakegame.learners.rule import rule
from lakegame.learners.table import NO_ACTION, Records, Table, Transition, best_actions
from lakegame.training.plan import Plan, rates_at, with_alpha
from lakegame.training.state import TRAIL_LENGTH, Logbook, RunState
from lakegame.training.transitions import Transitions, draw_outcome, draw_start

Loop = Callable[[Transitions, Plan, RunState, Logbook, Records], bool]
Record = Any  # One row of a record array: its fields are listed in state.py.
LATEST, NEXT = range(2)


def make_loop(
    learn: Callable[..., None],
    chooses_ahead: bool,
    actions: tuple[int, ...],
    by_softmax: bool,
    version: str = "",
) -> Loop:
    """All of these are constants to the compiler, and keys to its cache; `version` is only that."""

    def advance(
        world: Transitions, plan: Plan, run: RunState, logbook: Logbook, orders: Records
    ) -> bool:
        """Take at least one step, go on as ordered, and say whether an awaited event came."""
        _ = version
        clock, order = run.clock[0], orders[0]
        key, max_steps, steer = plan.records[0]["key"], plan.records[0]["max_steps"], order["steer"]
        now, state, earned = int(clock["steps"]), clock["state"], clock["episode_return"]
        began = now - int(clock["episode_steps"])
        rates = rates_at(plan, clock["episodes"], by_softmax)
        look_up_at = next_look(max_steps, order, began)

        while True:
            now += 1
            dice, table = Dice(key, now), table_of(run, actions, now, False)

            action: Any
            # SARSA chose this action during its last update.
            if chooses_ahead and clock["has_next"]:
                action = np.uint32(clock["next_action"])
            else:
                action = np.uint32(choose(table, state, rates, dice))
            if steer >= 0:
                action = np.uint32(steer)

            choice = np.uint64(state) * np.uint64(len(actions)) + np.uint64(action)
            outcome = draw_outcome(world, choice, dice)
            result = world.outcomes[np.uint64(outcome), choice]
            next_state, reward = result["next_state"], result["reward"]
            earned += reward
            step_rates = with_alpha(rates, alpha_for(table, state, action, rates))

            # Most steps end nothing and are never looked at, and skip all book-keeping.
            eventful = result["notable"] or now >= look_up_at
            truncated = met = last = recording = False
            if eventful:
                truncated = now - began == max_steps and not result["terminated"]
                rewarded = reward > 0 or result["won"]
                if rewarded:
                    note_firsts(clock, now, result["won"])
                met = (order["until_reward"] and rewarded) or order["until_state"] == next_state
                last = met or now >= order["last_step"]
                if result["terminated"] or truncated:
                    last = last or clock["episodes"] + 1 >= order["last_episode"]
                recording = last or awaits_change(order)
                if recording:
                    note_choice(run, table, state, step_rates, dice, chooses_ahead)
                    note_move(run, action, outcome, steer >= 0, truncated, now - began, earned)

            next_action = NO_ACTION
            if chooses_ahead:
                next_action = choose_next(run, table, next_state, rates, Dice(key, now + 1))
            step = Transition(
                state,
                action,
                reward,
                next_state,
                result["terminated"],
                truncated,
                next_action,
                dice,
            )
            learn(table_of(run, actions, now, recording), step, step_rates, run.memory)
            run.tries[state, action] += 1
            run.trail[np.uint64(now) % np.uint64(TRAIL_LENGTH)] = state
            state = next_state

            if eventful:
                if recording and not met:
                    met = has_changed(run, order)
                if result["terminated"] or truncated:
                    end_episode(run, table, logbook, order, result["won"], earned)
                    state, began, earned = draw_start(world, dice), now, 0.0
                    rates = rates_at(plan, clock["episodes"], by_softmax)
                    look_up_at = next_look(max_steps, order, began)
                if last or met:
                    clock["steps"], clock["state"] = now, state
                    clock["episode_steps"], clock["episode_return"] = now - began, earned
                    return bool(met)

    return advance


@rule
def table_of(run: RunState, actions: tuple[int, ...], now: int, recording: bool) -> Table:
    return Table(
        run.q,
        actions,
        run.tries,
        run.greedy,
        run.changed_at,
        run.updates,
        run.update_count,
        now,
        recording,
    )


@rule
def choose_next(run: RunState, table: Table, state: int, rates: Rates, dice: Dice) -> int:
    """Choose the next action now, and keep how it was chosen for when it is taken."""
    clock, action = run.clock[0], choose(table, state, rates, dice)
    clock["has_next"], clock["next_action"] = True, action
    clock["next_best"], clock["next_epsilon"] = best_actions(table, state), rates.epsilon
    if rates.temperature > 0:
        clock["next_temperature"] = rates.temperature
        for each in range(len(table.actions)):
            run.chances[NEXT, each] = softmax_chance(table, state, each, rates.temperature)
    return action


@rule
def note_choice(
    run: RunState, table: Table, state: int, rates: Rates, dice: Dice, chooses_ahead: bool
) -> None:
    clock, last = run.clock[0], run.last[0]
    last["state"], last["roll"] = state, choice_rolls(dice)[0] / SIDES
    last["alpha"], last["gamma"] = rates.alpha, rates.gamma
    if chooses_ahead and clock["has_next"]:
        last["best_actions"], last["epsilon"] = clock["next_best"], clock["next_epsilon"]
        last["temperature"] = clock["next_temperature"]
        for each in range(len(table.actions)):
            run.chances[LATEST, each] = run.chances[NEXT, each]
    else:
        last["best_actions"], last["epsilon"] = best_actions(table, state), rates.epsilon
        last["temperature"] = rates.temperature
        if rates.temperature > 0:
            for each in range(len(table.actions)):
                run.chances[LATEST, each] = softmax_chance(table, state, each, rates.temperature)


@rule
def note_move(
    run: RunState,
    action: int,
    outcome: int,
    steered: bool,
    truncated: bool,
    episode_steps: int,
    earned: float,
) -> None:
    last = run.last[0]
    last["action"], last["outcome"], last["steered"] = action, outcome, steered
    last["truncated"], last["episode"] = truncated, run.clock[0]["episodes"] + 1
    last["episode_steps"], last["episode_return"] = episode_steps, earned
    run.update_count[0] = 0


@rule
def awaits_change(order: Record) -> bool:
    return bool(order["until_value"] or order["until_policy"] or order["until_rise"])


@rule
def has_changed(run: RunState, order: Record) -> bool:
    """Whether the step changed a value or a state's best actions, if that is awaited."""
    for index in range(run.update_count[0]):
        update = run.updates[index]
        if order["until_value"] and update["new"] != update["old"]:
            return True
        if order["until_rise"] and update["new"] > update["old"]:
            return True
        if order["until_policy"] and update["turned"]:
            return True
    return False


@rule
def next_look(max_steps: int, order: Record, began: int) -> int:
    """The next step that needs book-keeping, unless a notable outcome comes first."""
    if order["until_state"] >= 0 or awaits_change(order):
        return 0
    time_out = began + max_steps if max_steps else order["last_step"]
    return int(min(time_out, order["last_step"]))


@rule
def note_firsts(clock: Record, step: int, won: bool) -> None:
    if not clock["first_reward_step"]:
        clock["first_reward_step"], clock["first_reward_episode"] = step, clock["episodes"]
    if won and not clock["first_win_step"]:
        clock["first_win_step"], clock["first_win_episode"] = step, clock["episodes"]


@rule
def end_episode(
    run: RunState, table: Table, logbook: Logbook, order: Record, won: bool, earned: float
) -> None:
    clock = run.clock[0]
    clock["episodes"] += 1
    clock["wins"] += won
    clock["total_return"] += earned
    clock["has_next"] = False
    if clock["episodes"] == order["next_point"]:
        order["next_point"] += logbook.stride
        index = clock["episodes"] // logbook.stride
        point = logbook.points[index]
        point["steps"], point["episodes"] = table.now, clock["episodes"]
        point["wins"], point["total_return"] = clock["wins"], clock["total_return"]
        for state in range(len(table.q)):
            logbook.policies[index, state] = greedy_action(table, state, 0)
