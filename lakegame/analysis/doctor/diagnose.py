"""Why an agent does badly: each finding has a cause, evidence and one fix."""

from collections.abc import Callable, Iterator

from lakegame.analysis.doctor import origin_findings as origin
from lakegame.analysis.doctor import table_findings as table
from lakegame.analysis.doctor import training_findings as training
from lakegame.analysis.doctor import world_findings as world
from lakegame.analysis.doctor.checkup import EXPLORING, Checkup, Finding
from lakegame.analysis.doctor.fixes import with_tested_fix
from lakegame.analysis.doctor.subject import Subject
from lakegame.numerals import figure, headline

Check = Callable[[Checkup], Finding | None]

# Each of these explains everything, so that what would follow it is only its symptoms.
DECISIVE: tuple[Check, ...] = (
    table.state_never_advanced,
    origin.other_rules,
    table.gamma_left_out,
    training.no_reward,
    training.cautious_learner,
)
CAUSES: tuple[Check, ...] = (
    world.short_sight,
    table.action_never_tried,
    training.hasty_epsilon,
    training.jumpy_alpha,
    table.greedy_loop,
    table.states_never_tried,
)
MILD_ALPHA = 0.2  # Up to this, α is blamed only after everything else.
ALPHA_LAST = tuple(sorted(CAUSES, key=lambda check: check is training.jumpy_alpha))


def diagnose(subject: Subject) -> Iterator[Finding]:
    """The main finding first. A run in progress gets only those that waiting cannot cure."""
    checkup = Checkup(subject)
    return (with_tested_fix(checkup, finding) for finding in causes(checkup))


def causes(checkup: Checkup) -> Iterator[Finding]:
    """The findings without the training that tests their fixes."""
    if broken := table.impossible_values(checkup):
        if broken.kind == "nan":
            yield broken
            return
        if checkup.origin and "rewards" in checkup.origin.differences:
            yield from _found(checkup, (origin.other_rules,))
            return
        yield broken
    if misled := world.no_way(checkup) or world.misleading_rewards(checkup):
        yield misled
        return
    limit = list(_found(checkup, (world.tight_step_limit,)))
    if checkup.subject.in_progress:
        yield from _found(checkup, (training.no_reward,))
        yield from limit
        yield from _found(checkup, (world.short_sight,))
    elif checkup.near_optimal:
        doubts = [*_found(checkup, (table.gamma_left_out, world.short_sight)), *limit]
        yield from doubts or [_good_news(checkup)]
    elif checkup.subject.is_policy:
        yield table.greedy_loop(checkup) or _falls_short(checkup)
        yield from limit
    elif decisive := next(_found(checkup, DECISIVE), None):
        yield decisive
        if decisive.kind in ("ties", "no-reward"):
            yield from _found(checkup, (training.hasty_epsilon, table.action_never_tried))
        yield from limit
    else:
        yield from _shortcomings(checkup)
        yield from limit


def _shortcomings(checkup: Checkup) -> Iterator[Finding]:
    # Training leaves some rows as they were. A table with none may never have been trained here.
    suspect = not checkup.untouched.all(axis=1).any()
    if suspect and (no_fit := origin.no_rules_fit(checkup)):
        yield no_fit
        return
    found = _found(checkup, CAUSES if checkup.final_alpha > MILD_ALPHA else ALPHA_LAST)
    yield next(found, None) or _falls_short(checkup)
    yield from found
    yield from _found(checkup, (origin.no_rules_fit,))


def _found(checkup: Checkup, checks: tuple[Check, ...]) -> Iterator[Finding]:
    return filter(None, (check(checkup) for check in checks))


def _good_news(checkup: Checkup) -> Finding:
    measure = checkup.world.kind.measure
    most = headline(measure, getattr(checkup.standards.ceiling, measure))
    cause = "This is as good as it gets"
    evidence = f"{checkup.standing} No play at all gets more than {most}."
    if checkup.value_error is not None:
        evidence += (
            f" Where optimal play goes, its values are {figure(checkup.value_error)} from Q* at "
            f"γ {checkup.settings.gamma:g}, on average."
        )
        if table.values_are_off(checkup):
            cause = "Its policy is near optimal, but its values are far from Q*"
    return Finding("healthy", cause, evidence, "Its policy needs no fixing.")


def _falls_short(checkup: Checkup) -> Finding:
    remedy = checkup.default_options(*EXPLORING)
    advice = "Use settings that suit this world"
    return Finding("short", "Its policy falls short of the best", checkup.standing, advice, remedy)
