"""Blind play."""

from collections.abc import Sequence

import numpy as np

from lakegame.game.arcade.blind import LETTERS, Blind
from lakegame.game.values import Values
from lakegame.numerals import counted
from lakegame.render.big import paint_big
from lakegame.render.canvas import Canvas
from lakegame.render.scene import Overlay, Scene
from lakegame.render.text import Line, Span, badge, joined, key, muted, strong, tint
from lakegame.render.views import words
from lakegame.render.views.view import View


class BlindView(View[Blind]):
    @property
    def title(self) -> str:
        return "Blind play"

    def make_scene(self) -> Scene:
        mode, world = self.mode, self.world
        episode = mode.episode
        names = Overlay(
            "", np.zeros(world.states), lambda state, _: str(mode.numbers[state]), world.playable
        )
        return Scene(
            world, Values.blank(world), episode.focus, episode.state, episode.trail(), overlay=names
        )

    def board(self, width: int, height: int) -> Canvas:
        if self.mode.revealed:
            return super().board(width, height)
        canvas, episode = Canvas(min(width, 48), 13), self.mode.episode
        canvas.centre(0, [muted("You are in state")])
        number = paint_big(str(self.mode.numbers[episode.state]), "accent", canvas.width, 5)
        canvas.paste((canvas.width - number.width) // 2, 2, number)
        if episode.last:
            canvas.centre(8, [muted("last reward "), words.reward(episode.last.reward)])
        if not episode.over:
            canvas.centre(
                11, joined(([badge("track", f"  {each}  ", each)] for each in LETTERS), "  ")
            )
        return canvas

    def side(self, canvas: Canvas) -> None:
        mode = self.mode
        canvas.write(0, 1, [strong("Your notes"), muted(": where it led")])
        canvas.write(0, 3, [muted("state"), *(strong(f"{letter:>6}") for letter in LETTERS)])
        if mode.revealed:
            symbols = (self.world.kind.actions[action].symbol for action in mode.actions)
            canvas.write(5, 2, [tint("good", f"{symbol:>6}", bold=True) for symbol in symbols])
        seen = {state for state, _ in mode.notes} | {mode.episode.focus}
        for y, state in enumerate(sorted(seen, key=mode.numbers.__getitem__), 4):
            label = f"{mode.numbers[state]:>4}"
            here = state == mode.episode.state
            notes = (self._note(state, action) for action in mode.actions)
            canvas.write(0, y, [badge("accent", f"▸{label}") if here else f" {label}", *notes])

    def _note(self, state: int, action: int) -> Span:
        move = self.mode.notes.get((state, action))
        if move is None:
            return muted("·".rjust(6))
        if move.terminated:
            return tint("good", "+1".rjust(6)) if move.won else tint("bad", "end".rjust(6))
        return Span(f"{self.mode.numbers[move.next_state]:>6}")

    def story(self) -> Sequence[Line | str]:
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
            return [
                [strong("Somewhere there is a reward. Find it.")],
                [
                    "You have four actions, ",
                    *joined([[key(each)] for each in LETTERS], " "),
                    ". Nobody says what they do; there are no arrows.",
                ],
            ]
        letter = LETTERS[mode.actions.index(last.action)]
        before, after = mode.numbers[last.state], mode.numbers[last.next_state]
        line = f"Action {letter} led from state {before} to state {after}."
        if mode.episode.over:
            return [
                line,
                [badge("bad", " IT IS OVER "), " with no reward. ", key("enter"), " tries again."],
            ]
        return [line]
