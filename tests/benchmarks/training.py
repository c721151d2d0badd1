"""Training speed, beside the baselines."""

from functools import partial

import gymnasium

import lakegame
from tests.benchmarks import baseline_learners, baselines
from tests.benchmarks.measuring import command_seconds, seconds

SETTINGS = {"alpha": 0.1, "gamma": 0.6, "epsilon": 0.1, "initial_q": 0}
WORLDS = {"taxi": ("Taxi-v4", 1_350_000), "lake8": ("FrozenLake8x8-v1", 640_000)}


def best_speed(baseline, env_id, steps, tries=3):
    results = (baseline(gymnasium.make(env_id), steps) for _ in range(tries))
    return max(count / duration for count, duration in results)


def our_speed(world, episodes, **options):
    train = partial(lakegame.train, world, episodes=episodes, **SETTINGS, **options)
    steps = train().steps
    return steps, steps / seconds(train, 5)


def measure():
    for world, (env_id, episodes) in WORLDS.items():
        steps, ours = our_speed(world, episodes)
        numba = best_speed(baselines.run_numba, env_id, 20_000_000)
        tutorial = best_speed(baselines.run_gymnasium, env_id, 200_000, tries=1)
        yield (
            f"Q-learning on `{world}`, {steps / 1e6:.0f} million steps",
            f"{ours / 1e6:.0f} million steps/s",
            f"{ours / numba:.1f}× the Numba loop, {ours / tutorial:,.0f}× the Gymnasium loop",
        )
        if world == "taxi":
            whole = command_seconds("run taxi-tutorial")
            theirs = lakegame.train("taxi-tutorial").steps / tutorial
            yield (
                "`lakegame run taxi-tutorial`, whole process",
                f"{whole:.2f} s",
                f"1/{theirs / whole:.0f} of the Gymnasium loop's time",
            )

    for name in ("monte-carlo", "sarsa-lambda", "dyna-q"):
        for world, (env_id, episodes) in WORLDS.items():
            steps, ours = our_speed(world, episodes // 10, algorithm=name)
            theirs = best_speed(partial(baseline_learners.run, name), env_id, steps)
            yield (
                f"`{name}` on `{world}`, {steps / 1e6:.0f} million steps",
                f"{ours / 1e6:.0f} million steps/s",
                f"{ours / theirs:.1f}× its Numba loop",
            )

    small = command_seconds("run lake")
    for line in ("run random:64", "run random:128", "solve random:128"):
        large = command_seconds(line, 2)
        yield f"`lakegame {line}`", f"{large:.1f} s", f"{large / small:.1f}× `lakegame run lake`"
