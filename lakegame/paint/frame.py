"""The whole screen, as one picture."""

from collections.abc import Sequence
from typing import Any

from lakegame.game.arcade.blind import Blind
from lakegame.game.arcade.editor import Editor
from lakegame.game.arcade.race import Race
from lakegame.game.arcade.review import Review
from lakegame.game.clinic import CheckUp
from lakegame.game.comparing import Comparing
from lakegame.game.menu import Menu
from lakegame.game.mode import Command, Mode
from lakegame.game.planning import Planning
from lakegame.game.playing import Playing
from lakegame.game.session import Session
from lakegame.game.talk import Talk
from lakegame.game.training import Training
from lakegame.game.visit import Waiting
from lakegame.game.watching import Watching
from lakegame.paint.canvas import Canvas
from lakegame.paint.chrome import KEY_SIGNS, paint_footer, paint_header
from lakegame.paint.text import Line, Span, key, length, muted, strong, tint
from lakegame.paint.views.blind import BlindView
from lakegame.paint.views.check_up import CheckUpView
from lakegame.paint.views.comparing import ComparingView
from lakegame.paint.views.editor import EditorView
from lakegame.paint.views.menu import MenuView
from lakegame.paint.views.planning import PlanningView
from lakegame.paint.views.play import PlayView
from lakegame.paint.views.race import RaceView
from lakegame.paint.views.review import ReviewView
from lakegame.paint.views.train import TrainView
from lakegame.paint.views.view import View
from lakegame.paint.views.waiting import WaitingView
from lakegame.paint.views.watch import WatchView

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
STORY_LINES = 4
VIEWS: dict[type[Mode], type[View[Any]]] = {
    Playing: PlayView,
    Watching: WatchView,
    Training: TrainView,
    Waiting: WaitingView,
    Menu: MenuView,
    Comparing: ComparingView,
    Planning: PlanningView,
    CheckUp: CheckUpView,
    Review: ReviewView,
    Race: RaceView,
    Blind: BlindView,
    Editor: EditorView,
}


def paint_frame(
    session: Session, width: int, height: int, always: Sequence[Command] = ()
) -> Canvas:
    """`always` are the commands that the screen itself adds."""
    canvas = Canvas(width, height)
    if width < LEAST_WIDTH or height < LEAST_HEIGHT:
        _ask_for_room(canvas)
        return canvas
    view = VIEWS[type(session.mode)](session.mode, session)
    padding = int(height >= 32)

    header = Canvas(width, 1, "panel")
    paint_header(header, session, view.title, view.scene)
    canvas.paste(0, 0, header)

    story = Canvas(width, STORY_LINES + 1 + padding, "panel")
    story_at = height - 1 - story.height
    left = _paint_middle(canvas, view, range(1, story_at), padding)
    indent = max(1, min(left + 1, width - LEAST_WIDTH))
    words = Canvas(width - indent - 1, STORY_LINES, "panel")
    words.paragraphs(0, _said(session.talk, words.width) or view.story())
    story.paste(indent, padding, words)
    status = Canvas(width - 2, 1, "panel")
    view.status(status)
    story.paste(1, story.height - 1, status)
    canvas.paste(0, story_at, story)

    footer = Canvas(width, 1)
    paint_footer(footer, [*session.commands(), *always])
    canvas.paste(0, height - 1, footer)
    return canvas


def _paint_middle(canvas: Canvas, view: View[Any], rows: range, padding: int) -> int:
    """The board and its panels, side by side and centred; returns their left edge."""
    if view.wide:
        canvas.paste(0, rows.start, view.board(canvas.width, len(rows)))
        return 0
    least_side = 29 if canvas.width < 100 else 38
    board = view.board(canvas.width - least_side - 2 - 2 * padding, len(rows))
    spare = canvas.width - board.width - least_side
    side_width = least_side + min(max(spare - 8, 0), 26)
    between = min((canvas.width - board.width - side_width + 1) // 3 or 1, 5)
    left = (canvas.width - board.width - side_width - between) // 2
    canvas.paste(left, rows.start + (len(rows) - board.height) // 2, board)

    side = Canvas(side_width, len(rows) - 2 * padding)
    view.side(side)
    canvas.paste(left + board.width + between, rows.start + padding, side)
    return left


def _said(talk: Talk, width: int) -> list[Line]:
    if not talk.question:
        return [[tint("updated", line)] for line in talk.notice.splitlines()]
    lines: list[list[Span | str]] = [[tint("updated", talk.question, bold=True)], []]
    for answer in talk.commands():
        about = answer.about
        name = key(answer.key)._replace(text=KEY_SIGNS.get(answer.key, answer.key))
        entry = [name, Span(f" {about}    ", key=answer.key)]
        if length(lines[-1]) + length(entry) > width:
            lines.append([])
        lines[-1] += entry
    return list(lines)


def _ask_for_room(canvas: Canvas) -> None:
    needs = f"lakegame needs {LEAST_WIDTH}×{LEAST_HEIGHT}."
    advice = f"This window is {canvas.width}×{canvas.height}: enlarge it, or press q to quit."
    canvas.paragraphs(max(canvas.height // 2 - 2, 0), [[strong(needs)], [muted(advice)]], margin=1)
