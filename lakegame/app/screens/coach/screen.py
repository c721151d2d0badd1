"""A coach level, on the screen."""

from functools import partial

from textual.app import ComposeResult
from textual.widget import Widget

from lakegame.app.commands import KEY_SIGNS
from lakegame.app.looks import styles_beside
from lakegame.app.screens.coach.state import Coaching
from lakegame.app.screens.coach.trial import PUPILS, ending_of
from lakegame.app.screens.editor.state import BRUSHES
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.session import Session
from lakegame.app.widgets.controls import Controls, SliderBar
from lakegame.app.widgets.lines import Lines, Text
from lakegame.app.widgets.picture import Picture
from lakegame.base.numerals import counted, stars_text
from lakegame.render.art.picture import paint_stars
from lakegame.render.boards.scene import Overlay, Scene
from lakegame.render.text import Line, badge, key, muted, strong, tint
from lakegame.render.values import Values
from lakegame.worlds.kind import ARROWS

MOST_FOOTPRINTS = 1000
"""In a longer practice, they would only flicker."""


class CoachScreen(GameScreen[Coaching]):
    DEFAULT_CLASSES = "with-controls"
    DEFAULT_CSS = styles_beside(__file__)
    HAS_SCALE = False

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._goal, self._stars, self._figures = Lines("goal"), Picture("stars"), Lines()
        self._controls = Controls()

    def compose_panels(self) -> ComposeResult:
        yield self._goal
        yield self._stars
        yield self._figures

    def compose_lower(self) -> ComposeResult:
        yield self._controls
        yield self.explanation

    def applies(self, panel: Widget) -> bool:
        return panel is not self._stars or (self.board.can_draw and not self._is_narrow)

    @property
    def _is_narrow(self) -> bool:
        return self.has_class("-narrow") or self.has_class("-slim")

    def show_state(self) -> None:
        mode = self.mode
        self.show_board(self._scene(), mode.motion)
        tag, goal = badge("goal", " GOAL "), strong(mode.task.goal)
        self._goal.show([[tag, " ", goal]] if self._is_narrow else [[tag], [goal]])
        self._stars.show(lambda width, height: paint_stars(mode.stars or 0, width, height))
        self._figures.show(self._result() if mode.phase == "result" else self._counts())
        self._controls.show_sliders(mode.sliders)
        self.set_class(bool(mode.task.sliders), "with-sliders")

    def _scene(self) -> Scene:
        mode, values = self.mode, Values.of(self.mode.run)
        player = mode.motion.move.next_state if mode.motion.move else mode.run.state
        scene = Scene(mode.world, values, player, player, large_figures=True)
        scene.overlay = Overlay("worth", scene.best_values, arrows=True, numbers=False)
        if mode.trial and mode.phase != "practice":
            game = mode.trial.game
            scene.trail = [game[0].state, *(move.next_state for move in game[: mode.played])]
            scene.player = scene.trail[-1]
            scene.focus = game[min(mode.played, len(game) - 1)].state
        elif mode.trial and not mode.motion.move:
            # In a blur, Taxi's board holds still on one passenger and destination.
            kind = mode.world.kind
            scene.player = scene.focus = kind.state_at(kind.cell(player), mode.trial.game[0].state)
        elif mode.task.brush and not mode.trial:
            scene.selected = mode.world.kind.state_at(mode.cursor, player)
        if mode.phase == "practice" and mode.task.practice <= MOST_FOOTPRINTS:
            scene.trail = mode.run.trail
        scene.route = list(filter(scene.shows, mode.route))
        return scene

    def _counts(self) -> Text:
        mode, task = self.mode, self.mode.task
        if mode.phase == "practice":
            done = mode.run.steps - len(mode.plan.steered)
            return [[strong("Practice"), muted(" step "), f"{done:,} of {task.practice:,}"]]
        if mode.phase == "game":
            return [[strong("The real game"), muted(" step "), f"{mode.played} of {task.within}"]]
        left, thing = mode.steps_left, "step"
        if task.brush:
            left, thing = task.strokes - len(mode.plan.painted), BRUSHES[task.brush]
        return [[strong(f"{counted(left, thing)} left")]] if task.brush or task.steer else []

    def _result(self) -> Text:
        trial, needs = self.mode.trial, self.mode.task.stars
        assert trial
        won = tint("good", f"{trial.endings[trial.wanted]:3}% {trial.wanted}", bold=True)
        title = muted(f"Of {PUPILS} {self.mode.task.pupils} you coached:")
        lines: list[Line | str] = [[title], [won]]
        lost = [(event, n) for event, n in trial.endings.items() if n and event != trial.wanted]
        lines += [f"{share:3}% {event}" for event, share in lost[: 1 if self._is_narrow else None]]
        if trial.stars < len(needs):
            more = "★" * (trial.stars + 1)
            lines.append([tint("goal", more), muted(f" comes at {needs[trial.stars]}% success")])
        return lines

    def heading(self) -> Line:
        return [strong(self.mode.level.name)]

    def story(self) -> Text:
        mode, trial = self.mode, self.mode.trial
        if trial is None:
            held = mode.sliders.kinds[mode.sliders.held] if mode.sliders.held else None
            meaning = [[muted(f"{held.word.capitalize()}: {held.about}.")]] if held else []
            return [[strong(self._steered() or mode.level.about)], *meaning]
        if mode.phase == "practice":
            signs = "An arrow is the move that it likes best. Warmer cells are worth more to it."
            return [[strong("It practises by itself.")], signs]
        if mode.phase == "game":
            dark = " The dark ones are on its way." if mode.route else ""
            follows = f"It follows its arrows, and guesses where it has none.{dark}"
            return [[strong("Now the real game.")], follows]
        last = trial.game[-1]
        slipped = "slipped, and " if last.slipped and last.terminated else ""
        ending = f" It {slipped}{ending_of(mode.world, trial.game)}."
        if not trial.stars:
            return [[badge("bad", " OOPS "), ending], [tint("updated", f"“{trial.says}”", True)]]
        return [[badge("goal", f" {stars_text(trial.stars)} "), ending], mode.level.taught]

    def _steered(self) -> str:
        """What came of the latest step."""
        step = self.mode.run.last_step
        if step is None:
            return ""
        event = self.mode.world.event(step.move)
        news = [f"It {event}." if event else "", "Back to the start." if step.ended else ""]
        if step.update and step.update.new and not step.update.old:
            news.insert(1, "It learned an arrow!")
        elif step.ended:
            arrows = int(self.mode.run.q.any(axis=1).sum())
            news.append(f"It has {counted(arrows, 'arrow')} now.")
        return " ".join(filter(None, news)) or "No new arrow from that step."

    def advice(self) -> Text:
        mode, task = self.mode, self.mode.task
        if mode.stars:
            again: Line = [key("enter"), " tries for more stars. "] if mode.stars < 3 else []
            return [[key("n"), " goes on. ", *again, key("l"), " opens a lesson."]]
        if mode.phase in ("practice", "game"):
            return []
        if mode.trial and not mode.is_up_to_sliders:
            return [[key("enter"), " tries again."]]
        change: Line = [key("r"), " starts over. "]
        if mode.steps_left:
            change = [*(key(name, KEY_SIGNS[name]) for name in ARROWS), " steer it. "]
        elif task.brush and mode.cursor in mode.plan.painted and not mode.trial:
            change = [key("enter"), f" takes this {BRUSHES[task.brush]} back. "]
        elif task.brush:
            change = ["Choose a cell, and ", key("enter"), f" puts a {BRUSHES[task.brush]} there. "]
        elif mode.is_up_to_sliders:
            why = ", for another try" if mode.trial else ""
            change = [key("left", "←"), " ", key("right", "→"), f" move the slider{why}. "]
            if len(task.sliders) > 1:
                change += [key("down", "↓"), " picks the other. "]
        return [change if mode.trial else [*change, key("space"), " lets it try alone."]]

    def on_slider_bar_moved(self, event: SliderBar.Moved) -> None:
        self.act(partial(self.mode.sliders.drag, event.name, event.share))
