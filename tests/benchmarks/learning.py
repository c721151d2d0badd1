"""How often the default settings end within 5% of optimal. This one takes a few minutes."""

from concurrent.futures import ThreadPoolExecutor

import lakegame
from lakegame.catalog import NAMED


def successes(name, options, seeds):
    world = lakegame.make_world(name, **options)
    # The optimum at the usual discount or at the run's own, whichever is harder to match.
    discounts = (0.99, lakegame.Run(world).settings.gamma)
    best = max(lakegame.solve(world, gamma).score.headline(world) for gamma in discounts)

    def learns(seed):
        found = lakegame.score(lakegame.train(world, seed=seed).q, world).headline(world)
        return found >= best - 0.05 * abs(best)

    with ThreadPoolExecutor() as threads:
        return sum(threads.map(learns, range(1000, 1000 + seeds)))


def measure():
    named = [(name, {}) for name in NAMED] + [("taxi", {"rainy": True})]
    for name, options in named:
        label = f"`{name}{' --rainy' * bool(options)}`"
        yield f"Defaults on {label}", f"{successes(name, options, 200)} of 200 seeds", ""
    for slippery in (False, True):
        names = [f"random:{size}:{seed}" for size in range(2, 17) for seed in range(500, 505)]
        counts = [successes(name, {"slippery": slippery}, 20) for name in names]
        kind, weak = "slippery" if slippery else "firm", sum(count < 19 for count in counts)
        yield (
            f"Defaults on {len(names)} {kind} random lakes, 2×2 to 16×16",
            f"{sum(counts):,} of {20 * len(names):,} runs",
            f"lakes under 19 of 20 seeds: {weak}; the worst has {min(counts)}",
        )
