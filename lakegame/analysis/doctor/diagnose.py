"""Why an agent does badly. A cause is a change that was tried and worked; the rest are facts."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from lakegame.analysis.doctor import table_findings as table
from lakegame.analysis.doctor import world_findings as world
from lakegame.analysis.doctor.causes import cause_of
from lakegame.analysis.doctor.checkup import Checkup, Finding
from lakegame.analysis.doctor.experiments import Lab
from lakegame.analysis.doctor.origin_findings import other_rules
from lakegame.analysis.doctor.subject import Subject
from lakegame.base.numerals import headline, mean

Check = Callable[[Checkup], Finding | None]
BEYOND_SETTINGS: tuple[Check, ...] = (world.no_way, world.misleading_rewards)
SYMPTOMS: tuple[Check, ...] = (
    table.action_never_tried,
    table.greedy_loop,
    table.states_never_tried,
)
FOR_MORE = (
    "To find the cause, give the settings that it had (--alpha, --gamma, --epsilon, --episodes), "
    "or run: lakegame check SCRIPT"
)
IDLE_EPISODES = 200
"""The episodes that a run in progress may learn nothing for, before its settings are tried out."""


def diagnose(subject: Subject, lab: Lab | None = None) -> list[Finding]:
    """The main finding first. Where its settings are known and may be to blame, this trains."""
    checkup = Checkup(subject)
    if settled := _settled_without_training(checkup):
        return settled
    if not subject.options or (subject.in_progress and not _is_stuck(checkup)):
        return facts(checkup)
    cause = cause_of(checkup, lab or Lab(subject))
    if subject.in_progress:  # Only settings that would fail in the end are worth a warning.
        return [cause] if cause.change else []
    return [cause] if cause.change or not cause.alarm else [cause, *_symptoms(checkup)]


def _is_stuck(checkup: Checkup) -> bool:
    trained = checkup.subject.trained
    return bool(trained and trained.episodes >= IDLE_EPISODES and table.nothing_learned(checkup))


def facts(checkup: Checkup) -> list[Finding]:
    """What can be said with no training."""
    subject = checkup.subject
    if settled := _settled_without_training(checkup):
        return settled
    if subject.in_progress:
        return []
    short = Finding("short", "Its policy falls short of the best", checkup.standing, "")
    first, *rest = _symptoms(checkup) or [short]
    return [first if subject.options else replace(first, fix=FOR_MORE), *rest]


def _settled_without_training(checkup: Checkup) -> list[Finding]:
    """Nothing is wrong, or something is that no setting can mend."""
    broken = list(_found(checkup, table.impossible_values))
    if broken and broken[0].kind == "nan":
        return broken
    if misled := next(_found(checkup, *BEYOND_SETTINGS), None):
        return [*broken, misled]
    if checkup.subject.in_progress:
        return []
    if checkup.near_optimal:
        doubts = _found(checkup, table.gamma_left_out, world.tight_step_limit)
        return [*broken, *doubts] or [_good_news(checkup)]
    return broken or list(_found(checkup, other_rules, table.gamma_left_out))[:1]


def _symptoms(checkup: Checkup) -> list[Finding]:
    if checkup.subject.is_policy:
        return list(_found(checkup, table.greedy_loop))
    return list(_found(checkup, table.nothing_learned)) or list(_found(checkup, *SYMPTOMS))


def _found(checkup: Checkup, *checks: Check) -> Iterator[Finding]:
    return filter(None, (check(checkup) for check in checks))


def _good_news(checkup: Checkup) -> Finding:
    measure = checkup.world.kind.measure
    most = headline(measure, getattr(checkup.standards.ceiling, measure))
    cause = "This is as good as it gets"
    evidence = f"{checkup.standing} No play at all gets more than {most}."
    if checkup.value_error is not None:
        evidence += (
            f" Where optimal play goes, its values are {mean(checkup.value_error, 3)} from Q* at "
            f"γ {checkup.gamma:g}, on average."
        )
        if table.values_are_off(checkup):
            cause = "Its policy is near optimal, but its values are far from Q*"
    return Finding("healthy", cause, evidence, "Its policy needs no fixing.")
