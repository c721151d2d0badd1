"""Why an agent does badly: each finding has a cause, evidence and one fix."""

from collections.abc import Callable, Iterator

from lakegame.analysis import table_findings as table
from lakegame.analysis import training_findings as training
from lakegame.analysis import world_findings as world
from lakegame.analysis.case import Case
from lakegame.analysis.exam import EXPLORING, Exam, Finding, as_flags
from lakegame.figures import headline

Check = Callable[[Exam], Finding | None]

# Each of these explains everything, so that what would follow it is only its symptoms.
DECISIVE: tuple[Check, ...] = (
    table.other_action_order,
    table.other_ice,
    table.state_never_advanced,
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
    if broken := table.impossible_values(exam):
        yield broken
        if broken.kind == "nan":
            return
    if misled := world.no_way(exam) or world.misleading_rewards(exam):
        yield misled
        return
    limit = list(_found(exam, (world.tight_step_limit,)))
    if case.in_progress:
        yield from _found(exam, (training.no_reward,))
        yield from limit
        yield from _found(exam, (world.short_sight,))
    elif exam.near_optimal:
        yield from limit or [_good_news(exam)]
    elif decisive := next(_found(exam, DECISIVE), None):
        yield decisive
        if decisive.kind in ("ties", "no-reward"):
            yield from _found(exam, (training.hasty_epsilon, table.action_never_tried))
        yield from limit
    else:
        causes = _found(exam, CAUSES if exam.settings.alpha.end > MILD_ALPHA else ALPHA_LAST)
        yield next(causes, None) or _more_training(exam)
        yield from causes
        yield from limit


def _found(exam: Exam, checks: tuple[Check, ...]) -> Iterator[Finding]:
    return filter(None, (check(exam) for check in checks))


def _good_news(exam: Exam) -> Finding:
    measure = exam.world.layout.measure
    most = headline(measure, getattr(exam.standards.ceiling, measure))
    evidence = f"{exam.standing} No play at all gets more than {most}."
    return Finding("healthy", "This is as good as it gets", evidence, "Its policy needs no fixing.")


def _more_training(exam: Exam) -> Finding:
    remedy = exam.default_options(*EXPLORING)
    if exam.knows("episodes") and "episodes" not in remedy:
        remedy["episodes"] = min(4 * exam.settings.episodes, 10**9)
    fix = f"Train again with settings that suit this world: {as_flags(remedy)}"
    return Finding("short", "Its policy falls short of the best", exam.standing, fix, remedy)
