"""Training speed, beside the baselines."""

import lakegame
from tests.benchmarks.measuring import baseline, command_seconds, seconds

SETTINGS = {"alpha": 0.1, "gamma": 0.6, "epsilon": 0.1}


def measure():
    for world, env_id, episodes in (
        ("taxi", "Taxi-v4", 1_350_000),
        ("lake8", "FrozenLake8x8-v1", 640_000),
    ):

        def train(world=world, episodes=episodes):
            return lakegame.train(world, episodes=episodes, **SETTINGS)

        steps = train().steps
        ours = steps / seconds(train, 5)
        numba = max(baseline("numba", env_id) for _ in range(3))
        tutorial = baseline("gymnasium", env_id)
        yield (
            f"`train` on `{world}`, {steps / 1e6:.0f} million steps",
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
