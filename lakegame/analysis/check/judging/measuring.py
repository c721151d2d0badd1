"""The α and γ at which a formula gives a loop's own values, if there are any."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lakegame.analysis.check.judging.choices import beats_chance
from lakegame.analysis.check.judging.mistakes import Formula, right
from lakegame.analysis.check.judging.updates import Updates
from lakegame.worlds.model import Floats, Ints

USUAL_GAMMAS = (0.99, 0.9, 0.95, 1.0, 0.999, 0.995, 0.98, 0.97, 0.85, 0.8, 0.75, 0.7, 0.6, 0.5)
FEWEST_COMPARISONS = 20


class MeasuredRates(NamedTuple):
    alpha: float
    gamma: float | None
    last_alpha: float | None = None
    """Where α changes."""

    def are(self, alpha: float, gamma: float) -> bool:
        return bool(np.allclose([self.alpha, self.gamma or 0], [alpha, gamma], rtol=0.001))


def fits_at(u: Updates, formula: Formula, future: Floats, alpha: float, gamma: float) -> bool:
    return bool(u.matches(formula(u, future, alpha, gamma)).all())


def steady_rates(u: Updates, formula: Formula, future: Floats) -> MeasuredRates | None:
    """Each formula is linear in α and in α × γ, so least squares finds both."""
    base = formula(u, future, 0, 0)
    by_alpha = formula(u, future, 1, 0) - base
    by_both = formula(u, future, 1, 1) - base - by_alpha
    (alpha, both), tells_gamma = _solve(u, [by_alpha, by_both], u.new - base), by_both.any()
    if not 1e-9 < alpha <= 1 + 1e-6:
        return None
    gamma = both / alpha
    if tells_gamma and not 1e-6 < gamma <= 1 + 1e-6:
        return None
    for digits in (4, 12):
        rates = MeasuredRates(_rounded(alpha, digits), _rounded(gamma, digits))
        if fits_at(u, formula, future, rates.alpha, rates.gamma or 0):
            return rates if tells_gamma else rates._replace(gamma=None)
    return None


def falling_rates(
    u: Updates, formula: Formula, future: Floats, gammas: Iterable[float], by_cell: bool = True
) -> MeasuredRates | None:
    """Each cell may have an α of its own, or else all share one."""
    cells = cells_of(u) if by_cell else np.zeros(len(u), np.int64)
    for gamma in gammas:
        base = formula(u, future, 0, gamma)
        if rates := falling_alpha(
            cells, u.new - base, formula(u, future, 1, gamma) - base, u.slack
        ):
            return rates._replace(gamma=gamma)
    return None


def falling_alpha(
    cells: Ints, moves: Floats, errors: Floats, slack: Floats
) -> MeasuredRates | None:
    """Whether it goes by time or by visits, α never rises from one update of a cell to its next."""
    clear = abs(errors) > 1000 * slack
    if (abs(moves[~clear]) > 1001 * slack[~clear]).any() or not clear.any():
        return None
    alphas, doubt = moves[clear] / errors[clear], 2 * slack[clear] / abs(errors[clear])
    if (alphas <= 0).any() or (alphas > 1 + doubt).any():
        return None
    order = np.argsort(cells[clear], kind="stable")
    again = np.diff(cells[clear][order]) == 0
    rises = np.diff(alphas[order]) > doubt[order][1:] + doubt[order][:-1]
    if again.sum() < FEWEST_COMPARISONS or (again & rises).any():
        return None
    first, last = _rounded(alphas[0], 4), _rounded(alphas[-1], 4)
    return MeasuredRates(first, None, last if np.ptp(alphas) > 2 * doubt.max() else None)


def likely_gammas(u: Updates, future: Floats) -> list[float]:
    """Two updates in a row have nearly the same α, which is enough to solve for γ."""
    own, ahead, moved = u.reward - u.old, np.where(u.terminated, 0, future), u.new - u.old
    below = moved[:-1] * ahead[1:] - moved[1:] * ahead[:-1]
    usable = abs(below) > 1e-12
    found = (moved[1:] * own[:-1] - moved[:-1] * own[1:])[usable] / below[usable]
    middle = [round(float(np.median(found)), digits) for digits in (2, 3, 4) if len(found)]
    return [gamma for gamma in dict.fromkeys([*middle, *USUAL_GAMMAS]) if 0 < gamma <= 1]


def shaped_rates(u: Updates, future: Floats) -> MeasuredRates | None:
    """With a reward of the loop's own for each kind of step, whatever that is."""
    _, kind, counts = np.unique(
        cells_of(u) << 16 | u.next_state, return_inverse=True, return_counts=True
    )
    if len(u) - len(counts) < FEWEST_COMPARISONS:
        return None

    def centred(values: Floats) -> Floats:
        return values - (np.bincount(kind, values) / counts)[kind]

    old = centred(u.old)
    ahead = centred(np.where(u.terminated, 0, future))
    moved = centred(u.new - u.old)
    alpha, both = np.linalg.lstsq(np.nan_to_num(np.column_stack([-old, ahead])), moved)[0]
    if not (1e-9 < alpha <= 1 + 1e-6 and 1e-6 < both / alpha <= 1 + 1e-6):
        return None
    if (abs(both * ahead - alpha * old - moved) > 4 * u.slack.max()).any():
        return None
    return MeasuredRates(_rounded(alpha, 4), _rounded(both / alpha, 4))


def likely_settings(u: Updates) -> list[tuple[float, float]]:
    """The α and γ of a few updates in a row, for rules whose future is mostly near the best."""
    columns = [u.reward - u.old, u.best, u.next_row.mean(axis=1) - u.best]
    found = Counter[tuple[float, float]]()
    for start in range(0, len(u), max(len(u) // 60, 5)):
        near = slice(start, start + 5)  # Mostly of one episode, and so at one ε.
        alpha, both, _ = _solve(u[near], [each[near] for each in columns], (u.new - u.old)[near])
        if alpha > 1e-9 and 0 < (gamma := _rounded(both / alpha, 3)) <= 1 >= _rounded(alpha, 3):
            found[_rounded(alpha, 3), gamma] += 1
    return [pair for pair, _ in found.most_common(3)]


def is_expected(u: Updates, alpha: float, gamma: float) -> bool:
    """Expected SARSA's future lies between the best and the mean, by its ε."""
    greedy = right(u, u.best, alpha, gamma)
    spread = right(u, u.next_row.mean(axis=1), alpha, gamma) - greedy
    share = (u.new - greedy)[clear := abs(spread) > 1000 * u.slack] / spread[clear]
    flat_fits = (abs(u.new - greedy)[~clear] <= 2000 * u.slack[~clear]).all()
    if len(share) < FEWEST_COMPARISONS or not flat_fits:
        return False
    # A script may keep a policy for each state, with the ε that it had when it last came there.
    order = np.argsort(u.next_state[clear], kind="stable")
    rises = np.diff(share[order])[np.diff(u.next_state[clear][order]) == 0] > 0.003
    in_range = share.min() > -0.002 and share.max() < 1.4 and not u.matches(greedy).all()
    return bool(in_range and len(rises) >= FEWEST_COMPARISONS and rises.mean() < 0.02)


def is_sampled(u: Updates, alpha: float, gamma: float) -> bool:
    """Whether each future is one of the next values, and the best more often than by chance."""
    fits = np.array([u.matches(right(u, values, alpha, gamma)) for values in u.next_row.T])
    chances = (u.next_row == u.best[:, None]).mean(axis=1)
    took_best = u.matches(right(u, u.best, alpha, gamma))
    return bool(fits.any(axis=0).all()) and beats_chance(took_best, chances)


def cells_of(u: Updates) -> Ints:
    return (u.table << 16 | u.state) << 8 | u.action


def _solve(u: Updates, columns: list[Floats], wanted: Floats) -> list[float]:
    """Each update counts the same, however small its numbers are."""
    weights = u.precision / u.slack
    matrix = np.nan_to_num(np.column_stack(columns) * weights[:, None], posinf=0, neginf=0)
    solution: list[float] = np.linalg.lstsq(matrix, wanted * weights)[0].tolist()
    return solution


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")
