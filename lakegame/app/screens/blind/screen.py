"""Blind play, on the screen."""

import numpy as np
from textual.app import ComposeResult

from lakegame.app.screens.blind.state import LETTERS, Blind
from lakegame.app.screens.game_screen import GameScreen
from lakegame.app.session import Session
from lakegame.app.widgets.lines import Lines, Text
from lakegame.app.widgets.move_pad import MovePad
from lakegame.base.numerals import counted
from lakegame.render.big import paint_big
from lakegame.render.boards.scene import Overlay, Scene
from lakegame.render.canvas import Canvas
from lakegame.render.text import Line, Span, badge, joined, key, muted, strong, tint
from lakegame.render.values import Values
from lakegame.render.words.moves import reward


class BlindScreen(GameScreen[Blind]):
    DEFAULT_CLASSES = "with-controls"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._notes, self._pad = Lines(), MovePad()

    def compose_panels(self) -> ComposeResult:
        yield self._notes

    def compose_lower(self) -> ComposeResult:
        yield self._pad
        yield self.explanation

    def show_state(self) -> None:
        mode, world, episode = self.mode, self.mode.world, self.mode.episode
        if mode.revealed:
            names = Overlay("", np.zeros(world.states), world.playable, label=self._secret_number)
            scene = Scene(world, Values.blank(world), episode.focus, episode.state, episode.trail())
            scene.overlay = names
            self.board.show_cells(scene)
        else:
            self.board.show(self._paint_number)
        self._notes.show(self._note_lines())
        live = not (episode.over or mode.revealed)
        self._pad.show_keys([(letter, letter) for letter in LETTERS], live)

    def _secret_number(self, state: int) -> str:
        return str(self.mode.numbers[state])

    def _paint_number(self, width: int, height: int) -> Canvas:
        canvas, episode = Canvas(width, 9), self.mode.episode
        canvas.centre(0, [muted("You are in state")])
        number = paint_big(str(self.mode.numbers[episode.state]), "accent", width, 5)
        canvas.paste((width - number.width) // 2, 2, number)
        if episode.last:
            canvas.centre(8, [muted("last reward "), reward(episode.last.reward)])
        return canvas

    def _note_lines(self) -> Text:
        mode = self.mode
        symbols = (mode.world.kind.actions[action].symbol for action in mode.actions)
        meanings = [tint("good", f"{symbol:>6}", bold=True) for symbol in symbols]
        lines: list[Line] = [
            [strong("Your notes"), muted(": where it led")],
            [" " * 5, *meanings] if mode.revealed else [],
            [muted("state"), *(strong(f"{letter:>6}") for letter in LETTERS)],
        ]
        seen = {state for state, _ in mode.notes} | {mode.episode.focus}
        for state in sorted(seen, key=mode.numbers.__getitem__):
            label = f"{mode.numbers[state]:>4}"
            name = badge("accent", f"▸{label}") if state == mode.episode.state else f" {label}"
            lines.append([name, *(self._note(state, action) for action in mode.actions)])
        return lines

    def _note(self, state: int, action: int) -> Span:
        move = self.mode.notes.get((state, action))
        if move is None:
            return muted("·".rjust(6))
        if move.terminated:
            return tint("good", "+1".rjust(6)) if move.won else tint("bad", "end".rjust(6))
        return Span(f"{self.mode.numbers[move.next_state]:>6}")

    def heading(self) -> Line:
        return [strong("Blind play")]

    def story(self) -> Text:
        mode, last = self.mode, self.mode.episode.last
        if mode.revealed:
            effort = f"{counted(mode.moves, 'move')} in {counted(mode.tries, 'try', 'tries')}"
            verdict = (
                badge("good", " REWARD! ") if mode.episode.won else badge("muted", " THE MAP ")
            )
            return [
                [verdict, f" It was a small lake all along. You made {effort}."],
                "This is all that an agent gets: a number, some buttons and a reward.",
                "Its notes are the Q-table: one number for each state and action.",
            ]
        if last is None:
            keys = joined([[key(letter)] for letter in LETTERS], " ")
            return [
                [strong("Somewhere there is a reward. Find it.")],
                [
                    "You have four actions, ",
                    *keys,
                    ". Nobody says what they do; there are no arrows.",
                ],
            ]
        letter = LETTERS[mode.actions.index(last.action)]
        before, after = mode.numbers[last.state], mode.numbers[last.next_state]
        line = f"Action {letter} led from state {before} to state {after}."
        if mode.episode.over:
            over = badge("bad", " IT IS OVER ")
            return [line, [over, " with no reward. ", key("enter"), " tries again."]]
        return [line]
