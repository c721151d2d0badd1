"""Numbers as people read them."""

import math
from fractions import Fraction


def fitted(value: float, width: int, most_decimals: int = 3) -> str:
    """As many digits as fit. Only an exact zero is written as one."""
    if value == 0:
        return "0"
    for decimals in range(min(width - 1, most_decimals), -1, -1):
        text = f"{value:.{decimals}f}"
        if abs(float(text)) < 1 and decimals:
            text = text.replace("0.", ".", 1)
        if len(text) <= width and float(text):
            return text
    decimal = f"{value:.1g}".replace("0.", ".", 1)
    power = f"{value:.0e}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")
    for text in (decimal, power):
        if len(text) <= width and "e-0" not in text and "e+" not in text:
            return text
    if abs(value) < 1:
        return ">0" if value > 0 else "<0"
    return "big" if value > 0 else "low" if width < 4 else "-big"


def figure(value: float) -> str:
    """Enough digits to follow a sum by hand."""
    if value == 0:
        return "0"
    return f"{value:.3f}" if 0.1 <= abs(value) < 1000 else plain(value, 3 if abs(value) < 1 else 6)


def plain(value: float, digits: int = 4) -> str:
    """No more digits than the number has."""
    return f"{value + 0.0:,.{max(digits, len(f'{abs(value):.0f}'))}g}"


def signed(value: float) -> str:
    return f"+{plain(value)}" if value > 0 else plain(value)


def mean(value: float, decimals: int = 2) -> str:
    if math.isnan(value):
        return "none"
    if math.isinf(value):
        return "infinity" if value > 0 else "-infinity"
    if 0 < abs(value) < 10**-decimals:
        return plain(value, 2) if abs(value) > 1e-6 else f"{0:.{decimals}f}"
    return f"{value:,.{decimals}f}"


def percent(share: float, decimals: int = 0) -> str:
    """Never 0% or 100% for something that is not."""
    for places in range(decimals, max(decimals, 2) + 1):
        text = f"{100 * share:.{places}f}"
        if 0 < float(text) < 100 or not 1e-12 < share < 1 - 1e-12:
            return f"{text}%"
    return "<.01%" if share < 0.5 else ">99.9%"


def chance(share: float) -> str:
    """As in "1 in 3" or "80%"."""
    one_in = 1 / max(share, 1e-9)
    whole = one_in <= 100 and abs(one_in - round(one_in)) < 1e-6
    return f"1 in {one_in:.0f}" if whole else percent(share)


def a_chance(share: float) -> str:
    """As in "a 1 in 3 chance" or "an 80% chance"."""
    text = chance(share)
    return f"{'an' if text.startswith(('8', '11', '18')) else 'a'} {text} chance"


def exact_chance(share: float) -> str:
    """For sums, where a third is not 0.33."""
    fraction, decimal = Fraction(share).limit_denominator(12), plain(share, 9)
    return str(fraction) if len(decimal) > 5 and abs(fraction - share) < 1e-12 else decimal


def roughly(count: float) -> str:
    for size, word in ((1e9, "billion"), (1e6, "million")):
        if count >= size:
            return f"{plain(count / size, 2)} {word}"
    return f"{float(f'{count:.3g}'):,.0f}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def headline(measure: str, value: float) -> str:
    """A win rate, a mean return or an error, briefly."""
    if measure == "error":
        return mean(value, 3 if value < 10 else 1)
    return percent(value) if measure == "win_rate" else mean(value, 2 if abs(value) < 100 else 0)


def measure_noun(measure: str) -> str:
    return "wins" if measure == "win_rate" else "return"


def measure_verb(measure: str) -> str:
    return {"win_rate": "wins", "error": "is off by"}.get(measure, "earns")


def measure_plural_verb(measure: str) -> str:
    return "win" if measure == "win_rate" else "earn"


def brief_count(count: float) -> str:
    """In four characters at most."""
    for size, letter in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if count >= 0.9995 * size:
            decimals = 1 if count < 9.95 * size else 0
            return f"{count / size:.{decimals}f}{letter}"
    return f"{count:.0f}"


def printable(text: str) -> str:
    """Control characters in a file's name must not reach a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else "?" for c in text)


def stars_text(stars: int) -> str:
    return "★" * stars + "☆" * (3 - stars)
