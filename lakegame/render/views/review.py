"""Review."""

from collections.abc import Sequence

from lakegame.game.arcade.review import Review
from lakegame.game.values import Values
from lakegame.numerals import figure, fitted
from lakegame.render.canvas import Canvas, Zone
from lakegame.render.scene import Scene
from lakegame.render.text import Line, Span, badge, joined, muted, strong, tint
from lakegame.render.views import words
from lakegame.render.views.view import View

VERDICTS = {"best": ("good", "✓"), "fine": ("updated", "~"), "blunder": ("bad", "✗")}


class ReviewView(View[Review]):
    @property
    def title(self) -> str:
        return "Review"

    def make_scene(self) -> Scene:
        mode, move = self.mode, self.mode.current.move
        trail = [each.state for each in mode.judgement.played[: mode.index + 1][-64:]]
        values, chosen = Values.true(mode.judgement.truth), (move.state, move.action)
        return Scene(self.world, values, move.state, move.state, trail, updated=chosen)

    def side(self, canvas: Canvas) -> None:
        judgement, actions = self.mode.judgement, self.world.kind.actions
        sums = (
            ("best play expects", judgement.expected),
            ("your skill", judgement.skill),
            ("your luck", judgement.luck),
            ("you got", judgement.actual),
        )
        canvas.write(0, 0, [strong("The result"), muted(", discounted")])
        for y, (name, amount) in enumerate(sums, 1):
            number = f"{round(amount, 3) + 0:{'+' * (y in (2, 3))}.3f}".rjust(9)
            canvas.write(1, y, [muted(f"{name:18}"), strong(number) if y == 4 else number])

        canvas.write(0, 6, [strong("Move"), muted("          cost  better")])
        moves, room = judgement.moves, canvas.height - 7
        first = min(max(self.mode.index - room // 2, 0), max(len(moves) - room, 0))
        for y, judged in enumerate(moves[first : first + room], 7):
            index, (colour, sign) = first + y - 7, VERDICTS[judged.verdict]
            label = f"{index + 1:>3} {actions[judged.move.action].symbol}"
            cost = f"{fitted(judged.cost, 4):>4}  {actions[judged.better].symbol}" * bool(
                judged.cost
            )
            here = badge("accent", f"▸{label}") if index == self.mode.index else f" {label}"
            canvas.write(0, y, [here, tint(colour, f" {sign} {judged.verdict:7} "), cost])
            canvas.zones.append(Zone(0, y, canvas.width, 1, "point", "move", index))

    def story(self) -> Sequence[Line | str]:
        judged, truth = self.mode.current, self.mode.judgement.truth
        move, actions = judged.move, self.world.kind.actions
        line: list[Span | str] = [badge(VERDICTS[judged.verdict][0], f" {judged.verdict.upper()} ")]
        name, value = actions[move.action].name.capitalize(), truth.q[move.state, move.action]
        worth = f" {name} is worth {figure(value)}"
        if judged.cost:
            best = f"{actions[judged.better].name} {figure(truth.values[move.state])}"
            line.append(f"{worth} and {best}, so this cost {figure(judged.cost)}.")
        else:
            line.append(f"{worth}, and no move here is worth more.")
        lines = [line, words.move_made(self.world, move, "You", "you")]
        if abs(judged.luck) > 5e-4:
            kind, side = ("Good", "above") if judged.luck > 0 else ("Bad", "below")
            lines.append([muted(f"{kind} luck: {figure(abs(judged.luck))} {side} its average.")])
        return lines

    def status(self, canvas: Canvas) -> None:
        count = self.mode.judgement.count
        parts = (
            [tint(colour, f"{sign} {count(name)} {name}")]
            for name, (colour, sign) in VERDICTS.items()
        )
        canvas.write(0, 0, joined(parts))
        canvas.right(0, [muted("The board shows the true values.")])
