"""A change that helped, in words: what was wrong, the evidence, why, and what to type."""

from typing import Any

import numpy as np

from lakegame.analysis.doctor.changes import as_option
from lakegame.analysis.doctor.checkup import Checkup, Finding, as_flags
from lakegame.analysis.doctor.experiments import Change, Experiment
from lakegame.analysis.doctor.subject import Subject
from lakegame.base.numerals import counted, percent, plain
from lakegame.learners import OWN_SETTINGS
from lakegame.training.settings import Schedule, Settings, Visits, settings_with

SIGNS = {"alpha": "α", "gamma": "γ", "epsilon": "ε", "softmax": "T", "initial_q": "values from"}
SIGNS |= {name: setting.symbol for name, setting in OWN_SETTINGS.items()}
MAIN_SETTINGS = ("alpha", "gamma", "epsilon", "episodes")


def finding(checkup: Checkup, best: Experiment, as_it_is: Experiment, mends: bool) -> Finding:
    subject, change = checkup.subject, best.change
    new = settings_with(subject.settings, change)
    causes = [_cause(subject, name, new) for name in change]
    cause = ", and ".join([causes[0], *(each[0].lower() + each[1:] for each in causes[1:])])
    swaps = " and ".join(
        f"{setting(name, value)} in place of {_as_it_was(subject, name)}"
        for name, value in change.items()
    )
    before = f"{as_it_is.near} of {len(as_it_is.outcomes)}"
    evidence = f"With {swaps}, {share(best)}; as it is, {before}."
    if not mends:
        cause += ", but that is not all"
        evidence = (
            f"No one or two changes bring it near optimal reliably. With {swaps}, its runs win "
            f"{percent(best.win_rate)} on average; as it is, {percent(as_it_is.win_rate)}."
        )
    if guessed := assumed(subject):
        evidence += f" These runs were made{guessed}."
    why = [_why(checkup, name, new) for name in change]
    evidence = " ".join([evidence, *filter(None, dict.fromkeys(why))])
    return Finding(next(iter(change)), cause, evidence, fix(checkup, change), change=dict(change))


def share(experiment: Experiment) -> str:
    return f"{experiment.near} of {len(experiment.outcomes)} runs come near optimal"


def assumed(subject: Subject) -> str:
    known = {*subject.options, *(["epsilon"] if "softmax" in subject.options else [])}
    missing = [SIGNS.get(name, name) for name in MAIN_SETTINGS if name not in known]
    return f" with our default {', '.join(missing)}" if missing else ""


def setting(name: str, value: Any) -> str:
    """As in "α 0.1" or "5,000 episodes"."""
    if name == "episodes":
        return counted(value, "episode")
    if name in ("ties", "algorithm"):
        return f"{value} ties" if name == "ties" else str(value)
    return f"{SIGNS.get(name, name.replace('_', ' '))} {_value(value)}"


def _value(value: Any) -> str:
    value = as_option(value)
    if not isinstance(value, str):
        return plain(value)
    start, _, end = value.partition(":")
    if start == "visits" or not end:
        return value
    return f"{'falling' if float(end) < float(start) else 'rising'} from {start} to {end}"


def _as_it_was(subject: Subject, name: str) -> str:
    options = subject.settings.as_options()
    if name not in options:
        return "softmax"
    moves = [each for each in subject.adjustments if each.setting == name]
    if not moves:
        value = _value(options[name])
        return f"one {value}" if value.startswith(("falling", "rising")) else value
    return f"one that ended at {plain(moves[-1].value, 2)}"


def _level(subject: Subject, name: str, settings: Settings) -> float:
    """A setting's mean over the episodes. Adjustments count only for the subject's own settings."""
    value, share = settings.as_options().get(name, 0), np.linspace(0, 1, 200)
    if isinstance(value, Schedule) and name == "alpha":
        levels = np.geomspace(max(value.start, 1e-12), max(value.end, 1e-12), len(share))
    elif isinstance(value, Schedule):
        levels = np.interp(share, (0, max(settings.decay_over, 1e-9)), value)
    else:
        levels = np.full(len(share), float(value))
    for each in subject.adjustments if settings is subject.settings else ():
        if each.setting == name:
            levels[share * settings.episodes >= each.episode] = each.value
    return float(levels.mean())


def _cause(subject: Subject, name: str, new: Settings) -> str:
    old = subject.settings
    if name == "alpha" and (isinstance(new.alpha, Visits) or not new.alpha.constant):
        return "α should start high and fall"
    if name == "alpha" and isinstance(old.alpha, Visits):
        return "α by visits does not suit it"
    if name == "ties":
        return "Ties always go to the first action"
    if name == "episodes":
        return "It needs more episodes"
    if name == "epsilon" and old.softmax:
        return "Softmax at this temperature does not suit it"
    if name == "epsilon" and not new.epsilon.constant:
        return "ε should start high and fall"
    too = "low" if _level(subject, name, old) < _level(subject, name, new) else "high"
    if name == "decay_over":
        return f"Exploring falls too {'soon' if too == 'low' else 'late'}"
    if name == "initial_q":
        return f"Its values start too {too}"
    return f"{SIGNS[name]} is too {too}"


def _why(checkup: Checkup, name: str, new: Settings) -> str:
    """Only arithmetic on its settings, and counts from its run."""
    subject, world, trained = checkup.subject, checkup.world, checkup.subject.trained
    old = subject.settings
    if name == "alpha" and isinstance(old.alpha, Schedule):
        alpha = next((e.value for e in reversed(subject.adjustments) if e.setting == name), None)
        alpha = old.alpha.end if alpha is None else alpha
        if not alpha:
            return "At α 0, no value changes."
        if alpha >= 0.05:
            return f"At α {alpha:g}, one step's outcome replaces {percent(alpha)} of a value."
        return f"At α {alpha:g}, a value takes {0.693 / alpha:,.0f} updates to move half way."
    if name == "gamma" and not any(each.setting == name for each in subject.adjustments):
        steps = checkup.optimal.mean_steps
        if old.gamma == 1:
            return "At γ 1, a reward counts the same however late it comes."
        worth = max(old.gamma ** (steps - 1), 1e-9) if old.gamma else 0
        return (
            f"Optimal play takes about {steps:.0f} steps, and at γ {old.gamma:g} a reward that far "
            f"off counts for {percent(worth)} of itself."
        )
    if name == "initial_q":
        best = checkup.standards.solution(old.gamma).values[world.playable].max()
        return f"They start at {plain(old.initial_q)}, and the best true value is {plain(best, 3)}."
    first = f"argmax gives every tie to {world.kind.actions[0].name}. " if name == "ties" else ""
    if not trained:
        return first.strip()
    tries = trained.tries[world.playable]
    covered = f"never tried {(tries == 0).sum():,} of the {tries.size:,} moves"
    if tries.all():
        covered = f"tried its rarest move {counted(int(tries.min()), 'time')}"
    return (
        f"{first}It won {trained.wins:,} of {counted(trained.episodes, 'episode')}, and {covered}."
    )


def fix(checkup: Checkup, change: Change) -> str:
    subject = checkup.subject
    new = settings_with(subject.settings, change)
    if subject.variables is not None:
        return " ".join(_in_a_script(subject, name, new) for name in change)
    wanted = " and ".join(setting(name, value) for name, value in change.items())
    return f"Train with {wanted} ({as_flags(dict(change))})."


def _in_a_script(subject: Subject, name: str, new: Settings) -> str:
    variable = (subject.variables or {}).get(name)
    value, called = new.as_options()[name], variable or SIGNS.get(name, name)
    if name == "ties":
        choice = "np.random.choice(np.flatnonzero(row == row.max()))"
        return f"In place of argmax(row), choose at random among the best: {choice}."
    if name == "initial_q":
        return f"Start the table's values at {plain(value)}, but leave 0 in states that end a game."
    if name == "episodes":
        return f"Set {variable} = {value}." if variable else f"Train for {value:,} episodes."
    if isinstance(new.alpha, Visits) and name == "alpha":
        count = f"{new.alpha.count:g}"
        return f"Use {called} = {count} / ({count} + n), with n the earlier tries of that move."
    if isinstance(value, Schedule) and not value.constant:
        start, end = (f"{each:g}" for each in value)
        formula = f"{start} * ({end} / {start}) ** (episode / {new.episodes})"
        if name == "epsilon":
            fall, over = value.start - value.end, new.decay_over * new.episodes
            formula = f"max({end}, {start} - {fall:g} * episode / {over:.0f})"
        return f"Before each episode, set {called} = {formula}."
    was = subject.settings.as_options()[name]
    varied = any(each.setting == name for each in subject.adjustments) or not isinstance(
        as_option(was), float | int
    )
    return f"Set {called} = {as_option(value):g}{', and keep it there' if varied else ''}."
