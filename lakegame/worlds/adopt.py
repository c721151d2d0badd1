"""A world from a user's own Gymnasium environment."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from lakegame.base.errors import InputError, whole_number
from lakegame.worlds.model import Model
from lakegame.worlds.rules import MOST_STEPS
from lakegame.worlds.world import OF_GYMNASIUM, World

if TYPE_CHECKING:
    import gymnasium

# Any other wrapper may change rewards, states or endings where the table cannot show it.
ONLOOKERS = (
    "HumanRendering",
    "OrderEnforcing",
    "PassiveEnvChecker",
    "RecordEpisodeStatistics",
    "RecordVideo",
    "RenderCollection",
)


def adopt(env: "gymnasium.Env[Any, Any]") -> World:
    """Read an environment's table, starts and step limit, and leave it untouched."""
    import gymnasium
    from gymnasium.envs import toy_text

    from lakegame.worlds.own_env import rules_of_own
    from lakegame.worlds.table_env import TableEnv

    limits: list[Any] = []
    onlookers = [getattr(gymnasium.wrappers, name) for name in ONLOOKERS]
    inner: Any = env
    while isinstance(inner, gymnasium.Wrapper):
        if type(inner) is gymnasium.wrappers.TimeLimit:
            # With no spec, it has no public name.
            limits.append(inner.spec.max_episode_steps if inner.spec else inner._max_episode_steps)  # noqa: SLF001
        elif type(inner) not in onlookers and not getattr(inner, "only_watches", False):
            raise InputError(
                f"The wrapper {type(inner).__name__} may change the rules in ways that the "
                "transition table does not show. Pass the environment without it."
            )
        inner = inner.env
    max_steps = whole_number("The step limit", min(limits, default=0), 0, MOST_STEPS)
    name = inner.spec.id if inner.spec else getattr(inner, "world_name", "")
    for kind in OF_GYMNASIUM:
        if type(inner).step is getattr(toy_text, kind.env_name).step:
            rules = kind.rules_of(inner, max_steps)
            return World(
                name or rules.kind, rules, Model.read(inner.P, inner.initial_state_distrib)
            )
    if type(inner) is TableEnv:
        table = Model.read(inner.P, inner.initial_state_distrib)
        return World(name, replace(inner.rules, max_steps=max_steps), table)
    return World(name or type(inner).__name__, rules_of_own(inner, max_steps))
