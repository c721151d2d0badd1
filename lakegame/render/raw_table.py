"""The Q-table as rows of numbers."""

from lakegame.numerals import fitted
from lakegame.render.canvas import Canvas, Zone
from lakegame.render.look import Ink
from lakegame.render.scene import Scene
from lakegame.render.text import Span, badge, muted, strong, tint


def paint_table(scene: Scene, middle: int, width: int, height: int) -> Canvas:
    world, values = scene.world, scene.values
    column = min((width - 7) // world.actions, 11)
    canvas = Canvas(7 + column * world.actions, min(height, world.states + 1))
    names = (str(action) if column > 9 else action.symbol for action in world.kind.actions)
    canvas.write(0, 0, [muted(" state"), *(strong(name.rjust(column)) for name in names)])

    rows = canvas.height - 1
    first = min(max(middle - rows // 2, 0), world.states - rows)
    for y, state in enumerate(range(first, first + rows), 1):
        row = values.q[state].tolist()
        best = values.best_of(row)
        here = state == scene.focus
        label = f"{state}".rjust(5)
        x = canvas.write(0, y, [badge("player", f"▸{label}") if here else muted(f" {label}")])
        for action, value in enumerate(row):
            text = fitted(value, column - 1, 4)
            span = Span(text) if values.tried[state, action] else muted(text)
            if scene.updated == (state, action):
                span = badge("updated", text)
            elif scene.source == state and action == (
                best[0] if scene.source_action is None else scene.source_action
            ):
                span = badge("source", text)
            elif best == (action,):
                span = tint("good", text, bold=True)
            x = canvas.write(x + column - len(text), y, [span])
        canvas.zones.append(Zone(0, y, canvas.width, 1, "point", "state", state))
    if rows < world.states:
        for y in range(1, rows + 1):
            thumb = y - 1 == round(first / (world.states - rows) * (rows - 1))
            canvas.put(
                canvas.width - 1, y, "┃" if thumb else "│", Ink("accent" if thumb else "track")
            )
    return canvas
