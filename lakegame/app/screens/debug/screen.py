"""Debug, on the screen: Train's board, with the script's source beside it."""

from textwrap import dedent

from textual.app import ComposeResult
from textual.widget import Widget

from lakegame.analysis.check.recording import CodeLine
from lakegame.app.looks import styles_beside
from lakegame.app.screens.debug import story
from lakegame.app.screens.debug.state import Debugging
from lakegame.app.screens.phrases import pace_label
from lakegame.app.screens.timeline_screen import TimelineScreen
from lakegame.app.session import Session
from lakegame.app.widgets.lines import Lines, Text
from lakegame.base.numerals import measure_verb
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, badge, muted, strong, tint
from lakegame.render.words.action_values import StateValues
from lakegame.render.words.scripts import where

ROOM_FOR_ALL_PANELS = 44


class DebugScreen(TimelineScreen[Debugging]):
    DEFAULT_CLASSES = "with-controls"
    DEFAULT_CSS = styles_beside(__file__)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._source, self._prints = Lines("source"), Lines("prints")
        self.q_panel.may_spread = False  # The source needs the room.

    def compose_own_panels(self) -> ComposeResult:
        yield self._source
        yield self.q_panel
        yield self.curve
        yield self._prints

    def compose_lower(self) -> ComposeResult:
        yield self.explanation
        yield self.timeline

    def applies(self, panel: Widget) -> bool:
        if panel.id == "curve" and not self.mode.has_scores:
            return False
        crowded = self.app.size.height < ROOM_FOR_ALL_PANELS or self.app.size.width < 72
        if crowded and panel.id in ("values", "curve", "prints") and panel.id != self.mode.panel:
            return False
        return super().applies(panel)

    def show_state(self) -> None:
        mode, replay, world = self.mode, self.mode.replay, self.mode.world
        step = None if mode.pace.blurred else replay.last_step
        focus = step.move.state if step else replay.state
        scene = Scene(world, mode.workspace.values, focus, focus, named=[focus])
        if step:
            move = step.move
            scene.player = move.next_state
            scene.trail, scene.named = replay.trail, [move.state, move.next_state]
            scene.flowed = mode.motion.flowed
            if update := step.update:
                scene.updated = (update.state, update.action)
                scene.flow = [(move.next_state, update.state)]
                scene.also_updated = {each.state for each in step.updates[1:]}
        self.show_table(scene, mode.motion)
        chosen = step.move.action if step else None
        self.q_panel.show_values(
            StateValues(world, scene.values, focus, chosen, bool(step and step.update))
        )
        self._source.show(self._source_lines)
        self._prints.show(self._print_lines)
        title = strong(f"Its best play {measure_verb(world.kind.measure)} ")
        self.curve.show_chart(
            mode.curves.greedy, [title, tint("good", mode.greedy_score, bold=True)]
        )
        place = f"step {replay.steps:,} of {replay.furthest.steps:,}".rjust(
            2 * len(f"{replay.furthest.steps:,}") + 9
        )
        self.timeline.show_run(
            replay, [place, "  ", *pace_label(mode.pace.running, mode.pace.speed)]
        )

    def _marked_line(self) -> CodeLine:
        replay, source = self.mode.replay, self.mode.replay.run.source
        if bugs := self.mode.bugs_here:
            return bugs[0].place
        return source.update_line(max(replay.steps - 1, 0))

    def _source_lines(self, width: int) -> Text:
        """Only the marked line wraps."""
        roomy = self.app.size.height >= 22 + 2 * self.mode.world.actions
        place, reach = self._marked_line(), 4 if roomy else 2
        every = self.mode.script.texts.get(place.file, "").expandtabs(4).splitlines()
        first = max(place.line - 1 - reach, 0)
        shown = dedent("\n".join(every[first : first + 2 * reach + 1])).split("\n")
        colour = "bad" if self.mode.bugs_here else "updated"
        lines: list[Line] = [[strong(where(place))]]
        for number, text in enumerate(shown + [""] * (2 * reach + 1 - len(shown)), first + 1):
            if number == place.line:
                lines.append([badge(colour, f"▸{number:>3}"), tint(colour, f" {text}", bold=True)])
            else:
                lines.append(
                    [
                        muted(f"{number:>4} " if number <= len(every) else ""),
                        text[: max(width - 6, 0)],
                    ]
                )
        return lines

    def _print_lines(self, width: int) -> Text:
        script = self.mode.script
        failure = script.failure.text.splitlines() if script.failure else []
        printed = [line for line in (*script.printed, *failure) if line.strip()]
        room = max(self._prints.size.height - 1, 2)
        return [[strong("Its prints"), muted("" if printed else " · none yet")], *printed[-room:]]

    def heading(self) -> Line:
        script = self.mode.script
        state = "running"
        if script.ended.is_set():
            state = "failed" if script.failure else "cut short" if script.cut_short else "ended"
        return [strong(script.path.name), muted(f" · {state}")]

    def own_story(self) -> Text:
        return story.tell(self.mode)
