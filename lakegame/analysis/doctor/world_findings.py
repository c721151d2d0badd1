"""What would hold back even a perfect learner: the map, the rewards and the step limit."""

from lakegame.analysis.doctor.checkup import Checkup, Finding, as_flags
from lakegame.base.numerals import percent, plain, roughly
from lakegame.exact.scoring import score_policy
from lakegame.worlds.rules import MOST_STEPS, Rules

LIMIT_MATTERS = 1.2  # With more time, optimal play would win this many times as often.
HOPELESS = 0.001


def no_way(checkup: Checkup) -> Finding | None:
    world, standards = checkup.world, checkup.standards
    if checkup.optimal.win_rate > HOPELESS:
        return None
    most, limit = standards.ceiling.win_rate, tight_step_limit(checkup)
    if most > HOPELESS or limit:
        return None
    firm = standards.other_ice if world.rules.slippery else None
    if not (most and firm):
        evidence = f"No play at all can win on {world.name} ({world.variation})."
        return Finding("no-way", "There is no way to the goal", evidence, "Change the map.")
    evidence = f"The best possible play wins with a chance of {most:.2g}"
    if most > 1e-12:
        evidence += f", once in about {roughly(1 / most)} episodes"
    return Finding(
        "no-way",
        "No play can win this lake on slippery ice",
        f"{evidence}. No settings can change that.",
        "Widen the way, or make the ice firm with is_slippery=False (--no-slippery).",
        {"slippery": False},
    )


def misleading_rewards(checkup: Checkup) -> Finding | None:
    world, standards = checkup.world, checkup.standards
    if "rewards" not in world.kind.options or world.rules.rewards == Rules.rewards:
        return None
    best, most = checkup.optimal, standards.ceiling.win_rate
    goal, hole, step = world.rules.rewards
    # The map's author chose the exit's reward on purpose.
    if best.win_rate >= most / 2 or world.rules.exits:
        return None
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
    fix = f"Pay only for the goal: 1 there and 0 elsewhere, or {as_flags(remedy)}"
    return Finding("rewards", cause, evidence, fix, remedy)


def tight_step_limit(checkup: Checkup) -> Finding | None:
    world, standards = checkup.world, checkup.standards
    if not 0 < world.max_steps < MOST_STEPS:
        return None
    now = checkup.optimal.win_rate
    if now * LIMIT_MATTERS > 1:
        return None
    longer = min(max(4 * world.max_steps, 25 * world.kind.rows, 200), MOST_STEPS)
    policy = standards.solution().policy
    then = score_policy(world, policy, longer).win_rate
    if then <= max(LIMIT_MATTERS * now, HOPELESS):
        return None
    remedy = {"max_steps": longer}
    return Finding(
        "step-limit",
        "The step limit is what caps the score",
        f"Optimal play wins {percent(now)} within {world.max_steps:,} steps, and "
        f"{percent(then)} within {longer:,}.",
        f"Allow more steps: max_episode_steps={longer} in gymnasium.make, or {as_flags(remedy)}",
        remedy,
    )
