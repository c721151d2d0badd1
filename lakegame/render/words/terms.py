"""The field's words, for those who met them today."""

import re

TERMS = {
    "α": "α, the learning rate: the share of each error that is corrected.",
    "γ": "γ, the discount: what a reward is worth if it comes one step later.",
    "ε": "ε: the chance of a random action in place of the best known one.",
    "λ": "λ: how much of an update is passed back to the moves before.",
    "q-value": "Q-value: what the agent expects to earn by an action, if it then does its best.",
    "return": "Return: the sum of an episode's rewards.",
    "reward": "Reward: what the world pays for one step.",
    "greedy": "Greedy: always taking the best known action. Its score is exact, not sampled.",
    "episode": "Episode: one game, from a start to an end or to the step limit.",
    "policy": "Policy: the action that is taken in each state.",
    "optimal": "Optimal: the best play that there is, worked out from the rules.",
    "state": "State: all that the agent is told of where it is. It is just a number.",
    "trace": "Trace: how much of the latest error an earlier move gets. It fades at each step.",
    "softmax": "Softmax: choosing at random, with better actions the more likely.",
    "sweep": "Sweep: one update of every state.",
    "seed": "Seed: the number that fixes all of a run's dice.",
    "par": "Par: what optimal play takes.",
}
TERM = re.compile(rf"\b({'|'.join(TERMS)})s?\b", re.IGNORECASE)


def meaning_at(text: str, column: int) -> str | None:
    """That of the term which a line of text has there."""
    for found in TERM.finditer(text):
        if found.start() <= column < found.end():
            return TERMS.get(found[1].lower())
    return None
