"""Play, on the screen."""

from textual.app import ComposeResult
from textual.widget import Widget

from lakegame.app.screens.phrases import ending, game_figures
from lakegame.app.screens.play.state import Playing
from lakegame.app.screens.table_screen import TableScreen
from lakegame.app.session import Session
from lakegame.app.widgets.lines import Lines, Text
from lakegame.app.widgets.move_pad import MovePad
from lakegame.base.numerals import counted, fitted, headline, measure_verb, percent, stars_text
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, Span, key, muted, strong, tint
from lakegame.render.words.action_values import StateValues
from lakegame.render.words.moves import board_key, move_made, slipping


class PlayScreen(TableScreen[Playing]):
    DEFAULT_CLASSES = "with-controls"
    DEFAULT_CSS = "PlayScreen.-narrow Board { height: 1.8fr; }"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._game, self._pad = Lines(), MovePad()

    def compose_own_panels(self) -> ComposeResult:
        yield self._game
        yield self.q_panel

    def compose_lower(self) -> ComposeResult:
        yield self._pad
        yield self.explanation

    def applies(self, panel: Widget) -> bool:
        if panel is self.q_panel and (self.mode.hinting or not self.mode.has_learned):
            return False
        return super().applies(panel)

    def is_needed(self, panel: Widget) -> bool:
        return (panel is self._game and self.mode.hinting) or super().is_needed(panel)

    def has_news(self) -> bool:
        return bool(self.mode.episode.last or self.mode.hinting or self.mode.board.inspecting)

    def show_state(self) -> None:
        mode, episode, values = self.mode, self.mode.episode, self.mode.workspace.values
        scene = Scene(mode.world, values, episode.focus, episode.state, episode.trail())
        self.show_table(scene, mode.motion)
        self._pad.show_actions(mode.world.kind, live=not episode.over)
        self._game.show([*self._figures(), "", *self._hint()])
        chosen = episode.last.action if episode.last and episode.last.state == scene.focus else None
        self.q_panel.show_values(StateValues(mode.world, values, scene.focus, chosen))

    def heading(self) -> Line:
        level = self.mode.workspace.level
        return [strong(level.name)._replace(key="w")] if level else super().heading()

    def _figures(self) -> Text:
        mode, rows = self.mode, game_figures(self.mode.episode)
        if par := mode.par:
            about = "about " if mode.world.has_luck else ""
            rows.append(("par", f"{about}{par.mean_steps:.0f} steps"))
            if par.win_rate < 0.9995:
                rows.append(("par wins", percent(par.win_rate)))
        if mode.tally.games:
            rows.append(("games won", f"{mode.tally.wins} of {mode.tally.games}"))
        lines: list[Line] = [[strong("Your game")]]
        lines += [[muted(f" {name:11}"), number] for name, number in rows]
        plain = mode.board.art == "plain cells" or not self.board.can_draw
        return [*lines, board_key(mode.world)] if plain else lines

    def _hint(self) -> Text:
        mode, outlooks, truth = self.mode, self.mode.hint, self.mode.best_play
        if not mode.hinting:
            return []
        lines: list[Line] = [[strong("Hint"), muted(" · best play afterwards")]]
        if not (outlooks and truth):
            return [*lines, [muted(" working it out…")]]
        with_return = mode.world.kind.measure == "mean_return"
        lines.append([muted(" " * 11 + ("wins steps return" if with_return else "wins steps"))])
        for action, (name, ahead) in enumerate(zip(mode.world.kind.actions, outlooks, strict=True)):
            text = f"{name!s:9}{percent(ahead.win_rate):>5}{fitted(ahead.mean_steps, 4, 1):>6}"
            if with_return:
                text += f"{fitted(ahead.mean_return, 5, 2):>7}"
            span = Span(f" {text}")
            if truth.best_actions[mode.episode.state, action]:
                span = tint("good", f"✓{text}" if with_return else f"✓{text} best", bold=True)
            lines.append([span._replace(key=name.key)])
        return lines

    def own_story(self) -> Text:
        mode, episode, world = self.mode, self.mode.episode, self.mode.world
        if mode.hint and mode.best_play:
            best = int(mode.best_play.policy[episode.state])
            ahead, measure = mode.hint[best], world.kind.measure
            gain = f"{measure_verb(measure)} {headline(measure, ahead.headline(world))}"
            move = tint("good", str(world.kind.actions[best]), bold=True)
            steps = f"in about {ahead.mean_steps:.0f} more steps"
            return [["The best move is ", move, f". It {gain}, {steps}."]]
        if episode.last is None:
            return self._opening()
        lines = [move_made(world, episode.last, "You", "you")]
        if episode.over:
            verdict, level = [*ending(episode, "YOU"), *self._stars()], mode.workspace.level
            return (
                [verdict, level.taught]
                if level and level.taught and episode.won
                else [*lines, verdict]
            )
        return [*lines, [muted(slipping(world))]] if episode.last.slipped else lines

    def _opening(self) -> Text:
        world, level = self.mode.world, self.mode.workspace.level
        return [
            [strong(world.kind.aim)],
            *filter(None, [level.about if level else slipping(world)]),
        ]

    def own_advice(self) -> Text:
        episode = self.mode.episode
        if episode.last or self.mode.hinting:
            return [self._what_next()] if episode.over else []
        more: Line = [key("m"), muted(" opens Taxi, levels and more. ")]
        if self.mode.greeting:
            return [[*more, key("w"), muted(self.mode.greeting)]]
        if self.session.context.preferences.seen_lessons:
            return [more]
        return [[*more, muted("New to Q-learning? "), key("l"), muted(" is for lessons.")]]

    def _stars(self) -> Line:
        judgement, stars = self.mode.judgement, self.mode.stars
        if judgement is None:
            return []
        if stars is None:
            return [] if judgement.wasted else [" Bad luck: every move was the best one."]
        if blunders := judgement.count("blunder"):
            verdict = counted(blunders, "blunder")
        elif fine := judgement.count("fine"):
            verdict = f"{counted(fine, 'move')} not the best"
        else:
            verdict = "hinted" if self.mode.hinted else "perfect"
        return ["  ", tint("goal", stars_text(stars), bold=True), f" {verdict}"]

    def _what_next(self) -> Line:
        mode = self.mode
        if not mode.judgement:
            return [key("enter"), " plays again. ", muted("Judging your moves…")]
        agent: Line = [key("space"), " shows an agent learning this same game"]
        if mode.workspace.level and mode.episode.won:
            return [key("n"), " is the next level. ", *agent, "."]
        return [key("enter"), " plays again, ", key("g"), " goes over it, ", *agent, "."]
