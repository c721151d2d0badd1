"""Going through a script's recording, which may still be growing."""

from collections.abc import Iterator
from functools import partial

from lakegame.analysis.check.judging.source_code import Bug
from lakegame.analysis.check.replay import Replay
from lakegame.app.commands import Command
from lakegame.app.pace import FLAT_OUT, Pace
from lakegame.app.screens.debug.workspace import ScriptWorkspace
from lakegame.app.screens.timeline_mode import SPEEDS, TimelineMode

PANELS = ("values", "curve", "prints")
FRAMES_FLAT_OUT = 80


class Debugging(TimelineMode):
    workspace: ScriptWorkspace

    def __init__(self, workspace: ScriptWorkspace) -> None:
        super().__init__(workspace)
        self.script = workspace.script
        self.pace = Pace(SPEEDS, 5)
        self.panel = PANELS[0]
        """The one to show under the source, where there is no room for all."""
        self._following_the_end = self._stopped_at_a_bug = False

    @property
    def replay(self) -> Replay:
        return self.workspace.replay

    @property
    def has_scores(self) -> bool:
        """Whether its world has a transition table."""
        return self.replay.run.recording.world is not None

    @property
    def focus(self) -> int:
        step = self.replay.last_step
        return step.move.state if step else self.replay.state

    @property
    def bugs_here(self) -> list[Bug]:
        return [bug for bug in self.replay.run.bugs if bug.step + 1 == self.replay.steps]

    def update(self) -> None:
        replay = self.replay
        if replay.run.bugs and not self._stopped_at_a_bug:
            self._stopped_at_a_bug = True
            self.seek(replay.run.bugs[0].step + 1)
        elif self._following_the_end:
            replay.seek(replay.furthest.steps)
        super().update()
        if self.has_scores:
            self.curves.update(replay, self.workspace.exact, None, self.pace.running)

    def own_commands(self) -> Iterator[Command]:
        replay = self.replay
        yield Command(
            "space", "Run or pause", self._toggle, "pause" if self.pace.running else "run"
        )
        yield Command("n", "One step, explained", self._one_step, "step")
        yield Command("b", "One step back", partial(self.seek, replay.steps - 1))
        yield Command("f", "To the end, and stay with the script", self._to_the_end, "end")
        yield Command("tab", "Values, curve, or its prints", self._next_panel, "panel")
        yield from self.pace.commands()
        yield Command(
            "e", "To the end of the episode", partial(self.to_episode, replay.episodes + 1)
        )
        yield Command("E", "Back to the end of the episode before", self.episode_back)
        yield Command("[", "Back to the last bug or mark", partial(self.to_mark, -1))
        yield Command("]", "On to the next bug or mark", partial(self.to_mark, 1))
        yield Command("r", "Back to the start", partial(self.seek, 0))
        yield self.board.art_command()

    def seek(self, step: int) -> None:
        self.pace.running = self._following_the_end = False
        self.motion.start(None)
        self.replay.seek(step)

    def to_episode(self, episode: int) -> None:
        self.replay.seek_episode(episode)
        self.seek(self.replay.steps)

    def show_from_the_start(self) -> None:
        self.seek(0)
        self._toggle()

    def _toggle(self) -> None:
        self._following_the_end = False
        self.pace.toggle()

    def _one_step(self) -> None:
        self.seek(self.replay.steps + 1)
        self._animate()

    def _to_the_end(self) -> None:
        self.seek(self.replay.furthest.steps)
        self._following_the_end = True

    def _next_panel(self) -> None:
        panels = [panel for panel in PANELS if panel != "curve" or self.has_scores]
        self.panel = panels[(panels.index(self.panel) + 1) % len(panels)]

    def _animate(self) -> None:
        step = self.replay.last_step
        slow = step and not (self.pace.running and self.pace.speed > 5)
        self.motion.start(step.move if step and slow else None, 1)

    @property
    def busy(self) -> bool:
        return self.pace.running or self.motion.busy

    def tick(self, seconds: float) -> bool:
        moved, replay, steps = self.motion.tick(seconds), self.replay, self.pace.due(seconds)
        if not steps:
            return moved
        if steps == FLAT_OUT:
            steps = replay.furthest.steps // FRAMES_FLAT_OUT + 1
        ahead = [bug.step + 1 for bug in replay.run.bugs if bug.step >= replay.steps]
        replay.seek(min([replay.steps + int(steps), *ahead]))
        self._animate()
        if self.bugs_here or (replay.finished and self.script.ended.is_set()):
            self.pace.running = False
        return True
