"""A coach level: arrange, watch the pupil practise, and then watch it play."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from lakegame.app.brush import cursor_commands
from lakegame.app.commands import TABS, Command, action_commands, action_towards
from lakegame.app.levels import Level
from lakegame.app.mode import Mode
from lakegame.app.screens.coach.trial import Arrangement, Tryout, try_out
from lakegame.app.screens.editor.state import BRUSHES
from lakegame.app.screens.train.directing import READABLE, Beat, Director
from lakegame.app.sliders import Slider, Sliders
from lakegame.base.errors import InputError
from lakegame.classroom.script import built_in
from lakegame.exact.route import likeliest_route, shown_start
from lakegame.render.art.motion import Motion
from lakegame.training.warming import warm_up
from lakegame.worlds.kind import Cell

if TYPE_CHECKING:
    from lakegame.app.navigator import Navigator

SLOW_STEPS, FAST_SECONDS = 6, 3.0
"""Practice begins slowly enough to follow, and then gathers speed."""
BEFORE_THE_GAME, STEP_SECONDS, LONGEST_GAME = 1.0, 0.3, 4.0


class Coaching(Mode):
    def __init__(self, level: Level) -> None:
        """This may have to compile the level's learner, so it is made in a job."""
        self.level, self.plan = level, Arrangement.opening(level)
        self.task = self.plan.task
        warm_up(self.task.learning.get("algorithm", "q-learning"), actions=level.world.actions)
        kinds = {
            name: Slider("", each["word"], each["about"], tuple(each["stops"]), "percent" in each)
            for name, each in self.task.sliders.items()
        }
        self.sliders = Sliders(lambda: self.plan.settings, self._set, kinds)
        self.motion, self.cursor = Motion(), (0, 0)
        self.route: list[int] = []
        self.is_won = False
        """Whether any try has earned a star. Trying again does not close the way on."""
        self._arrange(self.plan)

    @property
    def steps_left(self) -> int:
        """For steering."""
        return self.task.steer - len(self.plan.steered)

    @property
    def is_up_to_sliders(self) -> bool:
        """Where there is steering too, it must have shown the way first."""
        return bool(self.task.sliders and (not self.task.steer or self.plan.pupil().wins))

    @property
    def stars(self) -> int | None:
        """Once the game has been shown."""
        return self.trial.stars if self.trial and self.phase == "result" else None

    def update(self) -> None:
        start = self.trial.game[0].state if self.trial else shown_start(self.world)
        self.route = likeliest_route(self.world, self.run.q.argmax(axis=1), start)

    def commands(self) -> Iterator[Command]:
        if self.phase == "arranging":
            yield Command("space", "Let it practise, and then play", self._practise, "go")
        elif self.phase == "result":
            yield Command("enter", "Try again", self._try_again, "try again")
        else:
            yield Command("space", "Skip ahead", self._skip, "skip")
        if self.steps_left:
            yield from action_commands(self.world, self._steer, "steer")
        elif self.task.brush:
            yield from cursor_commands(self.world.kind, self.cursor, self._point, "choose")
            if self.phase == "arranging":
                thing, dab = BRUSHES[self.task.brush], partial(self.click_cell, self.cursor)
                yield Command("enter", f"Put a {thing} here, or take it back", dab, thing)
        else:
            keys = ("left", "right", "up", "down")[: 2 * len(self.task.sliders)]
            yield from (each for each in self.sliders.commands() if each.key in keys)
        start_over = partial(self._arrange, Arrangement.opening(self.level))
        yield Command("r", "Start this level over", start_over, "start over")

    def links(self, go: "Navigator") -> Iterator[Command]:
        if self.is_won:
            lesson = next(each for each in built_in() if each.title == self.task.lesson)
            yield Command("n", "Next level", go.menus.next_level, "next level")
            if self.stars == len(self.task.stars):
                yield Command("enter", "Next level", go.menus.next_level)
            about = f"Open the lesson: {lesson.title}"
            yield Command("l", about, partial(go.lessons.open, lesson, self.task.page), "lesson")
        for number, tab in enumerate(TABS, 1):
            visit = partial(go.visit, self.level.world, tab)
            yield Command(str(number), f"{tab.capitalize()} in this world", visit)

    # Arranging. A change at any other time comes back to this.

    def _arrange(self, plan: Arrangement) -> None:
        self.plan, self.world, self.run = plan, plan.world, plan.pupil()
        self.phase: Literal["arranging", "practice", "game", "result"] = "arranging"
        self.trial: Tryout | None = None
        self.played = 0
        """The moves of the trial's game that have been shown."""
        self.motion.start(None)
        first = next(iter(self.task.sliders), None)
        self.sliders.held = None if self.steps_left else self.sliders.held or first

    def _try_again(self) -> None:
        """Steering that is used up begins again."""
        keep = self.steps_left or self.is_up_to_sliders
        self._arrange(self.plan if keep else replace(self.plan, steered=()))

    def _set(self, name: str, value: float) -> None:
        self._arrange(replace(self.plan, settings=self.plan.settings | {name: value}))

    def _steer(self, action: int) -> None:
        self._arrange(replace(self.plan, steered=(*self.plan.steered, action)))
        self._animate()

    def _point(self, cell: Cell) -> None:
        self.cursor = cell
        self._arrange(self.plan)

    def click_cell(self, cell: Cell) -> None:
        if self.steps_left:
            if (action := action_towards(self.world, self.plan.pupil().state, cell)) is not None:
                self._steer(action)
        elif self.task.brush and self.world.kind.holds(cell):
            self._point(cell)
            self._paint(cell)

    def _paint(self, cell: Cell) -> None:
        """With no strokes left, the earliest is taken back."""
        cells, tile = self.plan.painted, self.level.rules.tiles[cell[0]][cell[1]]
        if tile not in {"F", "H"} - {self.task.brush}:
            raise InputError(f"A {BRUSHES[self.task.brush]} cannot go there.")
        kept = tuple(each for each in cells if each != cell)
        cells = kept if cell in cells else (*cells, cell)[-self.task.strokes :]
        self._arrange(replace(self.plan, painted=cells))

    # Watching

    def _practise(self) -> None:
        trial = try_out(self.plan)
        self._arrange(self.plan)
        self.trial, self.run, self.phase = trial, self.plan.pupil(trial.seed), "practice"
        start, steps = self.run.steps, self.task.practice
        self._last_step = start + steps
        slow = Beat(start + SLOW_STEPS, SLOW_STEPS / READABLE, "")
        fast = Beat(self._last_step, min(FAST_SECONDS, (steps - SLOW_STEPS) / READABLE), "")
        self._director = Director([slow, fast])
        self._take(1)

    def _take(self, steps: float) -> None:
        self.run.advance(steps=int(min(steps, self._last_step - self.run.steps)))
        self._animate(steps == 1)
        if self.run.steps == self._last_step:
            self.phase, self._pause = "game", BEFORE_THE_GAME
            self.motion.start(None)

    def _animate(self, visibly: bool = True) -> None:
        self.motion.start(self.run.last_step.move if visibly and self.run.last_step else None)

    def _next_move(self) -> None:
        assert self.trial
        game = self.trial.game
        self.motion.start(game[self.played])
        self.played += 1
        self._pause = min(STEP_SECONDS, LONGEST_GAME / len(game))
        if self.played == len(game):
            self.phase = "result"
            self.is_won = self.is_won or bool(self.trial.stars)

    def _skip(self) -> None:
        if self.phase == "practice":
            self._take(self._last_step)
            return
        while self.phase == "game":
            self._next_move()

    @property
    def busy(self) -> bool:
        return self.phase in ("practice", "game") or self.motion.busy

    def tick(self, seconds: float) -> bool:
        self.motion.tick(seconds)
        if self.phase == "practice":
            if steps := self._director.due(self.run.steps, min(seconds, 0.25)):
                self._take(steps)
        elif self.phase == "game":
            self._pause -= seconds
            if self._pause <= 0:
                self._next_move()
        return True
