"""What Predict asks: a run's next update, or a planner's next backup."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from lakegame.app.screens.planning.scene import state_values
from lakegame.app.workspace import RunWorkspace
from lakegame.base.errors import InputError
from lakegame.base.numerals import figure, plain
from lakegame.exact.planning import VALUE_ITERATION, Sweep, backups
from lakegame.learners.learner import Update
from lakegame.learners.table import corrected
from lakegame.render.boards.scene import Scene
from lakegame.render.text import Line
from lakegame.render.values import Values
from lakegame.render.words.backups import backup_line, unworked_backup_line
from lakegame.render.words.steps import explain, heading, mark_step, value_name
from lakegame.training.run import Run
from lakegame.training.step import Step
from lakegame.worlds.model import Floats

if TYPE_CHECKING:
    from lakegame.app.screens.planning.state import Planning

MOST_STEPS_AHEAD = 5_000_000  # Steps; about a tenth of a second.
MOST_UPDATES, MOST_SWEEPS = 1000, 20


class View(NamedTuple):
    scene: Scene
    story: Sequence[Line]


class Prediction(NamedTuple):
    title: str
    name: str
    """Of the value that is asked for."""
    old: float
    new: float
    before: View
    after: View
    take_the_step: Callable[[], object]
    mistakes: dict[str, float]
    """What each known mistake gives, by the words that follow a count: "14 forgot γ"."""


def slack(old: float, new: float) -> float:
    """Two decimals are enough, or two digits of a small value."""
    return 0.0065 if abs(new) >= 0.1 else max(0.051 * abs(new), 0.01 * abs(old))


def _is_worth_asking(old: float, new: float) -> bool:
    """The old value must not pass for the answer."""
    allowed = slack(old, new)
    is_readable = allowed > 5e-5
    return is_readable and abs(new - old) > 2 * allowed


def next_update(workspace: RunWorkspace) -> Prediction:
    """The run is left just before the step, so that nothing gives the answer away."""
    ahead = workspace.run.fork()
    last_step = ahead.steps + MOST_STEPS_AHEAD
    for _ in range(MOST_UPDATES):
        if not ahead.advance(last_step - ahead.steps, until="value"):
            break
        step = ahead.last_step
        if step and step.update and _is_worth_asking(step.update.old, step.update.new):
            workspace.run.seek(ahead.steps - 1)
            return _update_prediction(workspace.run, ahead, step)
    raise InputError("The next updates are too small to work out by hand. Go back, or raise α.")


def _update_prediction(run: Run, ahead: Run, step: Step) -> Prediction:
    world, learner, update = run.world, run.settings.learner, step.updates[0]

    def view(values: Values, hidden: bool) -> View:
        scene = Scene(world, values, step.move.state)
        return View(mark_step(scene, step, learner), explain(world, step, learner, hidden))

    name = value_name(world, update, learner)
    given = [f"{name} is {figure(update.old)}", f"α is {plain(update.alpha, 3)}"]
    if not update.terminated:
        given += [f"γ is {plain(step.gamma)}", f"the next value is {figure(update.future)}"]
    before, after = view(Values.of(run), hidden=True), view(Values.of(ahead), hidden=False)
    before = before._replace(story=[*before.story, [heading("Given"), ", ".join(given)]])
    title, mistakes = "Predict the update", _update_mistakes(update, step.gamma)
    return Prediction(title, name, update.old, update.new, before, after, run.advance, mistakes)


def _update_mistakes(update: Update, gamma: float) -> dict[str, float]:
    old, alpha, reward, target = update.old, update.alpha, update.reward, update.target
    future = 0.0 if update.terminated else update.future
    return {
        "forgot γ": corrected(old, reward + future, alpha),
        "forgot α": target,
        "forgot the reward": corrected(old, gamma * future, alpha),
        "forgot the next value": corrected(old, reward, alpha),
        "forgot to subtract Q": old + alpha * target,
        "gave only the change": alpha * (target - old),
    }


def next_backup(planning: "Planning") -> Prediction:
    """For the selected cell if its value is about to change, or else the one that changes most."""
    for _ in range(MOST_SWEEPS):
        if planning.sweep.done:
            break
        sweep = planning.next_sweep()
        changes = abs(sweep.values - sweep.before) * planning.world.playable
        for state in (planning.selected, int(changes.argmax())):
            if changes[state] and _is_worth_asking(sweep.before[state], sweep.values[state]):
                planning.board.select(state)
                return _backup_prediction(planning, sweep, state)
        planning.one_sweep()
    raise InputError("The values now change too little to work out by hand. Start them again.")


def _backup_prediction(planning: "Planning", sweep: Sweep, state: int) -> Prediction:
    world, gamma, chances = planning.world, planning.gamma, sweep.policy[state]
    actions = [action for action in range(world.actions) if chances[action]]
    rule = "the mean of these sums" if len(actions) > 1 else "the sum for its arrow"
    if planning.method is VALUE_ITERATION:
        actions, rule = list(range(world.actions)), "the largest of these sums"
    old, new = float(sweep.before[state]), float(sweep.values[state])
    sums = [unworked_backup_line(world, gamma, sweep.before, state, each) for each in actions]
    worked = [
        backup_line(world, gamma, sweep.before, state, each, bool(chances[each]))
        for each in actions
    ]
    before = View(
        state_values(world, sweep.before, state), [[f"V({state}) becomes {rule}:"], *sums]
    )
    after = View(state_values(world, sweep.values, state), worked)
    title, mistakes = "Predict the backup", _backup_mistakes(planning, sweep, state)
    return Prediction(title, f"V({state})", old, new, before, after, planning.one_sweep, mistakes)


def _backup_mistakes(planning: "Planning", sweep: Sweep, state: int) -> dict[str, float]:
    sums, undiscounted, rewards = (
        backups(planning.world, gamma, sweep.before)[state] for gamma in (planning.gamma, 1.0, 0.0)
    )

    def by_the_rule(values: Floats) -> float:
        takes_largest = planning.method is VALUE_ITERATION
        return float(values.max() if takes_largest else values @ sweep.policy[state])

    return {
        "forgot γ": by_the_rule(undiscounted),
        "forgot the reward": by_the_rule(sums - rewards),
        "forgot the next value": by_the_rule(rewards),
        "took the largest": float(sums.max()),
        "took the mean": float(sums.mean()),
    }
