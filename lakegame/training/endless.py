"""Telling training that will never end from training that is only long."""

from lakegame.base.errors import InputError

STRETCH = 100_000_000  # Steps over which the length of episodes is judged: a second or two.
DRAGGING = 10_000  # Even random play ends sooner than this in every named world.
MOST_STEPS_AHEAD = 1_000_000_000


class EndlessGuard:
    """Watches training with no step limit.

    An agent that is paid to stay, or afraid to leave, ends an episode only by exploring. As
    epsilon falls, each episode still ends, but all of them together would take days.
    """

    def __init__(self, steps: int, episodes: int, last_episode: int) -> None:
        self._steps, self._episodes, self._last_episode = steps, episodes, last_episode

    def check(self, steps: int, episodes: int) -> None:
        if steps - self._steps < STRETCH:
            return
        length = (steps - self._steps) // max(episodes - self._episodes, 1)
        left = self._last_episode - episodes
        self._steps, self._episodes = steps, episodes
        if length > DRAGGING and length * left > MOST_STEPS_AHEAD:
            raise InputError(
                f"The agent is not ending its episodes: they now last {length:,} steps or more, "
                f"and {left:,} are left.\nSet a step limit with max-steps, or make each step cost."
            )
