"""What the screens of Train and Debug share: a curve and a timeline that can be clicked."""

from functools import partial
from typing import TypeVar

from lakegame.app.screens.table_screen import TableScreen
from lakegame.app.screens.timeline_mode import TimelineMode
from lakegame.app.session import Session
from lakegame.app.widgets.curve import CurveChart
from lakegame.app.widgets.timeline import Timeline

Shown = TypeVar("Shown", bound=TimelineMode)


class TimelineScreen(TableScreen[Shown]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.curve, self.timeline = CurveChart("curve"), Timeline()

    def on_curve_chart_picked(self, event: CurveChart.Picked) -> None:
        self.act(partial(self.mode.to_episode, event.episode))

    def on_timeline_picked(self, event: Timeline.Picked) -> None:
        if event.step is None:
            self.act(partial(self.mode.to_episode, event.episode))
        else:
            self.act(partial(self.mode.seek, event.step))
