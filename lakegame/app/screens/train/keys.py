"""Train's keys. The footer names only the few that suit the moment."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from lakegame.app.commands import Command, action_commands
from lakegame.app.screens.check_up.state import CheckUp, fix_command
from lakegame.app.screens.predict.questions import next_update
from lakegame.app.screens.predict.state import Predict
from lakegame.app.screens.train import goals, what_if
from lakegame.learners import LEARNERS

if TYPE_CHECKING:
    from lakegame.app.navigator import Navigator
    from lakegame.app.screens.train.state import Training


def commands(mode: Training) -> Iterator[Command]:
    yield from mode.sliders.commands()
    hints = {} if mode.sliders.held else _hints(mode)
    for command in _commands(mode):
        yield command._replace(hint=hints.get(command.key, ""))


def _hints(mode: Training) -> dict[str, str]:
    if mode.moving:
        return {"space": "pause", "+": "speed", "-": "speed", "f": "finish", "tab": "sliders"}
    if mode.just_finished:
        return {}
    if mode.run.steps:
        return {"space": "run", "n": "step", "b": "step back", "f": "finish", "tab": "sliders"}
    return {"space": "run", "n": "step", "f": "finish", "tab": "sliders"}


def _commands(mode: Training) -> Iterator[Command]:
    moving = mode.moving
    toggle, label = (mode.pause, "pause") if moving else (mode.pace.toggle, "run")
    yield Command("space", "Run or pause", toggle, label=label)
    yield Command("n", "One step, explained", mode.one_step, label="step")
    if mode.run.steps:
        yield Command("b", "One step back", mode.step_back, label="step back")
    yield Command("+", "Faster", partial(mode.set_speed, 1))
    yield Command("-", "Slower", partial(mode.set_speed, -1))
    if not mode.run.finished:
        yield Command("f", "Finish training, at once", mode.finish, label="finish")
    yield Command("tab", "Show the sliders for α, γ and ε", mode.sliders.tab, label="sliders")
    yield Command("u", "Run until something happens", partial(_ask_until, mode), label="run until")
    yield Command("e", "To the end of the episode", mode.one_episode)
    if mode.run.steps:
        yield Command("E", "Back to the end of the episode before", mode.episode_back)
    if not mode.own_pace:
        yield Command("0", "Let it set its own pace again", mode.take_own_pace)
    yield Command("[", "Back to the last mark on the timeline", partial(mode.to_mark, -1))
    yield Command("]", "On to the next mark on the timeline", partial(mode.to_mark, 1))
    yield from action_commands(mode.world, mode.steer, "steer")
    yield Command("g", "The other curve: its best play, or its play in training", mode.flip_curve)
    yield Command("r", "Reset: start again with the same settings", mode.reset)
    if not mode.what_if:
        first_settings = partial(mode.start_again, mode.workspace.options)
        yield Command("reset:all", "Reset, with its first settings", first_settings)
    yield mode.board.art_command()


def links(mode: Training, go: Navigator) -> Iterator[Command]:
    def predict() -> None:
        mode.pause()
        go.push(Predict(partial(next_update, mode.workspace)))

    def check_up() -> None:
        mode.pause()
        go.push(CheckUp(mode.workspace))

    yield from fix_command(mode.finding, mode.workspace, go)
    if mode.what_if:
        keep = partial(what_if.switch_off, mode, go, keep=True)
        yield Command("enter", "Keep this run, and switch what if off", keep, "keep")
        yield Command("t", "Switch what if off", partial(what_if.switch_off, mode, go), "off")
    else:
        if mode.just_finished:
            yield Command("enter", "Watch it play", partial(go.switch, "watch"), "watch it play")
        about = "What if: train again whenever a slider moves"
        yield Command("t", about, partial(what_if.switch_on, mode, go))
    yield Command("c", "Change the learner", partial(_ask_learner, mode, go), label="learner")
    yield Command("P", "Predict the next update that changes something", predict, label="predict")
    yield Command("k", "Check up on this run: why is it not learning?", check_up, label="check up")


def _ask_learner(mode: Training, go: Navigator) -> None:
    answers = dict[str, Command]()
    for name, learner in LEARNERS.items():
        letters = [word[0] for word in name.split("-")] + list(name)
        key = next(letter for letter in letters if letter not in answers)
        options = mode.run.settings.changed(algorithm=name).as_options()
        retrain = partial(go.retrain, mode.workspace, mode.world, options)
        answers[key] = Command(key, learner.title, retrain)
    question = "Start again, with the same settings and which learner?"
    mode.workspace.context.prompts.ask(question, *answers.values())


def _ask_until(mode: Training) -> None:
    def event(until: str | int, missed: str) -> Callable[[], None]:
        return lambda: mode.hurry(goals.event(mode.run, until, missed))

    def near_optimal() -> None:
        mode.hurry(goals.near_optimal(mode.run, mode.workspace.exact))

    select = partial(mode.board.select, mode.focus)
    visit = Command("s", "a state: select one first", select, label="pick a state")
    if (state := mode.board.selected) is not None:
        visit = Command("s", f"state {state}", event(state, f"State {state} was not visited"))
    mode.workspace.context.prompts.ask(
        "Run until the next…",
        Command("r", "reward", event("reward", "No reward came")),
        Command("v", "change of a value", event("value", "No value changed")),
        Command("p", "change of the policy", event("policy", "The policy did not change")),
        Command("o", "score near optimal", near_optimal),
        visit._replace(about=f"visit to {visit.about}"),
    )
