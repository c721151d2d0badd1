"""One setting of a default run is spoiled. Does the first finding name a change that mends it?"""

import random
import time
from collections import Counter

import lakegame
from lakegame.analysis.standards import is_near, standards_of
from lakegame.learners import LEARNERS
from lakegame.worlds.named import NAMED

SPOILS = {
    "alpha": [0, 0.0005, 0.9, 1],
    "gamma": [0, 0.3, 0.6, 1],
    "epsilon": [0, 0.001, 1],
    "episodes": [3, 30, 150],
    "initial_q": [-50, 100],
    "ties": ["first"],
}
LONGEST = 20_000_000


def near_optimal(world, options):
    """Also gives the run, or None where it would never end."""
    run = lakegame.Run(world, **options)
    run.advance(LONGEST, run.settings.episodes)
    best = standards_of(world).optimal.mean_return
    near = run.finished and is_near(lakegame.score(run.q, world).mean_return, best)
    return near, run if run.finished else None


def cases(first_seed):
    """Runs that fail, though the same run with its defaults does not."""
    dice, worlds = random.Random(first_seed), [lakegame.make_world(name) for name in NAMED]
    while True:
        world, name = dice.choice(worlds), dice.choice(list(SPOILS))
        options = {"algorithm": dice.choice(list(LEARNERS)), "seed": dice.randrange(10**4, 10**9)}
        spoiled = options | {name: dice.choice(SPOILS[name])}
        near, run = near_optimal(world, spoiled)
        if run and not near and near_optimal(world, options)[0]:
            yield run, spoiled


def judged(run, options):
    """Whether the advice mends at least half of six further seeds."""
    began = time.perf_counter()
    finding = lakegame.doctor(run)[0]
    seconds = time.perf_counter() - began
    changed = run.settings.changed(**finding.options).as_options()
    seeds = range(options["seed"] + 1, options["seed"] + 7)
    mended = sum(near_optimal(run.world, changed | {"seed": seed})[0] for seed in seeds)
    return finding, bool(finding.options) and mended >= 3, seconds


def measure(count=300, first_seed=2027):
    kinds, times = Counter(), []
    for (run, options), _ in zip(cases(first_seed), range(count), strict=False):
        finding, mended, seconds = judged(run, options)
        kinds["missed" if not mended else "changed" if finding.change else "unlucky"] += 1
        times.append(seconds)
    times.sort()
    slow = sum(seconds > 2 for seconds in times)
    yield (
        f"One setting spoiled, {count} failing runs",
        f"{kinds['changed']} mended by the change, {kinds['unlucky']} rightly called unlucky",
        f"median {times[count // 2]:.2f} s, {slow} over 2 s, worst {times[-1]:.1f} s",
    )
