"""Sums that add up as they are printed."""

import math
from collections.abc import Callable, Sequence

from lakegame.base.numerals import figure, plain


def rounded(text: str) -> float:
    """The number that a reader sees."""
    return float(text.replace(",", ""))


def printed_terms(
    terms: Sequence[float], formula: Callable[..., float], result: str, short: Sequence[int] = ()
) -> list[str]:
    """The terms, with as few digits as still give the printed result when worked by hand.

    Those at the places in `short` are settings or rewards, and are not padded with zeros.
    """
    mantissa, _, exponent = result.partition("e")
    last_place = 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
    slack = 0.499 * last_place if rounded(result) else 1e-12
    for digits in range(3, 18):
        texts = [plain(term, max(digits, 4)) for term in terms]
        if digits == 3:
            texts = [
                plain(term, 3) if place in short else figure(term)
                for place, term in enumerate(terms)
            ]
        # More digits cannot mend a result that lies just half-way, as 0.95 × 0.95 does.
        exact = all(
            math.isclose(rounded(text), term, rel_tol=1e-14)
            for text, term in zip(texts, terms, strict=True)
        )
        if exact or abs(formula(*map(rounded, texts)) - rounded(result)) <= slack:
            break
    return texts


def bracketed(term: str) -> str:
    return f"({term})" if term.startswith("-") else term


def difference(larger: float, smaller: float) -> tuple[str, str, str]:
    """Two numbers and the gap between them, which is never printed as 0 unless it is."""
    gap = figure(larger - smaller)
    first, second = printed_terms((larger, smaller), lambda a, b: a - b, gap)
    return first, second, gap
