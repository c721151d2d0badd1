"""Settings that learn, chosen by looking at the world."""

from functools import lru_cache

from lakegame.exact.scoring import random_baseline
from lakegame.learners.learner import Learner
from lakegame.training.settings import (
    NEEDED,
    LearningOptions,
    Schedule,
    Settings,
    Visits,
    settings_with,
)
from lakegame.worlds.named import NAMED
from lakegame.worlds.world import World

RARE_WIN, COMMON_WIN = 0.0015, 0.01
GAMMAS = (0.99, 0.995, 0.998, 0.999, 0.9995)
OF_NAMED_WORLDS = {
    # Exploring to the end, so that the cells off the best way get the book's arrows too.
    "four-by-three": Settings(50_000, Visits(10), 1.0, Schedule(1, 0.2)),
    "taxi-tutorial": Settings(
        episodes=100_000,
        alpha=Schedule(0.1, 0.1),
        gamma=0.6,
        epsilon=Schedule(0.1, 0.1),
        ties="first",
    ),
    "lake-tutorial": Settings(
        episodes=1000,
        alpha=Schedule(0.8, 0.8),
        gamma=0.95,
        epsilon=Schedule(1, 0.01),
        decay_over=0.4,
        ties="first",
    ),
}


def settings_for(world: World, options: LearningOptions) -> Settings:
    """The defaults for a world, with the user's options laid over them."""
    given = {name for name, value in options.items() if value is not None}
    if given.issuperset(NEEDED) and given & {"epsilon", "softmax"}:
        return settings_with(Settings(), options)
    learner = settings_with(Settings(), options).learner
    if world.name in OF_NAMED_WORLDS and learner.name == Settings.algorithm:
        return settings_with(OF_NAMED_WORLDS[world.name], options)
    return settings_with(general_defaults(world, learner), options)


def general_defaults(world: World, learner: Learner) -> Settings:
    """Q-learning's for that kind of world, with what the learner declares laid over them."""
    kind, settings = _for_q_learning(world)
    own = settings.changed(algorithm=learner.name, **learner.defaults.get(kind, {}))
    gamma = NAMED[world.name].gamma if world.name in NAMED else None
    return own.changed(episodes=max(own.episodes, settings.episodes), gamma=gamma)


@lru_cache(8)
def _for_q_learning(world: World) -> tuple[str, Settings]:
    if world.name == "random-walk":
        return "book", Settings(100, Schedule(0.1, 0.1), epsilon=Schedule(0, 0), initial_q=0.5)
    if world.kind.rewards_are == "unknown":
        return "unknown", _for_any_world(world)
    slippery = world.rules.slippery
    if world.kind.measure == "mean_return" and _every_step_costs(world):
        # Zeros are optimistic here, and with no discount a loop can never look as good as an end.
        if slippery:
            return "costs", Settings(20_000, Schedule(0.2, 0.003), 1.0, Schedule(0.1, 0.1))
        return "costs", Settings(500, Schedule(0.5, 0.5), 1.0, Schedule(0.1, 0.1))  # The book's.

    # A table of zeros teaches best, since value visibly spreads from the goal. On a lake it learns
    # only if random play finds the goal, and nothing frightens the agent away from looking.
    lucky = random_baseline(world).win_rate
    if world.kind.rewards_are == "anywhere" and (lucky < RARE_WIN or world.model.reward.min() < 0):
        return "optimistic", _optimistic(world)
    # Only luck needs averaging out by a small final alpha.
    alpha = Settings.alpha if slippery else Schedule(0.5, 0.1)
    return "zeros", Settings(10_000 if lucky >= COMMON_WIN else 40_000, alpha)


def _every_step_costs(world: World) -> bool:
    model = world.model
    return bool((model.reward[world.playable][model.chance[world.playable] > 0] < 0).all())


def _optimistic(world: World) -> Settings:
    """A table that starts too high makes the agent seek out what it has not tried.

    The way to the goal grows with the lake's side, and so does everything else.
    """
    side = max(world.kind.rows, world.kind.columns, 4)
    # The goal must show from the start, about twelve sides of slipping steps away.
    gamma = next((gamma for gamma in GAMMAS if 1 / (1 - gamma) >= 12 * side), GAMMAS[-1])
    return Settings(
        episodes=max(50_000, 800 * side),
        # By visits, since far cells are reached late, and must still learn quickly then.
        alpha=Visits(max(100, 15 * side)),
        gamma=gamma,
        # A few random moves an episode give a risky action that was unlucky another chance.
        epsilon=Schedule(float(f"{1 / side:.2g}"), 0),
        decay_over=0.7,
        initial_q=max(float(world.model.reward.max()), 0.0),
    )


def _for_any_world(world: World) -> Settings:
    """Nothing is known of it, so it gets time, much exploring, and an α that averages luck out."""
    return Settings(
        episodes=200_000,
        alpha=Visits(20),
        epsilon=Schedule(1, 0.1),
        initial_q=max(float(world.model.reward.max()), 0.0),
    )
