"""Sets up a page's scene from its `>` lines."""

import shlex
from functools import partial
from typing import NamedTuple

from lakegame.app.board_options import EVERY_VALUE, OVERLAYS
from lakegame.app.context import Context
from lakegame.app.mode import Mode
from lakegame.app.navigation import Navigation
from lakegame.app.screens.blind.state import Blind
from lakegame.app.screens.check_up.state import CheckUp
from lakegame.app.screens.compare.state import Comparing
from lakegame.app.screens.planning.state import POLICIES, VIEWS, Planning
from lakegame.app.screens.play.state import Playing
from lakegame.app.screens.predict.questions import next_backup, next_update
from lakegame.app.screens.predict.state import Predict
from lakegame.app.screens.train.state import Training
from lakegame.app.screens.train.what_if import WhatIf
from lakegame.app.screens.watch.state import PLAYERS, Watching
from lakegame.app.workspace import RunWorkspace
from lakegame.base.errors import InputError, choice, whole_number
from lakegame.catalog import make_world
from lakegame.classroom.script import OPENERS, Lesson, Page
from lakegame.exact.planning import METHODS
from lakegame.training.run import EVENTS
from lakegame.training.settings import LEARNING_OPTIONS, split_options
from lakegame.worlds.flags import LEARNING_FLAGS, WORLD_FLAGS, Flag, parse_flags
from lakegame.worlds.world import World

MOST_STEPS = 200_000_000
SHOWN = ("values", "curve", "training", "timeline", "sliders", "tally", "side", "text")
PLANNING_STEPS = ("method", "policy", "arrow", "sweeps", "solve")
STEPS = ("steps", "episodes", "until", "finish", "steer", "move", *PLANNING_STEPS)
WAYS_OF_LOOKING = (
    "overlay",
    "inspect",
    "table",
    "player",
    "what-if",
    "slider",
    "policies",
    "predict",
    "check-up",
    "quiet",
    "show",
    "big",
    "expect",
)
ONLY_IN = {
    "move": ("play",),
    "player": ("watch",),
    **dict.fromkeys((*PLANNING_STEPS, "slider"), ("plan",)),
    "predict": ("train", "plan"),
    "table": ("play", "watch", "train"),
    "policies": ("compare",),
    "big": tuple(opener for opener in OPENERS if opener != "compare"),
    **dict.fromkeys(("what-if", "check-up", "quiet"), ("train",)),
    **dict.fromkeys(("overlay", "inspect"), ("play", "watch", "train", "plan")),
}
MODES: dict[str, type[Mode]] = {
    "play": Playing,
    "watch": Watching,
    "train": Training,
    "blind": Blind,
    "plan": Planning,
    "compare": Comparing,
    "predict": Predict,
    "check-up": CheckUp,
}
SEEDS = Flag("--seeds", "N", "How many runs of each variant.")


class Staged(NamedTuple):
    """A scene that has been set up."""

    mode: Mode
    workspace: RunWorkspace


def action_named(world: World, name: str) -> int:
    known = {word: n for n, each in enumerate(world.kind.actions) for word in (each.key, each.name)}
    return known[choice("An action", name, known)]


class SceneBuilder:
    """What is done to a run carries on to the next page; how it is looked at does not."""

    _workspace: RunWorkspace
    _mode: Mode

    def __init__(self, context: Context, navigation: Navigation | None, lesson: Lesson) -> None:
        """It touches nothing that is on screen, so it can work in a job."""
        self._context, self._navigation, self._lesson = context, navigation, lesson
        self.shows: set[str] = set()
        """What the page asks for, beside the board and its text."""

    def build(self, page: Page) -> Staged:
        if not page.scene:
            self._open("play", [])
            self.shows.add("text")
        for index, (line, text) in enumerate(page.scene):
            try:
                verb, *words = _words(text)
                verb = choice(
                    "A scene line's first word",
                    verb,
                    OPENERS if index == 0 else STEPS + WAYS_OF_LOOKING,
                )
                if index == 0:
                    opener = verb
                    self._open(verb, words)
                elif opener not in (scenes := ONLY_IN.get(verb, OPENERS)):
                    raise InputError(f"{verb} needs a {' or '.join(scenes)} scene.")
                elif verb in STEPS:
                    self._take_step(verb, words)
                elif index >= page.own_from and verb not in ("expect", "big"):
                    self._look(verb, " ".join(words))
            except InputError as problem:
                raise self._lesson.mistake(line, problem) from None
        if isinstance(mode := self._mode, Training):
            mode.shows_training_curve = "training" in self.shows
        elif isinstance(mode, Comparing):
            mode.showing_training = "training" in self.shows
        return Staged(self._mode, self._workspace)

    def _open(self, verb: str, words: list[str]) -> None:
        name = words.pop(0) if words and not words[0].startswith("-") else "lake"
        beside = self._lesson.folder / name
        flags = [*WORLD_FLAGS, *LEARNING_FLAGS]
        if verb == "compare":
            flags.append(SEEDS)
        given, left_over = parse_flags(words, flags)
        if left_over:
            raise InputError(f"expected an option, such as --alpha 0.5, not {left_over[0]}.")
        options = {option: values[0] for option, values in given.items() if len(values) == 1}
        varied = {option: values for option, values in given.items() if len(values) > 1}
        seeds = options.pop("seeds", None)
        for option in varied:
            if verb != "compare" or option not in LEARNING_OPTIONS:
                flag = "--" + option.replace("_", "-")
                raise InputError(f"{flag} is given twice; only compare's settings can be.")
        of_world, of_learning = split_options({"seed": 0} | options)
        world = make_world(beside if beside.is_file() else name, **of_world)
        workspace = self._workspace = RunWorkspace(self._context, world, of_learning)
        workspace.prepare()
        match verb:
            case "play":
                self._mode = workspace.mode(Playing)
            case "watch":
                self._mode = workspace.mode(Watching)
            case "train":
                self._mode = workspace.mode(Training)
            case "blind":
                self._mode = Blind(workspace.draw_luck)
            case "plan":
                self._mode = Planning(workspace)
            case "compare":
                self._mode = Comparing(
                    workspace, varied, whole_number("seeds", seeds or 20, 1, 200)
                )
                self._mode.wait()

    def _take_step(self, verb: str, words: list[str]) -> None:
        mode, run, given = self._mode, self._workspace.run, " ".join(words)
        room = MOST_STEPS - run.steps
        if verb == "steps":
            run.advance(whole_number("steps", given, 0, room))
        elif verb in ("episodes", "finish"):
            left = max(run.settings.episodes - run.episodes, 0)
            wanted = left if verb == "finish" else whole_number("episodes", given, 0, room)
            goal = run.episodes + wanted
            run.advance(room, wanted)
            if run.episodes < goal:
                raise InputError(f"a scene can take {MOST_STEPS:,} steps at most.")
            if isinstance(mode, Training):
                mode.leave_unexplained()
        elif verb == "until":
            if not run.advance(room, run.settings.episodes, choice("until", given, EVENTS)):
                raise InputError(f"no {given} came in {run.episodes:,} episodes.")
        elif verb in PLANNING_STEPS and isinstance(mode, Planning):
            _plan(mode, verb, words)
        else:
            for word in words:
                action = action_named(run.world, word)
                if verb == "steer":
                    run.steer(action)
                elif isinstance(mode, Playing) and not mode.episode.over:
                    mode.act(action)

    def _look(self, verb: str, given: str) -> None:
        mode, workspace, board = self._mode, self._workspace, self._workspace.board
        if isinstance(mode, Planning) and verb != "show":
            self._look_at_plan(mode, verb, given)
        elif verb == "overlay":
            names = {name: name for name in OVERLAYS} | {"q-values": EVERY_VALUE}
            board.overlay = names[choice("The overlay", given, names)]
        elif verb == "inspect":
            board.select(workspace.world.kind.read_state(given))
        elif verb == "table":
            board.as_table = True
        elif verb == "player" and isinstance(mode, Watching):
            mode.choose(choice("The player", given, PLAYERS))
        elif verb == "what-if":
            show = self._navigation.replace if self._navigation else lambda *_: None
            training = WhatIf(show).begin(workspace.mode(Training))
            self._workspace = training.workspace
            training.pause()
            training.run.finish(progress=lambda _: None)
            training.sliders.held = choice(
                "The slider", given or "alpha", training.sliders.values()
            )
            self._mode = training
        elif verb == "policies" and isinstance(mode, Comparing):
            mode.showing_policies = True
        elif verb == "predict":
            self._mode = Predict(partial(next_update, workspace))
        elif verb == "check-up":
            self._mode = CheckUp(workspace)
        elif verb == "quiet":
            workspace.quiet = True
        elif verb == "show":
            self.shows.add(choice("show", given, SHOWN))

    def _look_at_plan(self, planning: Planning, verb: str, given: str) -> None:
        if verb == "overlay":
            planning.view = choice("The overlay", given, VIEWS)
        elif verb == "inspect":
            planning.board.select(planning.world.kind.read_state(given))
        elif verb == "slider":
            planning.sliders.held = choice("The slider", given, planning.sliders.values())
        else:
            self._mode = Predict(partial(next_backup, planning))


def _plan(planning: Planning, verb: str, words: list[str]) -> None:
    given = " ".join(words)
    if verb == "method":
        methods = {method.name.lower(): method for method in METHODS}
        planning.choose_method(methods[choice("The method", given, methods)])
    elif verb == "policy":
        planning.choose_policy(choice("The policy", given, POLICIES))
    elif verb == "arrow":
        if len(words) != 2:
            raise InputError("arrow takes a state and an action, as in: arrow 2,0 up")
        world = planning.world
        planning.set_arrow(world.kind.read_state(words[0]), action_named(world, words[1]))
    elif verb == "sweeps":
        for _ in range(whole_number("sweeps", given, 0, 10_000)):
            planning.one_sweep()
    if verb == "solve" or planning.solving:
        planning.solve_now()


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text.replace("\\", "/")) or [""]
    except ValueError:
        raise InputError("a quotation mark is never closed.") from None
