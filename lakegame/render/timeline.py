"""The timeline: where the run stands, how far it has been, and its marks."""

from lakegame.render.canvas import Canvas, Zone
from lakegame.render.look import Ink
from lakegame.render.sliders import paint_track
from lakegame.training.source import StepSource

SIGNS = {
    "intervention": ("◆", "updated"),
    "first reward": ("+", "good"),
    "first win": ("★", "goal"),
}


def paint_timeline(canvas: Canvas, width: int, run: StepSource) -> None:
    length = max(run.settings.episodes, run.furthest.episodes)

    def place(episode: int) -> int:
        return round(episode / length * (width - 1))

    knob = place(run.episodes)
    paint_track(canvas, 0, 0, width, run.episodes / length, "time")
    canvas.put(knob + 1, 0, "━" * (place(run.furthest.episodes) - knob), Ink("dim"))
    # The ends are kept free, so that a click can always reach them; a first comes before the rest.
    moments = [(min(max(place(m.episode), 1), width - 2), m) for m in run.moments]
    marks = {x: moment for x, moment in moments if moment.what == "intervention"}
    for x, moment in moments:
        if moment.what != "intervention":
            taken = x in marks and marks[x].step != moment.step
            marks[x + taken] = moment
    for x, moment in marks.items():
        if x != knob:
            sign, colour = SIGNS[moment.what]
            canvas.put(x, 0, sign, Ink(colour, bold=True))
            canvas.zones.append(Zone(x, 0, 1, 1, "point", "step", moment.step))
