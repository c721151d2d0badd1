"""Why a subject falls short, found by training it again with one setting changed at a time."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import fmean

from lakegame.analysis.compare.trials import means_and_margins
from lakegame.analysis.doctor import wording
from lakegame.analysis.doctor.changes import paired_changes, single_changes
from lakegame.analysis.doctor.checkup import Checkup, Finding
from lakegame.analysis.doctor.experiments import MOST_IN_A_RUN, Change, Experiment, Lab
from lakegame.analysis.standards import is_near
from lakegame.base.numerals import mean, percent, roughly
from lakegame.catalog import MOST_SEED

MENDED, USUALLY = 7 / 8, 6 / 8
"""The share of its runs that must come near optimal."""
ALIKE = 0.2
"""How far a win rate may lie outside those of our runs, and still be taken for one of them."""
MOST_LOOKED_AT_AGAIN = 3


def cause_of(checkup: Checkup, lab: Lab) -> Finding:
    as_it_is = lab.run({}, whole=True)
    if not as_it_is.finished and not checkup.subject.trained:
        return _too_long(checkup)
    safe = _plays_safe(checkup, lab, as_it_is)
    if not safe and as_it_is.share_near >= USUALLY:
        return _unlucky(checkup, as_it_is)
    if not safe and not _resembles(checkup, as_it_is):
        return _not_reproduced(checkup, as_it_is)
    best, count = _best_change(checkup, lab, as_it_is)
    if safe:
        return (
            replace(
                safe,
                change=dict(best.change),
                fix=f"{safe.fix} {wording.fix(checkup, best.change)}",
            )
            if best
            else safe
        )
    if best is None:
        return _nothing_helps(checkup, as_it_is, count, lab)
    return wording.finding(checkup, best, as_it_is, mends=best.share_near >= USUALLY)


def _best_change(checkup: Checkup, lab: Lab, as_it_is: Experiment) -> tuple[Experiment | None, int]:
    """The first that mends it or else the one that helps most, and how many were tried."""
    tried: list[Experiment] = []

    def first_to_mend(changes: Iterable[Change]) -> Experiment | None:
        for change in changes:
            if lab.has_budget:
                tried.append(lab.run(change))
                # More episodes must mend every seed: of many lengths, one would pass by luck.
                if tried[-1].share_near >= (1 if "episodes" in change else MENDED):
                    return tried[-1]
        best = max(tried, key=lambda each: each.share_near, default=None)
        enough = max(USUALLY, as_it_is.share_near + 1 / 4)
        return best if best and best.share_near >= enough else None

    subject = checkup.subject
    found = first_to_mend(single_changes(subject, lab.runs_are_long)) or first_to_mend(
        paired_changes(subject, list(tried))
    )
    if found is None:
        hopeful = sorted((each for each in tried if each.finished), key=lambda each: -each.win_rate)
        whole = [
            lab.run(each.change, whole=True)
            for each in hopeful[:MOST_LOOKED_AT_AGAIN]
            if each.is_whole or lab.has_budget or each is hopeful[0]
        ]
        helpful = [each for each in whole if _wins_clearly_more(each, as_it_is)]
        found = max(helpful, key=lambda each: each.win_rate, default=None)
    return found, len(tried)


def _wins_clearly_more(experiment: Experiment, other: Experiment) -> bool:
    """Whether the gain, paired by seed, is larger than its 95% interval."""
    pairs = zip(experiment.outcomes, other.outcomes, strict=False)
    gain, margin = means_and_margins(
        [new.score.win_rate - old.score.win_rate for new, old in pairs]
    )
    return bool(gain > margin)


def _resembles(checkup: Checkup, as_it_is: Experiment) -> bool:
    """Whether our runs are enough like the subject's own to say anything about it."""
    subject = checkup.subject
    if subject.is_our_run:
        return True
    wins = [outcome.score.win_rate for outcome in as_it_is.outcomes]
    steps = [outcome.steps for outcome in as_it_is.outcomes]
    is_as_long = not subject.trained or min(steps) / 2 <= subject.trained.steps <= 2 * max(steps)
    margin = max(ALIKE, max(wins) - min(wins))  # Runs that differ widely may differ more.
    return is_as_long and min(wins) - margin <= checkup.score.win_rate <= max(wins) + margin


def _plays_safe(checkup: Checkup, lab: Lab, as_it_is: Experiment) -> Finding | None:
    """An on-policy learner that wins, and that earns more than Q-learning while it explores."""
    learner = checkup.subject.settings.learner
    wins = checkup.optimal.win_rate and is_near(checkup.score.win_rate, checkup.optimal.win_rate)
    if not (learner.on_policy and wins and as_it_is.is_whole) or as_it_is.share_near >= USUALLY:
        return None
    bold = lab.run({"algorithm": "q-learning"}, whole=True)
    own, other = (
        fmean(outcome.late_return for outcome in each.outcomes) for each in (as_it_is, bold)
    )
    if own <= other or bold.share_near < USUALLY:
        return None
    evidence = (
        f"{checkup.standing} It learns what its own play earns, exploring included. Late in "
        f"training that is {mean(own, 1)} a game over {len(bold.outcomes)} runs, and only "
        f"{mean(other, 1)} for Q-learning, which takes the best way and its risks."
    )
    cause = f"{learner.title} plays safe, as it should"
    return Finding("cautious", cause, evidence, "Nothing is broken. For the best way itself:")


def _unlucky(checkup: Checkup, as_it_is: Experiment) -> Finding:
    subject = checkup.subject
    evidence = (
        f"{checkup.standing} Trained again{wording.assumed(subject)}, {wording.share(as_it_is)}."
    )
    if subject.is_our_run:
        return Finding(
            "unlucky",
            "This run was unlucky",
            evidence,
            "Train with another seed.",
            {"seed": (subject.settings.seed + 1) % MOST_SEED},
        )
    cause = "These settings usually work"
    fix = (
        "Train it again. If it fails again, its loop differs from ours, and no setting is to blame."
    )
    if wording.assumed(subject):
        fix = "Give the other settings that it had, or run: lakegame check SCRIPT"
    return Finding("unlucky", cause, evidence, fix)


def _not_reproduced(checkup: Checkup, as_it_is: Experiment) -> Finding:
    wins = [outcome.score.win_rate for outcome in as_it_is.outcomes]
    steps = roughly(fmean(outcome.steps for outcome in as_it_is.outcomes))
    evidence = (
        f"{checkup.standing} Our runs with its settings{wording.assumed(checkup.subject)} win from "
        f"{percent(min(wins))} to {percent(max(wins))}, after about {steps} steps. They are too "
        "unlike it to tell which setting to change."
    )
    return Finding("not-reproduced", "Its result could not be repeated", evidence, "")


def _too_long(checkup: Checkup) -> Finding:
    evidence = (
        f"{checkup.standing} One run takes over {roughly(MOST_IN_A_RUN)} updates, which is too "
        "many to try other settings here."
    )
    return Finding("short", "Its policy falls short of the best", evidence, "Try: lakegame compare")


def _nothing_helps(checkup: Checkup, as_it_is: Experiment, count: int, lab: Lab) -> Finding:
    if not as_it_is.finished:
        return _too_long(checkup)
    limit = "" if lab.has_budget else ", which is as many as there was time for,"
    evidence = (
        f"{checkup.standing} As it is, {wording.share(as_it_is)}. Of {count} changes to one or two "
        f"settings{limit} none did clearly better."
    )
    return Finding("no-cause", "No change that was tried mends it", evidence, "")
