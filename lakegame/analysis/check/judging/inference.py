"""Which rule a script learns by, and whether it has written that rule rightly."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from lakegame.analysis.check.judging import measuring
from lakegame.analysis.check.judging.measuring import MeasuredRates
from lakegame.analysis.check.judging.mistakes import DOUBLE_MISTAKES, MISTAKES, Mistake, right
from lakegame.analysis.check.judging.source_code import SourceCode, called
from lakegame.analysis.check.judging.updates import Updates, first_writes, is_own
from lakegame.analysis.check.recording import Recording
from lakegame.learners import LEARNERS
from lakegame.worlds.model import Floats

FEWEST_UPDATES = 8
EPISODES_JUDGED = 300
UNKNOWN = MeasuredRates(0, None)


class Rule(NamedTuple):
    algorithm: str
    rates: MeasuredRates
    masked: bool = False
    shaped: bool = False
    """It learns from rewards of its own."""
    redraws: bool = False
    """Its SARSA draws one next action for the update, and another to take."""
    trace_decay: float | None = None
    mistake: Mistake | None = None

    @property
    def title(self) -> str:
        return "Q(λ)" if self.algorithm == "q-lambda" else LEARNERS[self.algorithm].title

    @property
    def is_one_step(self) -> bool:
        """Whether the right new value follows from the step and the table alone."""
        return self.algorithm in ("q-learning", "sarsa", "double-q") and not (
            self.shaped or self.redraws
        )

    def future(self, u: Updates, recording: Recording) -> Floats:
        if self.masked:
            allowed = recording.goes_somewhere[u.next_state]
            best: Floats = np.where(allowed, u.next_row, -np.inf).max(axis=1)
            return best
        if self.algorithm == "sarsa":
            return u.taken
        return u.doubled if self.algorithm == "double-q" else u.best


def infer_rule(
    recording: Recording, updates: Updates, source: SourceCode, required: str | None = None
) -> Rule | None:
    """Episodes' last steps are written in many harmless ways, so they are judged apart."""
    u, paired = updates.going_on, len(recording.used) == 2
    rules = [Rule("q-learning", UNKNOWN), Rule("sarsa", UNKNOWN)]
    rules.sort(key=lambda rule: rule.algorithm != required)  # With no exploring, they are alike.
    rules.append(Rule("q-learning", UNKNOWN, masked=True))
    if paired:  # A tie may be broken either way.
        rules, u = [Rule("double-q", UNKNOWN)], u[(u.next_row == u.best[:, None]).sum(axis=1) == 1]
    if len(u) < FEWEST_UPDATES:
        # At α 1 on firm ice, each cell changes just once. That can name a rule, but accuse none.
        u = updates[~updates.truncated]
        rates = measuring.steady_rates(u, right, u.best) if len(u) >= 4 and not paired else None
        return Rule("q-learning", rates) if rates else None
    return next(
        _explanations(u, [(rule, rule.future(u, recording)) for rule in rules], source), None
    )


def at_own_settings(source: SourceCode) -> Rule | None:
    """Q-learning at the α and γ of its variables, for a script whose values tell nothing."""
    alphas, gammas = source.values_of("alpha"), source.values_of("gamma")
    return Rule("q-learning", MeasuredRates(alphas[0], gammas[0])) if alphas and gammas else None


def rule_at_own_settings(recording: Recording, updates: Updates, source: SourceCode) -> Rule | None:
    """One that gives every value at the script's own α and γ: a right one, or else a mistake.

    Nothing is fitted here, so a few updates are enough, and so are steps that changed nothing.
    """
    u = updates[~(updates.truncated | (updates.terminated & (updates.new == updates.reward)))]
    u = u[~u.terminated | ~u.next_row.any(axis=1)]
    if not len(u) or len(recording.used) == 2:
        return None
    rules = [
        Rule(name, MeasuredRates(*pair))
        for name in ("q-learning", "sarsa")
        for pair in product(source.values_of("alpha"), source.values_of("gamma"))
    ]

    def fits(rule: Rule) -> bool:
        formula = rule.mistake.formula if rule.mistake else right
        future = rule.future(u, recording)
        return measuring.fits_at(u, formula, future, rule.rates.alpha, rule.rates.gamma or 0)

    masked = [rule._replace(masked=True) for rule in rules]
    wrong = [rule._replace(mistake=m) for rule in rules for m in _suspects(source)]
    return next(filter(fits, [*rules, *masked, *wrong]), None)


def rule_with_own_rewards(recording: Recording, source: SourceCode) -> Rule | None:
    """A right rule, with some variable of the script's in place of the reward."""
    u = first_writes(recording)
    seen = [t.numbers.get(t.lines[t.write], {}) for t in recording.traces if t.write is not None]
    for name in seen[-1] if seen else ():
        own = replace(u, reward=np.array([numbers.get(name, np.nan) for numbers in seen]))
        rule = infer_rule(recording, own[~np.isnan(own.reward)], source)
        if rule and rule.is_one_step and rule.rates.gamma and not rule.mistake:
            return rule._replace(shaped=not np.array_equal(own.reward, u.reward))
    return None


def _suspects(source: SourceCode) -> list[Mistake]:
    """On a lake, several can give the same values. A call of `min` or `sum` then tells which."""
    calls = {called(call) for _, call in source.nodes(ast.Call)}
    return sorted(MISTAKES, key=lambda mistake: mistake.kind not in calls)


def _explanations(
    u: Updates, futures: list[tuple[Rule, Floats]], source: SourceCode
) -> Iterator[Rule]:
    """Those with the fewest fitted numbers come first, and right rules before mistakes."""
    gammas = source.values_of("gamma")
    settings = list(product(source.values_of("alpha"), gammas))
    paired = futures[0][0].algorithm == "double-q"
    mistakes = [*DOUBLE_MISTAKES, *MISTAKES] if paired else _suspects(source)
    wrong = [
        (rule._replace(mistake=m), future, m) for rule, future in futures[:2] for m in mistakes
    ]

    # At the script's own α and γ
    for (rule, future), (alpha, gamma) in product(futures, settings):
        if measuring.fits_at(u, right, future, alpha, gamma):
            yield rule._replace(rates=MeasuredRates(alpha, gamma))
    for rule, future in futures if 0 in gammas else ():
        if rates := measuring.falling_rates(u, right, future, [0]):
            yield rule._replace(rates=rates)
    for (rule, future, mistake), (alpha, gamma) in product(wrong, settings):
        if measuring.fits_at(u, mistake.formula, future, alpha, gamma):
            yield rule._replace(rates=MeasuredRates(alpha, gamma))
    # At any steady α and γ
    for rule, future in futures:
        if rates := measuring.steady_rates(u, right, future):
            yield rule._replace(rates=rates)
    for rule, future, mistake in wrong:
        if not mistake.needs_settings and (
            rates := measuring.steady_rates(u, mistake.formula, future)
        ):
            yield rule._replace(rates=rates)
    # With rewards or futures that were not seen. Unseen rewards can hide a mistake in α or γ.
    for rule, future in futures:
        rates = measuring.shaped_rates(u, future)
        if rates and (not settings or any(rates.are(*own) for own in settings)):
            yield rule._replace(rates=rates, shaped=True)
    for alpha, gamma in [] if paired else [*settings, *measuring.likely_settings(u)]:
        if measuring.is_sampled(u, alpha, gamma):
            yield Rule("sarsa", MeasuredRates(alpha, gamma), redraws=True)
        if measuring.is_expected(u, alpha, gamma):
            yield Rule("expected-sarsa", MeasuredRates(alpha, gamma))
    # With an α that falls: for all cells at once, and then for each by its visits
    for by_cell in (False, True):
        for rule, future in futures:
            if rates := measuring.falling_rates(u, right, future, gammas, by_cell):
                yield rule._replace(rates=rates)
        for rule, future, mistake in wrong:
            if mistake.needs_settings and mistake.kind not in ("no-gamma", "blend-swapped"):
                continue
            if rates := measuring.falling_rates(u, mistake.formula, future, gammas, by_cell):
                yield rule._replace(rates=rates)
    for rule, future in futures:
        if rates := measuring.falling_rates(u, right, future, measuring.likely_gammas(u, future)):
            yield rule._replace(rates=rates)


def infer_many_updates(recording: Recording, source: SourceCode) -> Rule | None:
    """Traces or Dyna-Q. Only the update of each step's own move is judged."""
    u, steps = first_writes(recording), recording.steps
    cells = steps["state"].astype(np.int64) << 8 | steps["action"]
    starts = recording.start_of(u.step)
    # A trace is 1 on a move's first visit in its episode, whatever its kind.
    u = u[np.array([cells[n] not in cells[s:n] for s, n in zip(starts, u.step, strict=True)], bool)]
    rule = infer_rule(recording, u[u.new != u.old], source)
    if not rule or rule.mistake or rule.algorithm not in ("q-learning", "sarsa"):
        return None
    # The move before gets the same error, times γλ.
    u = u[(u.new != u.old) & ~steps["first"][u.step] & ~steps["first"][u.step - 1]]
    before, index = steps[u.step - 1], np.arange(len(u))
    old, new = (
        recording.mean_rows(before["state"], u.step + n)[index, before["action"]] for n in (0, 1)
    )
    ratios = Counter(np.round((new - old) / (u.new - u.old), 6).tolist())
    ratios.pop(0, None)
    for ratio, count in ratios.most_common(1):
        if count >= FEWEST_UPDATES / 2 and 0 < ratio <= (rule.rates.gamma or 0):
            name = "sarsa-lambda" if rule.algorithm == "sarsa" else "q-lambda"
            return rule._replace(
                algorithm=name, trace_decay=round(ratio / (rule.rates.gamma or 1), 3)
            )
    changes = recording.learned[:10_000]
    of_tried = (recording.tries[changes["state"], changes["action"]] > 0).all()
    plans = of_tried and rule.algorithm == "q-learning" and not is_own(recording, changes, 0).all()
    return rule._replace(algorithm="dyna-q") if plans else None


def infer_monte_carlo(recording: Recording, gammas: list[float]) -> Rule | None:
    """From the cells that an episode met once, for which first and every visit are the same."""
    changes = recording.learned
    ends = np.intersect1d(changes["step"], recording.ends)[:EPISODES_JUDGED]
    for gamma in dict.fromkeys([*gammas, *measuring.USUAL_GAMMAS]):
        seen = [each for end in ends.tolist() for each in _returns(recording, end, gamma)]
        if not seen:
            return None
        state, action, when, returns = map(np.array, zip(*seen, strict=True))
        index = np.arange(len(seen))
        old, new = (recording.mean_rows(state, at)[index, action] for at in (when, when + 1))
        slack = 4 * recording.table.precision * (abs(old) + abs(new) + abs(returns)) + 1e-36
        if rates := measuring.falling_alpha(state << 8 | action, new - old, returns - old, slack):
            return Rule("monte-carlo", rates._replace(gamma=gamma))
    return None


def _returns(recording: Recording, end: int, gamma: float) -> Iterator[tuple[int, int, int, float]]:
    episode = recording.steps[int(recording.start_of(np.array(end))) : end + 1][-1000:]
    cells = list(zip(episode["state"].tolist(), episode["action"].tolist(), strict=True))
    if len(cells) == 1000:
        return
    total = 0.0
    for cell, reward in zip(reversed(cells), episode["reward"][::-1].tolist(), strict=True):
        total = reward + gamma * total
        if cells.count(cell) == 1:
            yield cell[0], cell[1], end, total
