"""A menu, with a picture of what its entry leads to."""

from collections.abc import Sequence

from lakegame.game.menu import Menu
from lakegame.render.canvas import Canvas, Zone
from lakegame.render.scene import Scene
from lakegame.render.text import Line, badge, strong, tint
from lakegame.render.views.view import View


class MenuView(View[Menu]):
    @property
    def title(self) -> str:
        return self.mode.title

    def make_scene(self) -> Scene:
        return Scene.at_start(self.world)

    def board(self, width: int, height: int) -> Canvas:
        canvas, picture = (
            Canvas(min(width, 3 * height), height),
            self.picture(min(width, 3 * height), height),
        )
        picture.zones.clear()
        canvas.paste((canvas.width - picture.width) // 2, (height - picture.height) // 2, picture)
        return canvas

    def side(self, canvas: Canvas) -> None:
        entries, index = self.mode.entries, self.mode.index
        pitch = 2 if 2 * len(entries) <= canvas.height else 1
        room = canvas.height // pitch
        first = min(max(index - room // 2, 0), max(len(entries) - room, 0))
        top = max((canvas.height - pitch * len(entries) + 1) // 2, 0)
        width = min(canvas.width, 34)
        for number, entry in list(enumerate(entries))[first : first + room]:
            y, name = top + (number - first) * pitch, entry.name.ljust(width - 6)
            label = badge("accent", f"▸ {name}") if number == index else f"  {name}"
            canvas.write(0, y, [label, tint("goal", f" {entry.note}")])
            canvas.zones.append(Zone(0, y, width, 1, "point", "entry", number))

    def story(self) -> Sequence[Line | str]:
        entry = self.mode.entries[self.mode.index]
        return [[strong(entry.name)], entry.about]
