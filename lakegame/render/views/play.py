"""Play."""

from collections.abc import Sequence

from lakegame.exact.scoring import Score
from lakegame.exact.solving import USUAL_GAMMA
from lakegame.game.playing import Playing
from lakegame.numerals import counted, fitted, percent, stars_text
from lakegame.render.canvas import Canvas
from lakegame.render.panel import paint_values
from lakegame.render.scene import Scene
from lakegame.render.text import Line, Span, key, muted, strong, tint
from lakegame.render.views import words
from lakegame.render.views.table_view import TableView


class PlayView(TableView[Playing]):
    @property
    def title(self) -> str:
        return self.desk.level.name if self.desk.level else super().title

    def make_scene(self) -> Scene:
        episode = self.mode.episode
        return Scene(self.world, self.desk.values, episode.focus, episode.state, episode.trail())

    def own_board(self, width: int, height: int) -> Canvas:
        return self.art(width, height, self.mode.motion)

    def own_side(self, canvas: Canvas) -> None:
        episode, tally, scene = self.mode.episode, self.mode.tally, self.scene
        rows = [*words.game_figures(episode), ("games won", f"{tally.wins} of {tally.games}")]
        if self.desk.level and (par := self.desk.truth.optimal(USUAL_GAMMA)):
            about = "about " * self.world.rules.slippery
            rows.append(("par", f"{about}{par.mean_steps:.0f} steps"))
            rows += [("par wins", percent(par.win_rate))] * (par.win_rate < 0.9995)
        canvas.write(0, 0, [strong("Your game")])
        for y, (name, value) in enumerate(rows, 1):
            canvas.write(1, y, [muted(f"{name:11}"), value])

        y, last = len(rows) + 2, episode.last
        if self.mode.hinting:
            self._hint(canvas, y, self.mode.hint)
            return
        if self.desk.level and not scene.values.tried.any():
            return
        chosen = last.action if last and last.state == scene.focus else None
        y = paint_values(canvas, y, self.world, scene.values, scene.focus, chosen)
        if not scene.values.tried.any():
            canvas.write(1, y, [muted("Untrained: "), key("3"), muted(" teaches it")])

    def _hint(self, canvas: Canvas, y: int, outlooks: list[Score] | None) -> None:
        canvas.write(0, y, [strong("Hint"), muted(" · best play afterwards")])
        truth = self.mode.truth
        if not (outlooks and truth):
            canvas.write(1, y + 1, [muted("working it out…")])
            return
        with_return = self.world.kind.measure == "mean_return"
        canvas.write(10, y + 1, [muted(" wins steps" + " return" * with_return)])
        for action, name in enumerate(self.world.kind.actions):
            ahead = outlooks[action]
            text = f"{name!s:9}{percent(ahead.win_rate):>5}{fitted(ahead.mean_steps, 4, 1):>6}"
            text += f"{fitted(ahead.mean_return, 5, 1):>7}" * with_return
            span = Span(f" {text}")
            if truth.best_actions[self.mode.episode.state, action]:
                span = tint("good", f"✓{text}" + " best" * (not with_return), bold=True)
            canvas.write(0, y + 2 + action, [span._replace(key=name.key)])

    def own_headline(self) -> tuple[str, str] | None:
        episode = self.mode.episode
        if self.world.kind.measure == "win_rate":
            return None if self.mode.hinting else ("Steps", str(episode.steps))
        return None if self.mode.hinting else ("Return", f"{episode.total_return:g}")

    def own_story(self) -> Sequence[Line | str]:
        episode, level = self.mode.episode, self.desk.level
        if (ahead := self.mode.hint) and (truth := self.mode.truth):
            best = int(truth.policy[episode.state])
            chance, steps = percent(ahead[best].win_rate), f"{ahead[best].mean_steps:.0f}"
            move = tint("good", str(self.world.kind.actions[best]), bold=True)
            return [
                ["The best move is ", move, f". It wins {chance}, in about {steps} more steps."]
            ]
        if episode.last is None:
            if level:
                return [
                    [strong(level.teaches)],
                    [muted("Stars are for good decisions, not for luck.")],
                ]
            more: Line = [key("m"), muted(" has levels, a race and more.")]
            if not self.session.preferences.seen_lessons:
                more = [
                    *more,
                    muted(" New to Q-learning? "),
                    key("l"),
                    muted(" starts the first lesson."),
                ]
            return [
                [strong(self.world.kind.aim)],
                *filter(None, [words.slipping(self.world)]),
                more,
            ]
        lines = [words.move_made(self.world, episode.last, "You", "you")]
        if episode.over:
            return [*lines, [*words.ending(episode, "YOU"), *self._stars()], self._what_next()]
        if episode.last.slipped:
            lines.append([muted(words.slipping(self.world))])
        return lines

    def _stars(self) -> Line:
        judgement, stars = self.mode.judgement, self.mode.stars
        if judgement is None or stars is None:
            return []
        blunders, fine = judgement.count("blunder"), judgement.count("fine")
        verdict = counted(blunders, "blunder") if blunders else f"{fine} not best"
        if not blunders + fine:
            verdict = (
                "hinted" if self.mode.hinted else "perfect" if self.mode.episode.won else "unlucky"
            )
        return ["  ", tint("goal", stars_text(stars), bold=True), f" {verdict}"]

    def _what_next(self) -> Line:
        line: list[Span | str] = [key("enter"), " plays again, "]
        if self.mode.judgement:
            line += [key("g"), " goes over your moves, "]
            if self.desk.level:
                return [*line, key("n"), " is the next level."]
        return [*line, key("3"), " lets an agent learn it."]

    def own_status(self, canvas: Canvas) -> None:
        if self.lens.art == "plain cells":
            canvas.write(0, 0, words.board_key(self.world))
