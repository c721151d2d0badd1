"""The painter of the cliff."""

from lakegame.render.boards.lake import LakePainter
from lakegame.render.look import Ink
from lakegame.render.text import Span, badge
from lakegame.worlds.cliff import Cliff


class CliffPainter(LakePainter):
    actions = Cliff.actions
    ground = "grass"
    hazard = ("^", "cliff", "wall")
    key = (
        (badge("player", "@"), "player"),
        (Span("^", Ink("wall", "water")), "cliff"),
        (badge("finish", "★"), "goal"),
    )
