"""Which screen shows which state."""

from typing import Any, TypeVar

from lakegame.app.mode import Mode
from lakegame.app.screens.blind.screen import BlindScreen
from lakegame.app.screens.blind.state import Blind
from lakegame.app.screens.check_up.screen import CheckUpScreen
from lakegame.app.screens.check_up.state import CheckUp
from lakegame.app.screens.coach.screen import CoachScreen
from lakegame.app.screens.coach.state import Coaching
from lakegame.app.screens.compare.screen import CompareScreen
from lakegame.app.screens.compare.state import Comparing
from lakegame.app.screens.debug.screen import DebugScreen
from lakegame.app.screens.debug.state import Debugging
from lakegame.app.screens.editor.screen import EditorScreen
from lakegame.app.screens.editor.state import Editor
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.screens.lessons.screen import ReadingScreen
from lakegame.app.screens.lessons.state import Reading
from lakegame.app.screens.menu.screen import MenuScreen
from lakegame.app.screens.menu.state import Menu
from lakegame.app.screens.planning.screen import PlanningScreen
from lakegame.app.screens.planning.state import Planning
from lakegame.app.screens.play.screen import PlayScreen
from lakegame.app.screens.play.state import Playing
from lakegame.app.screens.predict.screen import PredictScreen
from lakegame.app.screens.predict.state import Predict
from lakegame.app.screens.race.screen import RaceScreen
from lakegame.app.screens.race.state import Race
from lakegame.app.screens.review.screen import ReviewScreen
from lakegame.app.screens.review.state import Review
from lakegame.app.screens.train.screen import TrainScreen
from lakegame.app.screens.train.state import Training
from lakegame.app.screens.watch.screen import WatchScreen
from lakegame.app.screens.watch.state import Watching

State = TypeVar("State", bound=Mode)


def _pair(
    state: type[State], screen: type[GameScreen[State]]
) -> tuple[type[Mode], type[GameScreen[Any]]]:
    """This is here for mypy, which checks that the two go together."""
    return state, screen


# In the order in which they are got ready.
SCREENS = dict(
    [
        _pair(Training, TrainScreen),
        _pair(Coaching, CoachScreen),
        _pair(Watching, WatchScreen),
        _pair(Menu, MenuScreen),
        _pair(Debugging, DebugScreen),
        _pair(Blind, BlindScreen),
        _pair(CheckUp, CheckUpScreen),
        _pair(Comparing, CompareScreen),
        _pair(Editor, EditorScreen),
        _pair(Planning, PlanningScreen),
        _pair(Playing, PlayScreen),
        _pair(Predict, PredictScreen),
        _pair(Race, RaceScreen),
        _pair(Reading, ReadingScreen),
        _pair(Review, ReviewScreen),
    ]
)
