"""Settings that learn, chosen by looking at the world."""

from lakegame.exact.scoring import score_random
from lakegame.learning.settings import LearningOptions, Schedule, Settings, with_options
from lakegame.worlds.world import World

TUTORIALS = {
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
    if all(options.get(name) is not None for name in LearningOptions.__annotations__):
        return with_options(Settings(), options)
    defaults = TUTORIALS.get(world.name) or general_defaults(world, score_random(world).win_rate)
    return with_options(defaults, options)


def general_defaults(world: World, lucky: float) -> Settings:
    """For a world that random play wins with chance `lucky`."""
    # A table of zeros teaches best, since value visibly spreads from the goal.
    # It learns only where random play finds the goal often enough.
    if lucky >= 0.0015:
        episodes = 10_000 if lucky >= 0.01 else 40_000
        # Only luck needs averaging out by a small final alpha.
        alpha = Settings.alpha if world.rules.slippery else Schedule(0.5, 0.1)
        return Settings(episodes=episodes, alpha=alpha)

    # Elsewhere, a table that starts too high makes the agent seek out what it has not tried.
    optimism = max(0.0, float(world.model.reward.max()))
    if world.rules.slippery:
        episodes = min(max(200_000, 500 * world.states), 1_000_000)
        alpha, epsilon = Schedule(0.5, 0.001), Schedule(0.2, 0.05)
    else:
        episodes = max(10_000, 40 * world.states)
        alpha, epsilon = Schedule(0.5, 0.1), Schedule(0.1, 0.05)
    return Settings(episodes=episodes, alpha=alpha, epsilon=epsilon, initial_q=optimism)
