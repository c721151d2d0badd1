"""The learners, one file each, in plain Python. The training loop compiles them."""

from importlib import import_module

from lakegame.learners.learner import Learner, Setting

FILES = (
    "q_learning",
    "sarsa",
    "expected_sarsa",
    "double_q",
    "monte_carlo",
    "sarsa_lambda",
    "dyna_q",
)

_DECLARED: list[Learner] = [import_module(f"{__name__}.{file}").LEARNER for file in FILES]
LEARNERS = {learner.name: learner for learner in _DECLARED}
OWN_SETTINGS: dict[str, Setting] = {
    setting.name: setting for learner in _DECLARED for setting in learner.settings
}
