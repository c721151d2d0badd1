"""A script's run as a subject for experiments: its settings, as they were measured."""

import numpy as np

from lakegame.analysis.check.judging.inference import FEWEST_UPDATES
from lakegame.analysis.check.judging.judge import JudgedRun
from lakegame.analysis.check.judging.training_steps import TrainingSteps
from lakegame.analysis.check.judging.update_bugs import OWN_ENDING
from lakegame.analysis.doctor.subject import Adjustment, Subject, Trained
from lakegame.worlds.world import World

STEADY = 0.1
"""Measured values of ε that are this close are taken for one."""
REPEATABLE = ("q-learning", "sarsa", "expected-sarsa", "double-q", "monte-carlo", "sarsa-lambda")


def subject_of(run: JudgedRun, world: World) -> Subject:
    """It has no options where our learners cannot repeat what the script does."""
    training, first = run.training, run.recording.q_after(0)
    trained = _trained(training, world) if training.episodes else None
    options = _rates(run) if trained and not training.plays_with_mask else None
    epsilons = _epsilons(training) if options is not None else []
    if options is None or (run.rule and not epsilons):
        return Subject(world, run.played_q, trained=trained, variables={})
    ties = "first" if training.choices.ties_go_first else "random"
    options |= {"episodes": training.episodes, "ties": ties}
    if epsilons:
        options["epsilon"] = epsilons[0].value
    is_flat = np.ptp(first[world.playable]) == 0
    options["initial_q"] = float(first[world.playable][0, 0]) if is_flat else 0.0
    return Subject(
        world,
        run.q,
        options,
        epsilons[1:],
        None if is_flat else first,
        _own_step_limit(training),
        trained,
        variables=_variables(run),
    )


def _rates(run: JudgedRun) -> dict[str, object] | None:
    rule = run.rule
    if not rule and len(run.recording.learned) < FEWEST_UPDATES:  # Only its variables tell.
        values = {name: run.source.values_of(name) for name in ("alpha", "gamma")}
        return {name: found[0] for name, found in values.items() if found}
    if not rule or rule.algorithm not in REPEATABLE or rule.masked or rule.shaped:
        return None
    alpha, gamma, last_alpha = rule.rates
    if gamma is None or OWN_ENDING in run.notes:
        return None
    rates = {"algorithm": rule.algorithm, "gamma": round(gamma, 6)}
    rates["alpha"] = (round(alpha, 6), round(last_alpha or alpha, 6))
    return rates | ({"trace_decay": rule.trace_decay} if rule.trace_decay else {})


def _trained(training: TrainingSteps, world: World) -> Trained:
    steps = training.recording.steps[training.steps]
    at, tries = (steps["state"], steps["action"]), np.zeros((world.states, world.actions), np.int64)
    np.add.at(tries, at, 1)
    won = world.wins[at] & (world.model.next_state[at] == steps["next_state"][:, None])
    return Trained(len(steps), training.episodes, int(won.any(axis=1).sum()), tries)


def _epsilons(training: TrainingSteps) -> list[Adjustment]:
    """Where all values stay tied and ties are random, its choices do not show ε. A variable may."""
    found = training.epsilons
    if found and max(found.values()) - min(found.values()) <= STEADY:
        found = {0: training.choices.epsilon() or 0.0}
    for history in [] if found else list(training.source.settings("epsilon").values())[:1]:
        episodes = np.searchsorted(training.starts, list(history), "right") - 1
        found = dict(zip(episodes.tolist(), history.values(), strict=True))
        found = found if len(set(found.values())) > 1 else {0: history[min(history)]}
    return [Adjustment(episode, "epsilon", round(value, 2)) for episode, value in found.items()]


def _own_step_limit(training: TrainingSteps) -> int | None:
    """As in `for step in range(99)`."""
    recording = training.recording
    ends = np.intersect1d(recording.ends, training.steps)
    cut = (ends + 1 - recording.start_of(ends))[recording.is_cut(ends)]
    limit = recording.max_steps
    return int(cut.max()) if len(cut) and (not limit or cut.max() < limit) else None


def _variables(run: JudgedRun) -> dict[str, str]:
    """The names to use in advice: those nearest to its update."""
    source, episodes = run.source, run.training.episodes
    found = {name: list(source.settings(name)) for name in ("alpha", "gamma", "epsilon")}
    seen = [numbers for trace in source.training_traces[:1] for numbers in trace.numbers.values()]
    for setting, wanted in (("episodes", episodes), ("alpha", run.alpha), ("gamma", run.gamma)):
        holders = {name for numbers in seen for name, value in numbers.items() if value == wanted}
        if not found.get(setting) and len(holders) == 1:
            found[setting] = list(holders)
    return {setting: names[0] for setting, names in found.items() if names}
