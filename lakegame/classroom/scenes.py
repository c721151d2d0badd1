"""Sets up a page's scene from its `>` lines."""

import shlex

from lakegame.catalog import make_world
from lakegame.classroom.predict import Predict
from lakegame.classroom.script import OPENERS, Lesson, Page
from lakegame.errors import InputError, choice, whole_number
from lakegame.exact.planning import METHODS
from lakegame.flags import LEARNING_FLAGS, WORLD_FLAGS, Flag, parse_flags
from lakegame.game.arcade.blind import Blind
from lakegame.game.clinic import CheckUp
from lakegame.game.comparing import Comparing
from lakegame.game.desk import Desk
from lakegame.game.lab import Lab
from lakegame.game.lens import OVERLAYS
from lakegame.game.planning import Planning
from lakegame.game.session import Session
from lakegame.game.watching import PLAYERS
from lakegame.training.run import EVENTS
from lakegame.training.settings import LEARNING_OPTIONS, split_options
from lakegame.worlds.world import World

MOST_STEPS = 200_000_000
PANELS = ("values", "curve", "sliders", "side")
STEPS = ("steps", "episodes", "until", "finish", "steer", "move", "sweeps")
WAYS_OF_LOOKING = (
    "overlay",
    "inspect",
    "table",
    "player",
    "what-if",
    "policies",
    "predict",
    "check-up",
    "quiet",
    "show",
    "expect",
)
ONLY_IN = {
    "move": ("play",),
    "player": ("watch",),
    "sweeps": ("plan",),
    "policies": ("compare",),
    **dict.fromkeys(("what-if", "predict", "check-up", "quiet"), ("train",)),
    **dict.fromkeys(("overlay", "inspect", "table"), ("play", "watch", "train")),
}
SEEDS = Flag("--seeds", "N", "How many runs of each variant.")


def action_named(world: World, name: str) -> int:
    known = {word: n for n, each in enumerate(world.kind.actions) for word in (each.key, each.name)}
    return known[choice("An action", name, known)]


class Stagehand:
    """What is done to a run carries on to the next page; how it is looked at does not."""

    def __init__(self, session: Session, lesson: Lesson) -> None:
        self.session, self._lesson = session, lesson
        self.panel = ""
        """What to show under the text where there is no room for all the panels."""

    def set_up(self, page: Page) -> None:
        if not page.scene:
            raise self._lesson.mistake(
                page.title.line, "this page needs a scene, such as: > train lake"
            )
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
                elif index >= page.own_from and verb != "expect":
                    self._look(verb, " ".join(words))
            except InputError as problem:
                raise self._lesson.mistake(line, problem) from None

    def _open(self, verb: str, words: list[str]) -> None:
        session = self.session
        name = words.pop(0) if words and not words[0].startswith("-") else "lake"
        beside = self._lesson.folder / name
        flags = [*WORLD_FLAGS, *LEARNING_FLAGS]
        if verb == "compare":
            flags.append(SEEDS)
        given, left_over = parse_flags(words, flags)
        if left_over:
            raise InputError(f"expected an option, such as --alpha 0.5, not {left_over[0]}.")
        options = {option: values[0] for option, values in given.items()}
        varied = {option: values for option, values in given.items() if len(values) > 1}
        seeds = options.pop("seeds", None)
        for option in varied:
            if verb != "compare" or option not in LEARNING_OPTIONS:
                flag = "--" + option.replace("_", "-")
                raise InputError(f"{flag} is given twice; only compare's settings can be.")
        of_world, of_learning = split_options({"seed": 0} | options)
        desk = Desk(make_world(beside if beside.is_file() else name, **of_world), of_learning)
        desk.prepare()
        session.stage(desk, verb if verb in ("play", "watch") else "train")
        if verb == "blind":
            session.begin(Blind(desk.draw_luck))
        elif verb == "plan":
            session.feature(Lab).plan(next(iter(METHODS)))
        elif verb == "compare":
            session.feature(Lab).compare(varied, whole_number("seeds", seeds or 20, 1, 200))
            assert isinstance(session.activity, Comparing)
            session.activity.wait()

    def _take_step(self, verb: str, words: list[str]) -> None:
        session, given = self.session, " ".join(words)
        run, room = session.desk.run, MOST_STEPS - session.desk.run.steps
        if verb == "steps":
            run.advance(whole_number("steps", given, 0, room))
        elif verb in ("episodes", "finish"):
            left = max(run.settings.episodes - run.episodes, 0)
            wanted = left if verb == "finish" else whole_number("episodes", given, 0, room)
            goal = run.episodes + wanted
            run.advance(room, wanted)
            if run.episodes < goal:
                raise InputError(f"a scene can take {MOST_STEPS:,} steps at most.")
        elif verb == "until":
            if not run.advance(room, run.settings.episodes, choice("until", given, EVENTS)):
                raise InputError(f"no {given} came in {run.episodes:,} episodes.")
        elif verb == "sweeps" and isinstance(session.activity, Planning):
            for _ in range(whole_number("sweeps", given, 0, 10_000)):
                session.activity.one_sweep()
        else:
            for word in words:
                action = action_named(run.world, word)
                if verb == "steer":
                    run.steer(action)
                elif not session.visit.play.episode.over:
                    session.visit.play.act(action)

    def _look(self, verb: str, given: str) -> None:
        session = self.session
        desk, lens = session.desk, session.desk.lens
        if verb == "overlay":
            names = {name.lower(): name for name in OVERLAYS}
            lens.overlay = names[choice("The overlay", given, names)]
        elif verb == "inspect":
            lens.select(desk.world.kind.read_state(given))
        elif verb == "table":
            lens.as_table = True
        elif verb == "player":
            session.visit.watch.choose(choice("The player", given, PLAYERS))
        elif verb == "what-if":
            session.toggle_what_if()
            while session.visit.hurrying:
                session.tick(0)
            if session.what_if:
                sliders = session.what_if.sliders
                sliders.held = choice("The slider", given or "alpha", sliders.values())
        elif verb == "policies" and isinstance(session.activity, Comparing):
            session.activity.showing_policies = True
        elif verb == "predict":
            session.begin(Predict(desk))
        elif verb == "check-up":
            session.begin(CheckUp(desk))
        elif verb == "quiet":
            desk.quiet = True
        elif verb == "show":
            self.panel = choice("show", given, PANELS)


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text.replace("\\", "/")) or [""]
    except ValueError:
        raise InputError("a quotation mark is never closed.") from None
