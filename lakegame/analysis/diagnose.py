"""Why an agent does badly: each finding has a cause, evidence and one fix."""

from collections.abc import Callable, Iterator

from lakegame.analysis import origin_findings as origin
from lakegame.analysis import table_findings as table
from lakegame.analysis import training_findings as training
from lakegame.analysis import world_findings as world
from lakegame.analysis.case import Case
from lakegame.analysis.exam import EXPLORING, Exam, Finding
from lakegame.analysis.fixes import with_tested_fix
from lakegame.figures import figure, headline

Check = Callable[[Exam], Finding | None]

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


def diagnose(case: Case) -> Iterator[Finding]:
    """The main finding first. A run in progress gets only those that waiting cannot cure."""
    exam = Exam(case)
    return (with_tested_fix(exam, finding) for finding in causes(exam))


def causes(exam: Exam) -> Iterator[Finding]:
    """The findings without the training that tests their fixes."""
    if broken := table.impossible_values(exam):
        if broken.kind == "nan":
            yield broken
            return
        if exam.origin and "rewards" in exam.origin.differences:
            yield from _found(exam, (origin.other_rules,))
            return
        yield broken
    if misled := world.no_way(exam) or world.misleading_rewards(exam):
        yield misled
        return
    limit = list(_found(exam, (world.tight_step_limit,)))
    if exam.case.in_progress:
        yield from _found(exam, (training.no_reward,))
        yield from limit
        yield from _found(exam, (world.short_sight,))
    elif exam.near_optimal:
        doubts = [*_found(exam, (table.gamma_left_out, world.short_sight)), *limit]
        yield from doubts or [_good_news(exam)]
    elif exam.case.is_policy:
        yield table.greedy_loop(exam) or _falls_short(exam)
        yield from limit
    elif decisive := next(_found(exam, DECISIVE), None):
        yield decisive
        if decisive.kind in ("ties", "no-reward"):
            yield from _found(exam, (training.hasty_epsilon, table.action_never_tried))
        yield from limit
    else:
        yield from _shortcomings(exam)
        yield from limit


def _shortcomings(exam: Exam) -> Iterator[Finding]:
    # Training leaves some rows as they were. A table with none may never have been trained here.
    suspect = not exam.untouched.all(axis=1).any()
    if suspect and (no_fit := origin.no_rules_fit(exam)):
        yield no_fit
        return
    found = _found(exam, CAUSES if exam.settings.alpha.end > MILD_ALPHA else ALPHA_LAST)
    yield next(found, None) or _falls_short(exam)
    yield from found
    yield from _found(exam, (origin.no_rules_fit,))


def _found(exam: Exam, checks: tuple[Check, ...]) -> Iterator[Finding]:
    return filter(None, (check(exam) for check in checks))


def _good_news(exam: Exam) -> Finding:
    measure = exam.world.layout.measure
    most = headline(measure, getattr(exam.standards.ceiling, measure))
    cause = "This is as good as it gets"
    evidence = f"{exam.standing} No play at all gets more than {most}."
    if exam.value_error is not None:
        evidence += (
            f" Where optimal play goes, its values are {figure(exam.value_error)} from Q* at "
            f"γ {exam.settings.gamma:g}, on average."
        )
        if table.values_are_off(exam):
            cause = "Its policy is near optimal, but its values are far from Q*"
    return Finding("healthy", cause, evidence, "Its policy needs no fixing.")


def _falls_short(exam: Exam) -> Finding:
    remedy = exam.default_options(*EXPLORING)
    advice = "Use settings that suit this world"
    return Finding("short", "Its policy falls short of the best", exam.standing, advice, remedy)
