"""What one cell shows of a scene, with art or without."""

from typing import NamedTuple

from lakegame.base.numerals import fitted
from lakegame.render.boards.scene import Scene
from lakegame.render.look import Ink
from lakegame.render.text import Line, Span, badge
from lakegame.worlds.kind import Action

WIDEST_VALUE = 5


class Face(NamedTuple):
    ground: str = ""
    """Empty where there is nothing to show."""
    best: tuple[Action, ...] = ()
    on_route: bool = False
    value: str = ""
    mark: str = ""
    """Why its value is pointed out: `updated` or `source`."""
    name: str = ""
    """The state's number."""
    each: tuple[tuple[Action, str, str], ...] = ()
    """When every value is shown: each action that was tried, with its colour and its number."""

    def arrows(self, ground: str) -> Line:
        """Of tied ones, the route takes the first."""
        signs = [Span(action.symbol, Ink(f"faint:{ground}", ground)) for action in self.best]
        if self.on_route and signs:
            signs[0] = badge("route", self.best[0].symbol)
        return signs

    def number(self, ground: str) -> Span:
        if self.mark:
            return badge(f"deep-{self.mark}", self.value)
        return Span(self.value, Ink(f"on:{ground}", ground, bold=self.on_route))


def face_of(scene: Scene, state: int, width: int) -> Face:
    """`width` is the room for one value."""
    width, overlay, actions = min(width, WIDEST_VALUE), scene.overlay, scene.world.kind.actions
    face = Face(name=str(state) if scene.numbered or state in scene.named else "")
    row = scene.values.q[state].tolist()
    best = scene.values.best_of(row)
    has_arrows = scene.world.has_choices and (not overlay or overlay.arrows)
    if scene.known[state]:
        value = fitted(scene.amounts[state], width, scene.decimals)
        face = face._replace(
            ground=f"heat{scene.heat[state]}",
            best=tuple(actions[action] for action in best if has_arrows),
            on_route=state in scene.on_route,
            value=value if not overlay or overlay.numbers else "",
        )
        if overlay and overlay.label:
            face = face._replace(value=overlay.label(state))
        if overlay and overlay.verdicts:
            face = face._replace(ground="bad" if overlay.amounts[state] else "heat0")
        if scene.every_value and scene.has_room_for_every_value:
            face = face._replace(each=_every_value(scene, state, width))
    if state in scene.also_updated and face.ground:
        face = face._replace(ground=f"glow:{face.ground}")
    if not overlay and (used := _value_in_use(scene, state, best[0])):
        mark, action = used
        # It says which action's value it is, unless the cell's own arrow does.
        is_plain = face.best == (actions[action],) or not scene.world.has_choices
        sign = "" if is_plain or width < 4 else actions[action].symbol
        face = face._replace(mark=mark, value=sign + fitted(row[action], width - len(sign)))
    return face


def _every_value(scene: Scene, state: int, width: int) -> tuple[tuple[Action, str, str], ...]:
    row, tried = scene.values.q[state], scene.values.tried[state]
    colours = [f"heat{heat}" for heat in scene.heat_of(row)]
    return tuple(
        (
            action,
            "tag" if row[number] == scene.values.start else colours[number],
            fitted(row[number], width, max(scene.decimals, 2)),
        )
        for number, action in enumerate(scene.world.kind.actions)
        if tried[number]
    )


def _value_in_use(scene: Scene, state: int, best: int) -> tuple[str, int] | None:
    if scene.updated and scene.updated[0] == state:
        return "updated", scene.updated[1]
    if scene.source == state and scene.known[state]:
        return "source", best if scene.source_action is None else scene.source_action
    return None


def places_of_values(face: Face, width: int, height: int) -> list[tuple[int, int, str, str]]:
    """Each value on the side that it moves to, as x, y, text and colour, if they all fit."""
    longest = max((len(text) for *_, text in face.each), default=0)
    others = [action for action, *_ in face.each if not action.is_move]
    has_others = bool(others)
    if width < 2 * longest + (5 if has_others else 3) or height < (4 if has_others else 3):
        return []
    places = []
    middle, margin = (height - 1) // 2, 1 if width >= 2 * longest + 7 else 0
    for action, colour, text in face.each:
        if not action.is_move:
            text = f"{action.symbol} {text}"
        centre, right = (width - len(text)) // 2, width - len(text) - margin
        x, y = {
            "up": (centre, 0),
            "down": (centre, height - (2 if has_others else 1)),
            "left": (margin, middle),
            "right": (right, middle),
        }.get(action.key, (0 if action in others[:1] else width - len(text), height - 1))
        places.append((x, y, text, colour))
    return places
