"""The numbers in a lesson's text, such as {greedy wins}: each is read from the scene."""

import operator
import re
from string import ascii_lowercase
from typing import NamedTuple

from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.analysis.doctor.subject import Subject
from lakegame.analysis.standards import standards_of
from lakegame.app.screens.compare.state import Comparing
from lakegame.app.screens.lessons.scenes import Staged, action_named
from lakegame.app.screens.planning.state import Planning
from lakegame.app.screens.play.state import Playing
from lakegame.app.screens.predict.state import Predict
from lakegame.base.errors import InputError, choice
from lakegame.base.numerals import figure, headline, mean, percent, plain
from lakegame.exact.scoring import Score, score_policy
from lakegame.training.series import value_error

BRACES = re.compile(r"\{([^{}]*)\}")
COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}
SCORED = ("greedy", "optimal", "random", "ceiling")
MEASURES = {
    "wins": "win_rate",
    "return": "mean_return",
    "steps": "mean_steps",
    "penalties": "mean_penalties",
}
OF_RUN = (
    "episodes",
    "steps",
    "wins",
    "alpha",
    "gamma",
    "epsilon",
    "states",
    "actions",
    "learned",
    "finding",
    "error",
)
OF_STEP = ("state", "action", "went", "next", "reward", "old", "future", "target", "new")
OF_TABLE = ("q", "true", "best", "true-best")
OF_PLAN = ("value", "arrow")
NAMES = (*OF_RUN, *OF_STEP, *OF_TABLE, *OF_PLAN, *SCORED, "variant")


class Fact(NamedTuple):
    value: float | str
    text: str


def fill_in(text: str, scene: Staged) -> str:
    def replacement(match: re.Match[str]) -> str:
        if match[0] in ("{{", "}}"):
            return match[0][0]
        if match[1] is None:
            raise InputError("a { has no } to match it on its line. For a plain one, write {{.")
        return look_up(match[1], scene).text

    return re.sub(r"\{\{|\}\}|" + BRACES.pattern + r"|[{}]", replacement, text)


def check_claim(claim: str, scene: Staged) -> None:
    """A claim is as in `{greedy wins} > 0.7`."""
    parts = re.split(r"\s+(<=|>=|!=|=|<|>)\s+", claim.strip())
    if len(parts) != 3:
        raise InputError("expect takes two things to compare, as in: expect {greedy wins} > 0.7")
    left, right = (_side(part, scene) for part in parts[::2])
    if type(left) is not type(right) or not COMPARISONS[parts[1]](left, right):
        raise InputError(f"expected {claim}, but the page ends with {left} and {right}.")


def _side(text: str, scene: Staged) -> float | str:
    value = look_up(match[1], scene).value if (match := BRACES.fullmatch(text)) else text
    try:
        return float(f"{float(value):.9g}")
    except ValueError:
        return value


def look_up(phrase: str, scene: Staged) -> Fact:
    name, *rest = phrase.lower().split() or [""]
    name = choice("A number's name", name, NAMES)
    needed = 2 if name in ("q", "true", "variant") else int(name in OF_TABLE + OF_PLAN + SCORED)
    if len(rest) != needed:
        raise InputError(f"{{{name}}} takes {needed} more words, as the manual's list shows.")
    if name in SCORED:
        return _of_player(scene, name, rest[0])
    if name in OF_TABLE:
        return _of_table(scene, name, rest)
    if name in OF_PLAN:
        return _of_plan(scene, name, rest[0])
    if name == "variant":
        return _of_variant(scene, *rest)
    return _of_step(scene, name) if name in OF_STEP else _of_run(scene, name)


def _of_run(scene: Staged, name: str) -> Fact:
    run, world = scene.workspace.run, scene.workspace.world
    if name == "finding":
        finding = next(iter(diagnose(Subject.of_run(run))), None)
        return Fact(finding.kind, finding.cause) if finding else Fact("none", "nothing")
    if name == "error":
        error = value_error(standards_of(world).solution(run.settings.gamma), run.q)
        return Fact(error, headline("error", error))
    if name in ("alpha", "gamma", "epsilon"):
        rate = getattr(run.last_step, name) if run.last_step else run.rates.get(name, 0.0)
        return Fact(rate, plain(rate, 3))
    learned = int((run.q != run.settings.initial_q).sum())
    count = (
        learned
        if name == "learned"
        else getattr(world if name in ("states", "actions") else run, name)
    )
    return Fact(count, f"{count:,}")


def _of_step(scene: Staged, name: str) -> Fact:
    mode = scene.mode
    run = scene.workspace.run
    if isinstance(mode, Predict):  # The run stands just before the step that is asked about.
        run = run.fork()
        run.advance()
    step = run.last_step
    move = mode.episode.last if isinstance(mode, Playing) else step and step.move
    update = step.update if step else None
    if move is None or (update is None and name in OF_STEP[5:]):
        raise InputError(f"{{{name}}} needs a step to have been taken.")
    if name in ("action", "went"):
        action = scene.workspace.world.kind.actions[getattr(move, name)]
        return Fact(action.name, action.symbol)
    if name in OF_STEP[5:]:
        return Fact(getattr(update, name), _figure(getattr(update, name)))
    value = getattr(move, "next_state" if name == "next" else name)
    return Fact(value, plain(value))


def _of_table(scene: Staged, name: str, rest: list[str]) -> Fact:
    run, world = scene.workspace.run, scene.workspace.world
    q = standards_of(world).solution(run.settings.gamma).q if "true" in name else run.q
    row = q[world.kind.read_state(rest[0])]
    if "best" in name:
        action = world.kind.actions[int(row.argmax())]
        return Fact(action.name, action.symbol)
    value = float(row[action_named(world, rest[1])])
    return Fact(value, _figure(value))


def _of_plan(scene: Staged, name: str, place: str) -> Fact:
    if not isinstance(mode := scene.mode, Planning):
        raise InputError(f"{{{name}}} needs a plan scene.")
    state = mode.world.kind.read_state(place)
    if name == "arrow":
        action = mode.world.kind.actions[int(mode.sweep.policy[state].argmax())]
        return Fact(action.name, action.symbol)
    value = float(mode.sweep.values[state])
    return Fact(value, plain(value, 3))


def _of_player(scene: Staged, player: str, measure: str) -> Fact:
    run, standards = scene.workspace.run, standards_of(scene.workspace.world)
    allowed = list(MEASURES)[: 2 if player == "ceiling" else None]
    field = MEASURES[choice(f"The word after {player}", measure, allowed)]
    score: Score
    if player == "greedy":
        score = score_policy(run.world, run.q.argmax(axis=1))
    else:
        score = (
            standards.solution(run.settings.gamma).score
            if player == "optimal"
            else getattr(standards, player)
        )
    value = getattr(score, field)
    return Fact(value, percent(value) if measure == "wins" else _brief(value))


def _of_variant(scene: Staged, letter: str, what: str) -> Fact:
    mode = scene.mode
    if not isinstance(mode, Comparing):
        raise InputError("{variant} needs a compare scene.")
    results = dict(zip(ascii_lowercase, mode.results.values(), strict=False))
    result = results[choice("The variant", letter, results)]
    figures = {
        "greedy": result.score.mean,
        "training": result.training_return.mean,
        "steps": result.training_steps.mean,
        "typical": float(result.typical.greedy[-1]),
        "episodes": result.episodes_to_near_optimal,
    }
    value = figures[choice("The word after a variant's letter", what, figures)]
    if what in ("greedy", "typical") and result.measure != "mean_return":
        return Fact(value, headline(result.measure, value))
    return Fact(value, _brief(value))


def _brief(value: float) -> str:
    return mean(value, 2 if abs(value) < 15 and value % 1 else 0)


def _figure(value: float) -> str:
    return figure(value) if value % 1 else plain(value)
