"""The curve of a world with no choices: how far its values are from the true ones."""

import numpy as np

from lakegame.base.numerals import headline
from lakegame.exact.solving import Solution
from lakegame.render.chart import Chart, ChartLine
from lakegame.render.text import Line, muted, strong, tint
from lakegame.training.series import error_series
from lakegame.training.source import StepSource

POINTS = 50
ERROR_TITLE: Line = [strong("Error"), muted(", against the true values")]


def error_chart(source: StepSource, truth: Solution) -> Chart:
    """Up to where the source stands. It is moved, so give a fork."""
    total = max(source.settings.episodes, source.episodes)
    episodes = np.linspace(0, total, POINTS + 1).astype(int).clip(max=source.episodes)
    series = error_series(source, truth, np.unique(episodes).tolist())
    return Chart("error", total, total, [ChartLine(*series, "good")])


def off_by(error: float) -> Line:
    number = tint("good", headline("error", error), bold=True)
    return ["Its values are ", number, " from the true ones (root mean square)."]
