"""Long work in portions, since Ctrl+C is noticed only between calls of compiled code."""

from collections.abc import Iterator

MOST_WORK = 30_000_000  # Outcomes looked at in one call: under a tenth of a second.


def portions(sweeps: int, outcomes: int) -> Iterator[int]:
    """Split up so many sweeps, each over so many outcomes.

    All portions but the last are even, because the kernels alternate between two ways to sweep.
    """
    size = 2 * max(MOST_WORK // (2 * outcomes), 1)
    for done in range(0, sweeps, size):
        yield min(size, sweeps - done)
