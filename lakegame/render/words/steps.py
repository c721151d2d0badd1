"""One step of learning, in words and with its real numbers."""

from lakegame.base.numerals import a_chance, counted, figure, percent, plain
from lakegame.learners.learner import Learner, Update
from lakegame.learners.table import corrected
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line, Span, badge, muted, strong, tint
from lakegame.render.words.moves import move_made, reward
from lakegame.render.words.sums import bracketed, printed_terms
from lakegame.training.step import Step
from lakegame.worlds.world import World

MOST_WRITTEN = 30


def value_name(world: World, update: Update, learner: Learner) -> str:
    table = learner.wordings[update.kind].table
    return f"{table}({update.state},{world.kind.actions[update.action].symbol})"


def flowing(step: Step, learner: Learner) -> list[Update]:
    """The updates whose way across the board is worth showing."""
    changed = [update for update in step.updates if update.new != update.old]
    real = [update for update in changed if not learner.wordings[update.kind].imagined]
    return [update for update in real if update.source != update.state][:MOST_WRITTEN]


def mark_step(scene: Scene, step: Step, learner: Learner) -> Scene:
    """Point out the values that a step updates, and the one that it first learns from."""
    scene.player = step.move.next_state
    if first := step.update:
        scene.updated = (first.state, first.action)
        scene.source = None if first.terminated else first.source
        scene.source_action = first.source_action if first.source_action >= 0 else None
    scene.flow = [(update.source, update.state) for update in flowing(step, learner)]
    scene.also_updated = {update.state for update in step.updates[1:] if update.new != update.old}
    scene.named = (step.move.state, step.move.next_state)
    return scene


def explain(world: World, step: Step, learner: Learner, hidden: bool = False) -> list[Line]:
    """With the result `hidden`, it stops at the rule."""
    lines = [_choice(world, step), outcome_line(world, step)]
    if step.update is None:
        return [*lines, [heading("Waits"), learner.about]]
    lines.append(_rule(world, step.update, learner))
    if hidden:
        return lines
    lines.append([" " * 9, *sum_line(step.update, step.gamma)])
    return lines + _further_updates(world, step, learner)


def in_plain_words(world: World, step: Step) -> list[Line]:
    lines, update = [move_made(world, step.move, "It", "it")], step.update
    if update and update.new != update.old:
        move = f"{world.kind.actions[update.action].symbol} from state {update.state}"
        was = f" went from {figure(update.old)} to "
        why = "" if update.terminated else f", as what follows is worth {figure(update.future)}"
        new = badge("updated", figure(update.new))
        lines.append([tint("updated", move, bold=True), was, new, why, "."])
    return lines


def heading(word: str, symbol: str = "") -> Span:
    return strong(f"{word} {symbol}".ljust(9))


def _choice(world: World, step: Step) -> Line:
    start = heading("Chose", world.kind.actions[step.move.action].symbol)
    if not world.has_choices:
        return [start, "the only action that there is"]
    if step.steered:
        return [start, "because you steered; it learns from your move as from its own"]
    if step.temperature:
        odds = percent(step.chances[step.move.action])
        return [start, f"by softmax at T {plain(step.temperature, 3)}, with a chance of {odds}"]
    # Show as many digits as it takes to see which of the two is larger.
    digits = next((n for n in range(2, 9) if f"{step.roll:.{n}f}" != f"{step.epsilon:.{n}f}"), 9)
    roll, epsilon = f"{step.roll:.{digits}f}", f"{step.epsilon:.{digits}f}"
    if step.explored:
        return [start, f"rolled {roll} < ε {epsilon}, so explored: an action at random"]
    tied = len(step.best_actions)
    took = "the best known action" if tied == 1 else f"one of {tied} actions that tie for best"
    return [start, f"rolled {roll} ≥ ε {epsilon}, so took {took}"]


def outcome_line(world: World, step: Step) -> Line:
    move = step.move
    symbol = world.kind.actions[move.went].symbol
    start = heading("Moved", symbol)
    if move.slipped:
        start = tint("updated", f"Slid {symbol}".ljust(9), bold=True)
    odds = f" ({a_chance(move.chance)})" if move.chance < 1 else ""
    event = world.event(move)
    place = tint("source", f"state {move.next_state}", bold=True)
    line: Line = [
        start,
        f"{event}: " if event else "to ",
        place,
        muted(odds),
        ", reward ",
        reward(move.reward),
    ]
    return [*line, muted("; time is up")] if step.truncated else line


def _rule(world: World, update: Update, learner: Learner) -> Line:
    words = learner.wordings[update.kind]
    q = words.table
    line: Line = [heading("Learned"), tint("updated", value_name(world, update, learner), True)]
    if update.terminated:
        return [*line, f" = {q} + α × (reward − {q})", muted("   game over, so no next value")]
    source = f"({update.source},{world.kind.actions[update.source_action].symbol})"
    future = tint("source", words.future.format(next=source), bold=True)
    return [*line, f" = {q} + α × (reward + γ × ", future, f" − {q})"]


def sum_line(update: Update, gamma: float) -> Line:
    new = figure(update.new)
    future = 0.0 if update.terminated else update.future
    old, alpha, paid, discount, ahead = printed_terms(
        (update.old, update.alpha, update.reward, gamma, future),
        lambda old, alpha, paid, discount, ahead: corrected(old, paid + discount * ahead, alpha),
        new,
        short=(1, 2, 3),
    )
    line: list[Span | str] = [f"= {old} + {alpha} × ({paid}"]
    if not update.terminated:
        line += [f" + {discount} × ", tint("source", bracketed(ahead), bold=True)]
    line += [f" − {bracketed(old)}) = ", badge("updated", f" {new} ")]
    return [*line, muted(" no change")] if update.new == update.old == 0 else line


def _trace_sum(update: Update, error: float) -> Line:
    new = figure(update.new)
    old, alpha, trace, passed_on = printed_terms(
        (update.old, update.alpha, update.trace, error),
        lambda old, alpha, trace, error: old + alpha * trace * error,
        new,
        short=(1,),
    )
    start: Line = [f"= {old} + {alpha} × ", tint("good", trace, bold=True)]
    return [*start, f" × {bracketed(passed_on)} = ", badge("updated", f" {new} ")]


def _further_updates(world: World, step: Step, learner: Learner) -> list[Line]:
    """Those that change nothing are only counted, since they would bury the rest."""
    first, *rest = step.updates
    changing = [update for update in rest if update.new != update.old]
    lines: list[Line] = []
    for update in changing[:MOST_WRITTEN]:
        name = value_name(world, update, learner)
        if learner.wordings[update.kind].imagined:
            start = [tint("imagined", "Imagined ", True), tint("imagined", f"{name} ")]
            lines.append([*start, *sum_line(update, step.gamma), muted(f" to {update.source}")])
        elif learner.wordings[update.kind].by_trace:
            if not lines:
                lines.append([heading("Traces"), muted("Q + α × trace × that same error:")])
            lines.append([" " * 9, f"{name} ", *_trace_sum(update, first.target - first.old)])
        else:
            lines.append([heading("Back"), f"{name} ", *sum_line(update, step.gamma)])
    written = min(len(changing), MOST_WRITTEN)
    if unwritten := len(rest) - written:
        imagined = learner.wordings[rest[-1].kind].imagined
        what = counted(unwritten, "imagined update" if imagined else "more update")
        ending = "not written out" if len(changing) > written else "changed nothing"
        lines.append([" " * 9, muted(f"{what} {ending}")])
    return lines
