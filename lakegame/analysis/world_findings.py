"""What would hold back even a perfect learner: the rewards, the step limit and the discount."""

from lakegame.analysis.exam import Exam, Finding, as_flags
from lakegame.analysis.standards import is_near
from lakegame.exact.scoring import score_policy
from lakegame.exact.solving import USUAL_GAMMA
from lakegame.figures import percent, plain
from lakegame.worlds.rules import MOST_STEPS, Rules

LIMIT_MATTERS = 1.2  # With more time, optimal play would win this many times as often.
UNSEEN = 1e-9


def no_way(exam: Exam) -> Finding | None:
    world, standards = exam.world, exam.standards
    if standards.optimal.win_rate or standards.ceiling.win_rate or tight_step_limit(exam):
        return None
    evidence = f"No play at all can win on {world.name} ({world.variation})."
    return Finding("no-way", "There is no way to the goal", evidence, "Change the map.")


def misleading_rewards(exam: Exam) -> Finding | None:
    world, standards = exam.world, exam.standards
    if "rewards" not in world.layout.options or world.rules.rewards == Rules.rewards:
        return None
    best, most = standards.optimal, standards.ceiling.win_rate
    if best.win_rate >= most / 2:
        return None
    goal, hole, step = world.rules.rewards
    remedy = {"rewards": Rules.rewards}
    result = (
        f"so the best-paid play wins {percent(best.win_rate)} where {percent(most)} is possible."
    )
    if step > 0:
        cause = "The rewards pay for wandering"
        evidence = f"Each step pays {plain(step)} and the goal pays {plain(goal)} once, {result}"
    else:
        cause = "The rewards do not make winning worth it"
        evidence = (
            f"Goal, hole and step pay {plain(goal)}, {plain(hole)} and {plain(step)}, {result}"
        )
    return Finding("rewards", cause, evidence, f"Pay only for the goal: {as_flags(remedy)}", remedy)


def tight_step_limit(exam: Exam) -> Finding | None:
    world, standards = exam.world, exam.standards
    if not 0 < world.max_steps < MOST_STEPS:
        return None
    now = standards.optimal.win_rate
    if now * LIMIT_MATTERS > 1:
        return None
    longer = min(max(4 * world.max_steps, 25 * world.layout.rows, 200), MOST_STEPS)
    then = score_policy(world, standards.solution(USUAL_GAMMA).policy, longer).win_rate
    if then <= LIMIT_MATTERS * now:
        return None
    remedy = {"max_steps": longer}
    return Finding(
        "step-limit",
        "The step limit is what caps the score",
        f"Optimal play wins {percent(now)} within {world.max_steps:,} steps, and "
        f"{percent(then)} within {longer:,}.",
        f"Allow more steps: {as_flags(remedy)}",
        remedy,
    )


def short_sight(exam: Exam) -> Finding | None:
    gamma, world, standards = exam.settings.gamma, exam.world, exam.standards
    if not exam.knows("gamma") or gamma >= USUAL_GAMMA:
        return None
    best, theirs = standards.optimal, standards.solution(gamma).score
    worth = gamma ** max(best.mean_steps - 1, 0)
    if not is_near(theirs.headline(world), best.headline(world)):
        evidence = (
            f"At γ {gamma:g} speed beats safety: even perfect learning {exam.said(theirs)}. "
            f"At {USUAL_GAMMA} it {exam.said(best)}."
        )
    elif worth < UNSEEN and not world.rules.slippery:
        evidence = (
            f"A win is about {best.mean_steps:.0f} steps away, and at γ {gamma:g} only "
            f"{worth:.0e} of its reward shows from there."
        )
    else:
        return None
    remedy = {"gamma": USUAL_GAMMA}
    cause = "γ is too low to see the goal"
    return Finding("gamma", cause, evidence, f"Look further ahead: {as_flags(remedy)}", remedy)
