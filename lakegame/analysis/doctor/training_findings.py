"""What went wrong in training. These need a run, or settings that the user gave."""

import math

import numpy as np

from lakegame.analysis.doctor.checkup import EXPLORING, Checkup, Finding
from lakegame.analysis.standards import is_near
from lakegame.exact.scoring import score_policy, score_random
from lakegame.numerals import counted, headline, percent, roughly

SURPRISING_WAIT = 10  # So many times the expected wait is no longer bad luck.
ENOUGH_LUCKY_WINS = 10
FEW_VALUES = 4
CALM_ALPHA = 0.05


def _wait(checkup: Checkup, epsilon: float, ties: str) -> float:
    """The episodes to a first win, on average, while every row of the table is one big tie."""
    actions = checkup.world.actions
    weights = np.full(actions, 1 / actions)
    if ties == "first":
        weights = epsilon * weights + (1 - epsilon) * np.eye(actions)[0]
    chance = score_random(checkup.world, checkup.world.horizon, weights).win_rate
    return 1 / chance if chance > 1e-15 else math.inf


def _once_in(checkup: Checkup, wait: float) -> str:
    if wait >= 1e12:
        return "practically never"
    world = checkup.world
    length = "" if world.max_steps else f" of {world.horizon} steps"
    return f"once in about {roughly(wait)} episodes{length}"


def no_reward(checkup: Checkup) -> Finding | None:
    subject, settings, run = checkup.subject, checkup.settings, checkup.subject.run
    learned = int((checkup.q != settings.initial_q).sum())
    # One or two lucky wins leave a trace, and teach no more than none.
    flat = learned <= FEW_VALUES and not settings.initial_q
    rewarded = run.rewarded if run else learned > 0
    if rewarded and (not flat or subject.in_progress):
        return None
    # Only where nothing else moves the values can the wait be worked out.
    predictable = (
        flat and not settings.softmax and not checkup.world.model.reward[~checkup.world.wins].any()
    )
    lucky = _wait(checkup, 1, "random")
    ties = settings.ties if checkup.knows("ties") else "first"
    epsilon = sum(settings.epsilon) / 2 if subject.in_progress else settings.epsilon.end
    wait = _wait(checkup, epsilon, ties)
    if run and subject.in_progress:
        hopeful = min(wait, _wait(checkup, settings.epsilon.start, ties))
        overdue = run.episodes > SURPRISING_WAIT * wait or hopeful > settings.episodes
        if not (predictable and overdue):
            return None

    evidence = f"No reward in {counted(run.episodes, 'episode')}" if run else "Every value is 0"
    evidence = "It is unlikely to see a reward" if run and not run.steps else evidence
    if rewarded:
        evidence = f"Only {counted(learned, 'value')} ever moved from 0"
    amount = "Hardly any reward" if rewarded else "No reward"
    if predictable and ties == "first" and checkup.knows("epsilon") and wait > 3 * lucky:
        first = checkup.world.kind.actions[0].name
        guess = "" if checkup.knows("ties") else "If ties go to argmax, as in most tutorials: "
        evidence += (
            f". {guess}At ε {epsilon:.2g} it mostly goes {first}, and wins "
            f"{_once_in(checkup, wait)}; with random ties, "
            f"{_once_in(checkup, lucky)}."
        )
        remedy = {"ties": "random"} | checkup.default_options(
            *(EXPLORING if checkup.defaults.initial_q else ())
        )
        cause = f"{amount} yet, because ties always go to the first action"
        return Finding("ties", cause, evidence, "Break ties at random", remedy)
    remedy = checkup.default_options(*EXPLORING)
    how = "Start with high values" if checkup.defaults.initial_q else "Explore more"
    evidence += f". Random play wins {_once_in(checkup, lucky)}."
    return Finding("no-reward", f"{amount} has been seen yet", evidence, how, remedy)


def hasty_epsilon(checkup: Checkup) -> Finding | None:
    settings, lucky = checkup.settings, checkup.standards.random.win_rate
    epsilon = settings.epsilon
    if not checkup.knows("epsilon") or settings.initial_q > 0:
        return None
    if epsilon.start > epsilon.end and checkup.knows("episodes"):
        falling = settings.decay_over * settings.episodes
        if falling * lucky * sum(epsilon) / 2 >= ENOUGH_LUCKY_WINS or settings.decay_over > 0.25:
            return None
        cause = "ε fell too soon"
        evidence = (
            f"It was down to {epsilon.end:g} after {counted(round(falling), 'episode')}, and "
            f"random play wins only {_once_in(checkup, 1 / max(lucky, 1e-15))}."
        )
    elif max(epsilon) < 0.05:
        cause = "ε is too low to explore"
        evidence = f"Only {percent(max(epsilon))} of its actions were random. {checkup.standing}"
    else:
        return None
    remedy = checkup.default_options("epsilon", "decay_over", "initial_q")
    return Finding("epsilon", cause, evidence, "Explore for longer", remedy)


def jumpy_alpha(checkup: Checkup) -> Finding | None:
    world, run = checkup.world, checkup.subject.run
    alpha, curve = checkup.final_alpha, run.curve if run else None
    if not (checkup.knows("alpha") and world.rules.slippery and alpha > CALM_ALPHA):
        return None
    evidence = f"At α {alpha:g}, one slip overwrites {percent(alpha)} of a value. "
    late = list(curve.policies[len(curve.policies) * 3 // 4 :]) if curve else []
    if len(late) > 3:
        scores = [
            score_policy(world, each, world.horizon).headline(world)
            for each in late[:: len(late) // 4]
        ]
        scores.append(checkup.score.headline(world))
        low, high = (headline(world.kind.measure, end(scores)) for end in (min, max))
        evidence += f"Late in training its score still swung from {low} to {high}."
    else:
        evidence += checkup.standing
    remedy = checkup.default_options("alpha")
    cause = "α is too high for a slippery world"
    return Finding("alpha", cause, evidence, "Let α fall", remedy)


def cautious_learner(checkup: Checkup) -> Finding | None:
    settings = checkup.settings
    wins = is_near(checkup.score.win_rate, checkup.optimal.win_rate)
    if not (
        settings.learner.on_policy and checkup.knows("epsilon") and settings.epsilon.end and wins
    ):
        return None
    evidence = (
        f"{checkup.standing} It learns what its own play earns, with ε {settings.epsilon.end:g} of "
        "that at random, so it keeps away from where one random move costs dearly."
    )
    cause = f"{settings.learner.title} plays safe, as it should"
    return Finding("cautious", cause, evidence, "Nothing is broken. Q-learning finds the bold way.")
