"""Which rule a script learns by, and whether it has written that rule rightly."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from lakegame.analysis.check import fitting
from lakegame.analysis.check.fitting import Fit
from lakegame.analysis.check.mistakes import Mistake, right
from lakegame.analysis.check.recording import Recording
from lakegame.analysis.check.source import Source
from lakegame.analysis.check.updates import Updates
from lakegame.learners.table import Transition, td_target
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World

FEWEST_UPDATES = 8
EPISODES_JUDGED = 300
MASKED = "Its maximum leaves out moves that go nowhere, as an action mask does."
SHAPED = (
    "It learns from rewards of its own, not the environment's. The score uses the environment's."
)
OWN_TABLE = Mistake(
    "own-table",
    "each table values its own best action, so this is Q-learning twice and not Double Q",
    lambda u, _, alpha, gamma: right(u, u.best, alpha, gamma),
    "future",
)


class Rule(NamedTuple):
    algorithm: str
    fit: Fit
    masked: bool = False
    shaped: bool = False
    mistake: Mistake | None = None

    def future(self, u: Updates, world: World) -> Floats:
        """Expected SARSA's also depends on its ε, and this is for ε 0."""
        if self.masked:
            goes = (world.model.next_state != np.arange(world.states)[:, None, None]) & (
                world.model.chance > 0
            )
            allowed = goes.any(axis=2)[u.next_state] | u.terminated[:, None]
            best: Floats = np.where(allowed, u.next_row, u.next_row.min(initial=0)).max(axis=1)
            return best
        if self.algorithm == "sarsa":
            return u.taken
        return u.doubled if self.algorithm == "double-q" else u.best


def infer_rule(recording: Recording, updates: Updates, source: Source) -> Rule | None:
    """Episodes' last steps are written in many harmless ways, so they are judged apart."""
    world, paired = recording.world, len(recording.used) == 2
    u = updates[~(updates.terminated | updates.truncated)]
    if paired:  # A tie may be broken either way.
        u = u[(u.next_row == u.best[:, None]).sum(axis=1) == 1] if len(u) else u
    unknown = Fit(0, None)
    rules = [
        Rule("q-learning", unknown),
        Rule("sarsa", unknown),
        Rule("q-learning", unknown, masked=True),
    ]
    rules = [Rule("double-q", unknown)] if paired else rules
    futures = [(rule, rule.future(u, world)) for rule in rules]
    if len(u) < FEWEST_UPDATES:
        # At α 1 on firm ice, each cell changes just once. That can name a rule, but accuse none.
        u = updates[~updates.truncated]
        fit = fitting.steady_fit(u, right, u.best) if len(u) >= 4 and not paired else None
        return Rule("q-learning", fit) if fit else None
    return next(_explanations(u, futures, source), None)


def mistake_at_own_settings(recording: Recording, updates: Updates, source: Source) -> Rule | None:
    """One that gives every value at the script's own α and γ, where no right rule does.

    This takes nothing on trust, so a few updates are enough, and so are steps that changed nothing.
    """
    u = updates[~(updates.truncated | (updates.terminated & (updates.new == updates.reward)))]
    u = u[~u.terminated | ~u.next_row.any(axis=1)]
    if not len(u) or len(recording.used) == 2:
        return None
    rules = [
        Rule(name, Fit(*pair))
        for name in ("q-learning", "sarsa")
        for pair in product(source.values_of("alpha"), source.values_of("gamma"))
    ]

    def fits(rule: Rule) -> bool:
        formula = rule.mistake.formula if rule.mistake else right
        future = rule.future(u, recording.world)
        return fitting.fits_at(u, formula, future, rule.fit.alpha, rule.fit.gamma or 0)

    if any(map(fits, [*rules, *(rule._replace(masked=True) for rule in rules)])):
        return None
    return next(
        filter(fits, (rule._replace(mistake=m) for rule in rules for m in source.suspects)), None
    )


def _explanations(u: Updates, futures: list[tuple[Rule, Floats]], source: Source) -> Iterator[Rule]:
    """The more that one takes on trust, the later it comes. At each stage, right comes first."""
    gammas = source.values_of("gamma")
    settings = list(product(source.values_of("alpha"), gammas))
    paired = futures[0][0].algorithm == "double-q"
    mistakes = [OWN_TABLE, *source.suspects] if paired else source.suspects
    wrong = [
        (rule._replace(mistake=m), future, m) for rule, future in futures[:2] for m in mistakes
    ]

    for (rule, future), (alpha, gamma) in product(futures, settings):
        if fitting.fits_at(u, right, future, alpha, gamma):
            yield rule._replace(fit=Fit(alpha, gamma))
    for (rule, future, mistake), (alpha, gamma) in product(wrong, settings):
        if fitting.fits_at(u, mistake.formula, future, alpha, gamma):
            yield rule._replace(fit=Fit(alpha, gamma))
    for rule, future in futures:
        if fit := fitting.steady_fit(u, right, future):
            yield rule._replace(fit=fit)
    for rule, future, mistake in wrong:
        if not mistake.needs_settings and (fit := fitting.steady_fit(u, mistake.formula, future)):
            yield rule._replace(fit=fit)
    for rule, future in futures:
        if fit := fitting.shaped_fit(u, future):
            yield rule._replace(fit=fit, shaped=True)
    if not paired and (fit := fitting.expected_fit(u, settings)):
        yield Rule("expected-sarsa", fit)
    for rule, future in futures:
        if fit := fitting.falling_fit(u, right, future, gammas):
            yield rule._replace(fit=fit)
    for rule, future, mistake in wrong:
        by_alpha_alone = not mistake.needs_settings or mistake.kind in ("no-gamma", "blend-swapped")
        if by_alpha_alone and (fit := fitting.falling_fit(u, mistake.formula, future, gammas)):
            yield rule._replace(fit=fit)
    for rule, future in futures:
        if fit := fitting.falling_fit(u, right, future, fitting.likely_gammas(u, future)):
            yield rule._replace(fit=fit)


def infer_monte_carlo(recording: Recording, gammas: list[float]) -> Rule | None:
    """From the cells that an episode met once, for which first and every visit are the same."""
    changes = recording.learned
    ends = np.intersect1d(changes["step"], recording.ends)[:EPISODES_JUDGED]
    for gamma in dict.fromkeys([*gammas, *fitting.USUAL_GAMMAS]):
        seen = [each for end in ends.tolist() for each in _returns(recording, end, gamma)]
        if not seen:
            return None
        state, action, when, returns = map(np.array, zip(*seen, strict=True))
        index = np.arange(len(seen))
        old, new = (recording.mean_rows(state, at)[index, action] for at in (when, when + 1))
        slack = 4 * recording.table.precision * (abs(old) + abs(new) + abs(returns)) + 1e-36
        if fit := fitting.falling_alpha(state << 3 | action, new - old, returns - old, slack):
            return Rule("monte-carlo", fit._replace(gamma=gamma))
    return None


def _returns(recording: Recording, end: int, gamma: float) -> Iterator[tuple[int, int, int, float]]:
    episode = recording.steps[int(recording.start_of(np.array(end))) : end + 1][-1000:]
    cells = list(zip(episode["state"].tolist(), episode["action"].tolist(), strict=True))
    if len(cells) == 1000:
        return
    total = 0.0
    for cell, reward in zip(reversed(cells), episode["reward"][::-1].tolist(), strict=True):
        total = td_target(Transition(0, 0, reward, 0), gamma, total).value
        if cells.count(cell) == 1:
            yield cell[0], cell[1], end, total
