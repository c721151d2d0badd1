"""How often the default settings end within 5% of optimal. This one takes several minutes."""

from concurrent.futures import ThreadPoolExecutor

import lakegame
from lakegame.analysis.standards import is_near, standards_of
from lakegame.learners import LEARNERS
from lakegame.worlds.named import NAMED

FIRST_SEED = 1000
PENALTIES = {"rewards": (1, -1, 0)}
NAMED_WORLDS = [
    *((name, {}) for name in NAMED),
    ("taxi", {"rainy": True}),
    ("cliff", {"slippery": True}),
    *((name, {"slippery": False}) for name in ("lake", "lake8")),
    *((name, PENALTIES | {"slippery": ice}) for name in ("lake", "lake8") for ice in (True, False)),
]


def successes(world, seeds, least_wins=0, **options):
    """The runs that are near optimal in both wins and return."""
    best = standards_of(world).optimal

    def learns(seed):
        found = lakegame.score(lakegame.train(world, seed=seed, **options).q, world)
        near = is_near(found.win_rate, best.win_rate) and is_near(
            found.mean_return, best.mean_return
        )
        return near and found.win_rate >= least_wins

    with ThreadPoolExecutor(2) as threads:
        return sum(threads.map(learns, range(FIRST_SEED, FIRST_SEED + seeds)))


def label(name, options):
    return " ".join([name, *(f"{option}={value}" for option, value in options.items())])


def named_worlds(seeds=20):
    for algorithm in LEARNERS:
        counts = {
            label(*each): successes(
                lakegame.make_world(each[0], **each[1]), seeds, algorithm=algorithm
            )
            for each in NAMED_WORLDS
        }
        weak = [f"`{name}` {count}" for name, count in counts.items() if count < 0.95 * seeds]
        yield (
            f"`{algorithm}`, {len(counts)} named worlds and variations",
            f"{sum(counts.values())} of {seeds * len(counts)} runs",
            f"under 19 of 20: {', '.join(weak) or 'none'}",
        )


def random_lakes():
    for sizes, lakes in ((range(2, 17), 5), (range(17, 65), 1), (range(65, 129, 3), 1)):
        for slippery in (False, True):
            counts = []
            for size in sizes:
                for seed in range(500, 500 + lakes):
                    world = lakegame.make_world(f"random:{size}:{seed}", slippery=slippery)
                    counts.append(successes(world, 2, 0.85 * standards_of(world).ceiling.win_rate))
            ice = "slippery" if slippery else "firm"
            yield (
                f"Q-learning, {len(counts)} {ice} random lakes of side {sizes[0]} to {sizes[-1]}",
                f"{sum(counts)} of {2 * len(counts)} runs",
                "",
            )


def measure():
    yield from random_lakes()
    yield from named_worlds()
