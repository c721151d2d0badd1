"""Advice on settings, which is tried on a few seeds before it is given."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from lakegame.analysis.doctor.checkup import EXPLORING, Checkup, Finding, as_flags
from lakegame.analysis.standards import is_near
from lakegame.errors import InputError
from lakegame.exact.scoring import Score, score_policy
from lakegame.training.run import Run
from lakegame.training.settings import (
    LEARNING_OPTIONS,
    MOST_EPISODES,
    Settings,
    Visits,
    settings_with,
)
from lakegame.worlds.world import World

SEEDS = 3
QUICK_STEPS = 6_000_000
"""For one seed: about a tenth of a second."""
MOST_CHANGES = (*EXPLORING, "gamma")
TAKEN_AS_READ = ("decay_over", "initial_q")
"""Nobody sets these without meaning to, so they need no mention while they stay as they are."""


def with_tested_fix(checkup: Checkup, finding: Finding) -> Finding:
    """A finding whose remedy is a matter of training gets the least change that is seen to help."""
    if finding.remedy is None or not finding.remedy.keys() <= set(LEARNING_OPTIONS):
        return finding
    helpful: list[tuple[Score, str, dict[str, Any]]] = []
    for advice, remedy in _proposals(checkup, finding.fix, finding.remedy):
        settings = settings_with(checkup.settings, remedy)
        score = _median_score(checkup.world, replace(settings, seed=0))
        if score is None:
            if helpful:
                break
            untested = "This takes too long to try here."
            return replace(finding, fix=_fix(advice, settings, remedy, untested), remedy=remedy)
        if score.mean_return > checkup.score.mean_return:
            helpful.append((score, advice, remedy))
            if is_near(score.mean_return, checkup.standards.optimal.mean_return):
                break
    if not helpful:
        fix = f"None is known: other settings, tried on {SEEDS} seeds, did no better."
        return replace(finding, fix=fix, remedy=None)
    score, advice, remedy = max(helpful, key=lambda each: each[0].mean_return)
    settings = settings_with(checkup.settings, remedy)
    tested = f"Tried on {SEEDS} seeds, this {checkup.said(score)}."
    return replace(finding, fix=_fix(advice, settings, remedy, tested), remedy=remedy)


def _proposals(
    checkup: Checkup, advice: str, wanted: dict[str, Any]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """From the least change to the most. Each names every setting that its trial relies on."""
    unknown = [
        name for name in MOST_CHANGES if not checkup.knows(name) and name not in TAKEN_AS_READ
    ]
    least = dict(wanted)
    for name, value in checkup.default_options(*unknown).items():
        least.setdefault(name, value)
    most = checkup.default_options(*MOST_CHANGES)
    episodes = 4 * max(checkup.settings.episodes, checkup.defaults.episodes)
    longer = most | {"episodes": min(episodes, MOST_EPISODES)}
    seen: list[dict[str, Any]] = [{}]
    for words, options in (
        (advice, least),
        ("Use settings that suit this world", most),
        ("Train for longer", longer),
    ):
        changes = {
            name: value
            for name, value in options.items()
            if value != getattr(checkup.settings, name)
            or not (checkup.knows(name) or name in TAKEN_AS_READ)
        }
        if changes not in seen:
            seen.append(changes)
            yield words, changes


@lru_cache(64)
def _median_score(world: World, settings: Settings) -> Score | None:
    """None where training is not quick."""
    scores = []
    for seed in range(SEEDS):
        run = Run(world, **settings.changed(seed=seed).as_options())
        try:
            run.advance(QUICK_STEPS, settings.episodes)
        except InputError:  # An episode that never ends.
            return None
        if not run.finished:
            return None
        scores.append(score_policy(world, run.q.argmax(axis=1)))
    return sorted(scores, key=lambda score: score.mean_return)[SEEDS // 2]


def _fix(advice: str, settings: Settings, remedy: dict[str, Any], outcome: str) -> str:
    steps = dict.fromkeys(_in_words(name, settings) for name in remedy)
    return f"{advice}: {'; '.join(steps)}. {outcome} As options: {as_flags(remedy)}"


def _in_words(name: str, settings: Settings) -> str:
    """What a setting means for someone's own loop."""
    epsilon = settings.epsilon
    match name:
        case "episodes":
            return f"train for {settings.episodes:,} episodes"
        case "gamma":
            return f"use γ {settings.gamma:g}"
        case "alpha":
            return _alpha_in_words(settings)
        case "epsilon" | "decay_over" if epsilon.constant:
            return f"keep ε at {epsilon.start:g}"
        case "epsilon" | "decay_over":
            over = round(settings.decay_over * settings.episodes)
            return f"lower ε evenly from {epsilon.start:g} to {epsilon.end:g} in {over:,} episodes"
        case "initial_q":
            return f"start every value at {settings.initial_q:g}"
    return "choose at random among equal best values, which argmax does not"


def _alpha_in_words(settings: Settings) -> str:
    alpha = settings.alpha
    if isinstance(alpha, Visits):
        formula = f"α = {alpha.count:g} / ({alpha.count:g} + n)"
        return f"use {formula}, where n is how often that action was tried in that state"
    if alpha.constant:
        return f"keep α at {alpha.start:g}"
    factor = (alpha.end / alpha.start) ** (1 / settings.episodes)
    return f"start α at {alpha.start:g} and multiply it by {factor:.7g} after each episode"
