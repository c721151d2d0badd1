"""The whole screen, as one picture."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from lakegame.game.mode import Command
from lakegame.game.page import OpenPage
from lakegame.game.session import Session
from lakegame.game.talk import Talk
from lakegame.render import lesson
from lakegame.render.big import paint_big
from lakegame.render.canvas import Canvas
from lakegame.render.chrome import KEY_SIGNS, paint_footer, paint_header
from lakegame.render.text import Line, Span, key, length, muted, strong, tint
from lakegame.render.views.view import View

LEAST_WIDTH, LEAST_HEIGHT = 80, 24
ROOM_FOR_ALL_PANELS = 15


def view_of(session: Session) -> View[Any]:
    """A mode names its view, which is imported when it is first shown."""
    name = session.mode.view
    module = import_module(f"lakegame.render.views.{name}")
    view: View[Any] = getattr(module, name.title().replace("_", "") + "View")(session.mode, session)
    return view


def paint_frame(
    session: Session, width: int, height: int, always: Sequence[Command] = ()
) -> Canvas:
    """`always` are the commands that the screen itself adds."""
    canvas = Canvas(width, height)
    if width < LEAST_WIDTH or height < LEAST_HEIGHT:
        _ask_for_room(canvas)
        return canvas
    view, page = view_of(session), session.page
    projector = session.preferences.projector
    padding = int(height >= 32 and not projector)

    header = Canvas(width, 1, "panel")
    if page:
        title = page.title if session.mode.wide else page.lesson_title
        paint_header(header, session, [strong(f"{title} "), *lesson.place_in(page)], view.scene)
    else:
        paint_header(header, session, [strong(view.title)._replace(key="w")], view.scene)
    canvas.paste(0, 0, header)

    story = Canvas(width, lesson.STORY_LINES + 1 + padding, "panel")
    story_at = height - 1 - story.height
    left = _paint_middle(canvas, view, page, range(1, story_at), padding)
    indent = max(1, min(left + 1, width - LEAST_WIDTH))
    words = Canvas(width - indent - 1, lesson.STORY_LINES, "panel")
    told = lesson.page_lines(page, words.width, spaced=False) if page and session.mode.wide else []
    words.paragraphs(0, _said(session.talk, words.width) or told or view.story())
    story.paste(indent, padding, words)
    status = Canvas(width - 2, 1, "panel")
    view.status(status)
    story.paste(1, story.height - 1, status)
    canvas.paste(0, story_at, story)

    footer = Canvas(width, 1)
    usable = [each for each in (*session.commands(), *always) if not session.types(each.key)]
    paint_footer(footer, usable, most=4 if projector else 12)
    canvas.paste(0, height - 1, footer)
    return canvas


def _paint_middle(
    canvas: Canvas, view: View[Any], page: OpenPage | None, rows: range, padding: int
) -> int:
    """The board and its panels, side by side and centred; returns their left edge."""
    if view.mode.wide:
        canvas.paste(0, rows.start, view.board(canvas.width, len(rows)))
        return 0
    narrow = canvas.width < 100 or (view.session.preferences.projector and not page)
    least_side = lesson.NARROWEST_SIDE if narrow else 38
    board = view.board(canvas.width - least_side - 2 - 2 * padding, len(rows))
    spare = canvas.width - board.width - least_side
    side_width = least_side + min(max(spare - 8, 0), 26)
    between = min((canvas.width - board.width - side_width + 1) // 3 or 1, 5)
    left = (canvas.width - board.width - side_width - between) // 2
    canvas.paste(left, rows.start + (len(rows) - board.height) // 2, board)

    side = Canvas(side_width, len(rows) - 2 * padding)
    top = lesson.paint_page(side, page) if page else 0
    panels = Canvas(side_width, side.height - top)
    _paint_panels(panels, view, page)
    side.paste(0, top, panels)
    canvas.paste(left + board.width + between, rows.start + padding, side)
    return left


def _paint_panels(canvas: Canvas, view: View[Any], page: OpenPage | None) -> None:
    wanted = page.panel if page else ""
    if view.session.preferences.projector and not wanted and (headline := view.headline()):
        if canvas.height >= 4:
            caption, number = headline
            big = paint_big(
                number, "updated", canvas.width, canvas.height - 1, view.session.preferences.ascii
            )
            y = 0 if page else max((canvas.height - big.height) // 2 - 2, 0)
            canvas.write(0, y, [strong(caption)])
            canvas.paste(0, y + 1 + (canvas.height > big.height + 2), big)
    elif (
        not page
        or wanted == "side"
        or canvas.height >= ROOM_FOR_ALL_PANELS + 2 * (view.world.actions > 4)
    ):
        view.side(canvas)
    elif wanted:
        view.panel(canvas, wanted)


def _said(talk: Talk, width: int) -> list[Line]:
    if not talk.question:
        return [[tint("updated", line)] for line in talk.notice.splitlines()]
    lines: list[list[Span | str]] = [[tint("updated", talk.question, bold=True)], []]
    for answer in talk.commands():
        name = key(answer.key)._replace(text=KEY_SIGNS.get(answer.key, answer.key))
        entry = [name, Span(f" {answer.about}    ", key=answer.key)]
        if length(lines[-1]) + length(entry) > width:
            lines.append([])
        lines[-1] += entry
    return list(lines)


def _ask_for_room(canvas: Canvas) -> None:
    needs = f"lakegame needs {LEAST_WIDTH}×{LEAST_HEIGHT}."
    advice = f"This window is {canvas.width}×{canvas.height}: enlarge it, or press q to quit."
    canvas.paragraphs(max(canvas.height // 2 - 2, 0), [[strong(needs)], [muted(advice)]], margin=1)
