"""The timeline: where a run stands, how far it has been, and its marks."""

from lakegame.render.canvas import Canvas
from lakegame.render.look import Ink
from lakegame.render.text import Line, strong, tint
from lakegame.training.source import Moment, StepSource

SIGNS = {
    "intervention": ("◆", "updated"),
    "bug": ("!", "bad"),
    "first reward": ("+", "good"),
    "first win": ("★", "goal"),
}


def track(width: int, share: float) -> Line:
    """With a knob, as sliders have it too."""
    knob = round(share * (width - 1))
    return [tint("accent", "━" * knob), strong("●"), tint("track", "─" * (width - 1 - knob))]


def episodes_covered(run: StepSource) -> int:
    return max(run.settings.episodes, run.furthest.episodes)


def marks(run: StepSource, width: int) -> dict[int, Moment]:
    """By column. The ends are kept free, so that a click can always reach them."""
    placed = [(min(max(_column(run, m.episode, width), 1), width - 2), m) for m in run.moments]
    found = {x: moment for x, moment in placed if moment.what == "intervention"}
    for x, moment in placed:
        if moment.what != "intervention":
            taken = x in found and found[x].step != moment.step
            found[x + 1 if taken else x] = moment
    found.pop(_column(run, run.episodes, width), None)
    return found


def paint_timeline(run: StepSource, width: int) -> Canvas:
    canvas, knob = Canvas(width, 1, "panel"), _column(run, run.episodes, width)
    canvas.write(0, 0, track(width, run.episodes / episodes_covered(run)))
    canvas.put(knob + 1, 0, "━" * (_column(run, run.furthest.episodes, width) - knob), Ink("dim"))
    for x, moment in marks(run, width).items():
        sign, colour = SIGNS[moment.what]
        canvas.put(x, 0, sign, Ink(colour, bold=True))
    return canvas


def _column(run: StepSource, episode: int, width: int) -> int:
    return round(episode / episodes_covered(run) * (width - 1))
