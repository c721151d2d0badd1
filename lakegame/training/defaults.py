"""Settings that learn, chosen by looking at the world."""

from lakegame.exact.scoring import score_random
from lakegame.training.settings import ON_POLICY, LearningOptions, Schedule, Settings, settings_with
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
        return settings_with(Settings(), options)
    algorithm = settings_with(Settings(), options).algorithm
    if world.name in TUTORIALS and algorithm == Settings.algorithm:
        return settings_with(TUTORIALS[world.name], options)
    return settings_with(general_defaults(world, score_random(world).win_rate, algorithm), options)


def general_defaults(world: World, lucky: float, algorithm: str) -> Settings:
    """For a world that random play wins with chance `lucky`."""
    if world.model.reward.max() < 0:
        return _where_every_step_costs(world, algorithm)
    # A table of zeros teaches best, since value visibly spreads from the goal.
    # It learns only where random play finds the goal often enough.
    if lucky < 0.0015:
        return _optimistic(world, algorithm)
    if algorithm != "q-learning":
        # SARSA learns the best policy only once it stops exploring; two tables need more time.
        return Settings(40_000, Schedule(0.3, 0.003), epsilon=Schedule(0.5, 0), decay_over=0.8)
    # Only luck needs averaging out by a small final alpha.
    alpha = Settings.alpha if world.rules.slippery else Schedule(0.5, 0.1)
    return Settings(10_000 if lucky >= 0.01 else 40_000, alpha)


def _optimistic(world: World, algorithm: str) -> Settings:
    """A table that starts too high makes the agent seek out what it has not tried."""
    optimism, end = float(world.model.reward.max()), 0 if algorithm in ON_POLICY else 0.05
    if not world.rules.slippery:
        episodes = max(10_000, 40 * world.states)
        return Settings(
            episodes, Schedule(0.5, 0.1), epsilon=Schedule(0.1, end), initial_q=optimism
        )
    # On ways this long, γ 0.99 can put a gamble within noise of the safe way, and learn either.
    episodes = min(max(200_000, 500 * world.states), 1_000_000)
    return Settings(episodes, Schedule(0.5, 0.001), 0.995, Schedule(0.2, end), initial_q=optimism)


def _where_every_step_costs(world: World, algorithm: str) -> Settings:
    """Zeros are optimistic here, and with no discount a loop can never look as good as an end."""
    if algorithm in ON_POLICY:
        # Exploring must end before the falls that it brings have put the agent off the edge.
        return Settings(20_000, Schedule(0.01, 0.01), 1.0, Schedule(0.1, 0), decay_over=0.01)
    if algorithm == "double-q":
        return Settings(20_000, Schedule(0.1, 0.01), 1.0, Schedule(0.5, 0.5))
    if world.rules.slippery:
        return Settings(20_000, Schedule(0.2, 0.003), 1.0, Schedule(0.1, 0.1))
    return Settings(500, Schedule(0.5, 0.5), 1.0, Schedule(0.1, 0.1))  # As in the textbook.
