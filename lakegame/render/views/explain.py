"""One step of learning, in words and with its real numbers."""

from typing import NamedTuple

from lakegame.numerals import chance, figure, plain
from lakegame.render.scene import Scene
from lakegame.render.text import Line, Span, badge, muted, strong, tint
from lakegame.render.views.words import reward
from lakegame.training.step import Step
from lakegame.worlds.world import World


class Wording(NamedTuple):
    """How a learner's update is written."""

    table: str
    future: str
    source_action: int | None
    """The next state's value that was used, if it was just one and not simply the best."""


def wording(world: World, step: Step, algorithm: str) -> Wording:
    there = f"({step.move.next_state},{world.kind.actions[step.next_action].symbol})"
    this, other = "AB"[step.table], "BA"[step.table]
    return {
        "q-learning": Wording("Q", "best next", None),
        "sarsa": Wording("Q", f"its next choice Q{there}", step.next_action),
        "expected-sarsa": Wording("Q", "mean next, weighted by chance", None),
        "double-q": Wording(this, f"{other}{there}, at {this}'s best", step.next_action),
    }[algorithm]


def value_name(world: World, step: Step, algorithm: str) -> str:
    symbol = world.kind.actions[step.move.action].symbol
    return f"{wording(world, step, algorithm).table}({step.move.state},{symbol})"


def mark_step(scene: Scene, step: Step, algorithm: str) -> Scene:
    """Point out the value that a step updates, and the one that it learns from."""
    move = step.move
    scene.player, scene.updated = move.next_state, (move.state, move.action)
    scene.source = None if move.terminated else move.next_state
    scene.source_action = wording(scene.world, step, algorithm).source_action
    return scene


def explain(world: World, step: Step, algorithm: str, hidden: bool = False) -> list[Line]:
    """With the result `hidden`, it stops at the rule."""
    rule, working = _update(world, step, algorithm)
    return [_choice(world, step), _outcome(world, step), rule, *[working] * (not hidden)]


def _heading(word: str, symbol: str = "") -> Span:
    return strong(f"{word} {symbol}".ljust(9))


def _choice(world: World, step: Step) -> Line:
    heading = _heading("Chose", world.kind.actions[step.move.action].symbol)
    if step.steered:
        return [heading, "because you steered; it learns from your move as from its own"]
    # Show as many digits as it takes to see which of the two is larger.
    digits = next((n for n in range(2, 9) if f"{step.roll:.{n}f}" != f"{step.epsilon:.{n}f}"), 9)
    roll, epsilon = f"{step.roll:.{digits}f}", f"{step.epsilon:.{digits}f}"
    if step.explored:
        return [heading, f"rolled {roll} < ε {epsilon}, so explored: an action at random"]
    tied = len(step.best_actions)
    took = "the best known action" if tied == 1 else f"one of {tied} actions that tie for best"
    return [heading, f"rolled {roll} ≥ ε {epsilon}, so took {took}"]


def _outcome(world: World, step: Step) -> Line:
    move, kind = step.move, world.kind
    symbol = kind.actions[move.went].symbol
    heading = (
        tint("updated", f"Slid {symbol}".ljust(9), True)
        if move.slipped
        else _heading("Moved", symbol)
    )
    odds = f" (a {chance(move.chance)} chance)" if move.chance < 1 else ""
    event = world.event(move)
    place = f"{event}: state {move.next_state}" if event else f"to state {move.next_state}"
    line: Line = [heading, place, muted(odds), ", reward ", reward(move.reward)]
    return [*line, muted("; time is up")] if step.truncated else line


def _update(world: World, step: Step, algorithm: str) -> list[Line]:
    move, words = step.move, wording(world, step, algorithm)
    q, name = words.table, value_name(world, step, algorithm)
    old = figure(step.old)
    minus_old = f" − ({old}))" if step.old < 0 else f" − {old})"
    rule: list[Span | str] = [_heading("Learned"), tint("updated", name, bold=True)]
    sum_: list[Span | str] = [" " * 9, f"= {old} + {plain(step.alpha, 3)} × ({plain(move.reward)}"]
    if move.terminated:
        rule += [f" = {q} + α × (reward − {q})", muted("   game over: there is no next")]
    else:
        rule += [
            f" = {q} + α × (reward + γ × ",
            tint("source", words.future, bold=True),
            f" − {q})",
        ]
        sum_ += [f" + {plain(step.gamma)} × ", tint("source", figure(step.future), bold=True)]
    sum_ += [minus_old, " = ", badge("updated", f" {figure(step.new)} ")]
    return [rule, [*sum_, muted(" no change")] if step.new == step.old == 0 else sum_]
