"""Race."""

from collections.abc import Sequence

from lakegame.game.arcade.race import ROUNDS, Race
from lakegame.game.episode import Episode
from lakegame.game.values import Values
from lakegame.numerals import counted, plain
from lakegame.render.canvas import Canvas
from lakegame.render.scene import Scene
from lakegame.render.text import Line, badge, joined, key, muted, strong, tint
from lakegame.render.views import words
from lakegame.render.views.view import View

ROUND_RESULTS = {1: tint("good", "you"), 0: muted("draw"), -1: tint("source", "rival")}


class RaceView(View[Race]):
    @property
    def title(self) -> str:
        return f"Race · {self.world.title}"

    def make_scene(self) -> Scene:
        return self._scene_of(self.mode.yours)

    def _scene_of(self, episode: Episode) -> Scene:
        values = Values.blank(self.world)
        return Scene(self.world, values, episode.focus, episode.state, episode.trail())

    def board(self, width: int, height: int) -> Canvas:
        race, canvas, half = self.mode, Canvas(width, height), width // 2
        lanes = (("player", "You", race.yours), ("source", f"The {race.rival} player", race.theirs))
        for side, (colour, name, episode) in enumerate(lanes):
            scene = self._scene_of(episode)
            picture = self.picture(
                half - 2, height - 1, race.motions[side], scene, rival=bool(side)
            )
            picture.zones.clear()
            x = half + 1 if side else half - 1 - picture.width
            y = (height - picture.height + 1) // 2
            canvas.paste(x, y, picture)
            ending = (" won" if episode.won else " lost") * episode.over
            canvas.write(
                x, y - 1, [badge(colour, f" {name} "), f" step {episode.steps}", strong(ending)]
            )
        return canvas

    def story(self) -> Sequence[Line | str]:
        race = self.mode
        if race.round_over:
            return [
                self._result(),
                self._summary("You", race.yours),
                self._summary("The rival", race.theirs),
            ]
        if race.yours.last is None:
            return [
                [strong("It moves when you move, and the same dice decide both your slips.")],
                "A win takes the round. If both win, the higher return or the fewer steps does.",
            ]
        lines = [words.move_made(self.world, race.yours.last, "You", "you")]
        if race.theirs.last and not race.theirs.over:
            lines.append(words.move_made(self.world, race.theirs.last, "It", "it"))
        return lines

    def _result(self) -> Line:
        race = self.mode
        lead, what = (sum(race.results), "RACE") if race.race_over else (race.results[-1], "ROUND")
        verdict = badge("good", f" YOUR {what} ") if lead > 0 else badge("source", f" ITS {what} ")
        onwards = " races again." if race.race_over else " starts the next round."
        return [verdict if lead else badge("muted", f" DRAWN {what} "), " ", key("enter"), onwards]

    def _summary(self, who: str, episode: Episode) -> str:
        steps, total = counted(episode.steps, "step"), plain(episode.total_return)
        return f"{who} {'won' if episode.won else 'lost'} after {steps}, with a return of {total}."

    def status(self, canvas: Canvas) -> None:
        results = [ROUND_RESULTS[result] for result in self.mode.results]
        results += [muted("–")] * (ROUNDS - len(results))
        canvas.write(
            0, 0, joined([muted(f"round {n}: "), each] for n, each in enumerate(results, 1))
        )
