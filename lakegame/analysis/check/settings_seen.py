"""A script's run as a subject for experiments: its settings, as they were measured."""

import numpy as np

from lakegame.analysis.check.choices import ActionsTaken
from lakegame.analysis.check.recording import Recording
from lakegame.analysis.check.verdict import Verdict
from lakegame.analysis.doctor.subject import Adjustment, Subject, Trained
from lakegame.worlds.model import Flags

STRETCHES, FEWEST_CHOICES = 20, 100
STEADY = 0.05
"""Measured values of ε that are this close are taken for one."""


def subject_of(verdict: Verdict) -> Subject:
    """It has no options where our learners cannot repeat what the script does."""
    recording, rule = verdict.recording, verdict.rule
    world, steps = recording.world, recording.steps
    q, first = recording.q_after(len(steps)), recording.q_after(0)
    seen = ActionsTaken(recording, verdict.source)
    episodes = int(np.searchsorted(recording.starts, seen.learning[-1], "right"))
    trained = _trained(recording, int(seen.learning[-1]) + 1, episodes)
    options: dict[str, object] = {"episodes": episodes}
    if rule and not (rule.masked or rule.shaped or rule.mistake or rule.fit.gamma is None):
        alpha, gamma, last_alpha = rule.fit
        options |= {"algorithm": rule.algorithm, "gamma": round(gamma or 0, 6)}
        options["alpha"] = (round(alpha, 6), round(last_alpha or alpha, 6))
    elif len(recording.learned):
        return Subject(world, q, trained=trained, variables={})
    else:  # With no update to measure, only its variables tell.
        options |= _named_rates(verdict)
    ties_go_first = _ties_go_first(seen)
    epsilons = _epsilons(seen, ties_go_first, episodes)
    if not epsilons:
        return Subject(world, q, trained=trained, variables={})
    options |= {"ties": "first" if ties_go_first else "random", "epsilon": epsilons[0].value}
    is_flat = np.ptp(first[world.playable]) == 0
    options["initial_q"] = float(first[world.playable][0, 0]) if is_flat else 0.0
    return Subject(
        world,
        q,
        options,
        epsilons[1:],
        None if is_flat else first,
        _own_step_limit(recording),
        trained,
        variables=_variables(verdict, episodes),
    )


def _trained(recording: Recording, count: int, episodes: int) -> Trained:
    world, steps = recording.world, recording.steps[:count]
    tries = np.zeros((world.states, world.actions), np.int64)
    np.add.at(tries, (steps["state"], steps["action"]), 1)
    at = (steps["state"], steps["action"])
    won = world.wins[at] & (world.model.next_state[at] == steps["next_state"][:, None])
    return Trained(count, episodes, int(won.any(axis=1).sum()), tries)


def _named_rates(verdict: Verdict) -> dict[str, float]:
    values = {name: verdict.source.values_of(name) for name in ("alpha", "gamma")}
    return {name: found[0] for name, found in values.items() if found}


def _best(seen: ActionsTaken) -> Flags:
    best: Flags = seen.rows == seen.rows.max(axis=1, keepdims=True)
    return best


def _ties_go_first(seen: ActionsTaken) -> bool:
    """Whether the first of tied actions is taken far more often than chance would have it."""
    best = _best(seen)
    counts = best.sum(axis=1)
    tied = (counts > 1) & best[np.arange(len(best)), seen.actions]
    chances = 1 / counts[tied]
    excess = (seen.actions == best.argmax(axis=1))[tied].sum() - chances.sum()
    return bool(excess > 4 * np.sqrt((chances * (1 - chances)).sum()))


def _epsilons(seen: ActionsTaken, ties_go_first: bool, episodes: int) -> list[Adjustment]:
    """In each stretch of episodes: how often it left the greedy action, against pure chance."""
    best = _best(seen)
    if ties_go_first:
        best = np.eye(best.shape[1], dtype=bool)[best.argmax(axis=1)]
    strayed, could_stray = ~best[np.arange(len(best)), seen.actions], 1 - best.mean(axis=1)
    episode = np.searchsorted(seen.recording.starts, seen.steps, "right") - 1
    # Short at first, where ε falls fastest.
    firsts = np.unique((np.linspace(0, 1, STRETCHES + 1)[:-1] ** 2 * episodes).astype(int))
    stretch = np.searchsorted(firsts, episode, "right") - 1
    found, strays, chances, first = [], 0.0, 0.0, 0
    for index, last in enumerate([*firsts[1:].tolist(), episodes]):
        strays += strayed[stretch == index].sum()
        chances += could_stray[stretch == index].sum()
        if chances >= FEWEST_CHOICES:
            found.append(Adjustment(first, "epsilon", min(round(float(strays / chances), 2), 1.0)))
            strays, chances, first = 0.0, 0.0, last
    values = [each.value for each in found]
    if found and max(values) - min(values) <= 2 * STEADY:
        overall = round(float(strayed.sum() / could_stray.sum()), 2)
        return [Adjustment(0, "epsilon", min(overall, 1.0))]
    return found


def _own_step_limit(recording: Recording) -> int | None:
    """As in `for step in range(99)`."""
    lengths = np.diff(recording.starts)
    cut = lengths[~recording.steps["terminated"][recording.starts[1:] - 1]]
    limit = recording.world.max_steps
    return int(cut.max()) if len(cut) and (not limit or cut.max() < limit) else None


def _variables(verdict: Verdict, episodes: int) -> dict[str, str]:
    source = verdict.source
    found = {name: list(source.settings(name)) for name in ("alpha", "gamma", "epsilon")}
    numbers = source.traces[0].numbers if source.traces else {}
    found["episodes"] = [name for name, value in numbers.items() if value == episodes]
    return {name: names[0] for name, names in found.items() if len(names) == 1}
