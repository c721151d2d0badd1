"""The frames of a replay: moments of the training, and then one greedy game."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lakegame.analysis.standards import standards_of
from lakegame.base.errors import InputError
from lakegame.base.numerals import counted, headline, measure_verb, percent, plain
from lakegame.exact.scoring import Score, remembering_scorer, score_policy
from lakegame.render.boards.scene import Scene
from lakegame.render.canvas import Canvas
from lakegame.render.chart import AXIS, Chart, paint_chart
from lakegame.render.error_curve import off_by
from lakegame.render.text import Line, muted, strong, tint
from lakegame.render.values import Values
from lakegame.render.words.moves import move_made
from lakegame.reports.report import route_of
from lakegame.reports.runs import learning_chart
from lakegame.training.series import value_error
from lakegame.training.source import StepSource
from lakegame.worlds.episode import Episode
from lakegame.worlds.model import Ints
from lakegame.worlds.world import Move, World

MOST_OF_TRAINING, MOST_OF_GAME, FEWEST = 40, 120, 16
CELL_BUDGET = 100_000
"""Cells × frames in one part of a replay. Large lakes get fewer frames, which bounds the page."""
CHART_SIZE = (52, 14)
LUCKS_TRIED = 50
SHORT_TRAIL = 8


class Frame(NamedTuple):
    scene: Scene
    title: str
    text: Line
    chart: Canvas | None = None


class _Moment(NamedTuple):
    episodes: int
    steps: int
    values: Values


def replay_frames(source: StepSource) -> tuple[list[Frame], list[Frame]]:
    """Its training up to where it stands, and then a greedy game."""
    game = game_of(source.world, Values.of(source))
    return _training_frames(source, game[0].scene.focus) if source.steps else [], game


def game_of(world: World, values: Values) -> list[Frame]:
    policy = values.q.argmax(axis=1)
    score = score_policy(world, policy)
    return _game_frames(typical_game(world, policy, score), values, score)


def _training_frames(source: StepSource, start: int) -> list[Frame]:
    """From its first step to where it stands. `start` is the state that the board is shown for."""
    world, scorer, chart = source.world, remembering_scorer(source.world), learning_chart(source)
    measure = world.kind.measure
    beside = ", ".join(f"{name} {headline(measure, mark)}" for name, mark in chart.marks.items())

    frames = []
    for episodes, steps, values in _moments(source):
        score = scorer(values.q.argmax(axis=1)).headline(world)
        title = f"Training: episode {episodes:,} of {source.episodes:,}"
        text: Line = [
            f"After {counted(steps, 'step')}, greedy play {measure_verb(measure)} ",
            tint("good", headline(measure, score), bold=True),
            muted(f" ({beside})."),
        ]
        if not world.has_choices:
            text = off_by(
                value_error(standards_of(world).solution(source.settings.gamma), values.q)
            )
        scene = Scene(world, values, start)
        scene.route = list(filter(scene.shows, route_of(world, values, start)))
        frames.append(Frame(scene, title, text, _paint_until(chart, episodes)))
    return frames


def _paint_until(chart: Chart, episode: int) -> Canvas:
    """What is still to come is grey."""
    canvas, line = paint_chart(chart, *CHART_SIZE), chart.lines[0].colour
    first = AXIS + 1 + round(episode / chart.span * (canvas.width - AXIS - 1))
    for inks in canvas.inks:
        inks[first:] = [
            ink._replace(colour="track") if ink.colour == line else ink for ink in inks[first:]
        ]
    return canvas


def _moments(source: StepSource) -> Iterator[_Moment]:
    """Closest together at the start, where most is learned."""
    shares = np.linspace(0, 1, _frame_count(source.world, MOST_OF_TRAINING))[:-1] ** 3
    earlier = source.fork()
    for episode in np.unique(np.ceil(shares * source.episodes).astype(int)).tolist():
        with suppress(InputError):  # A run saved with other random numbers cannot go back.
            earlier.seek_episode(episode)
            if earlier.steps < source.steps:
                yield _Moment(episode, earlier.steps, Values.of(earlier))
    yield _Moment(source.episodes, source.steps, Values.of(source))


def typical_game(world: World, policy: Ints, score: Score) -> Episode:
    """The first game that ends as most of them do."""
    for luck in range(LUCKS_TRIED):
        game, seen = Episode(world, luck), set()
        # Without luck, a state that comes again is a loop.
        while not game.over and game.steps < world.horizon and game.state not in seen:
            if not world.has_luck:
                seen.add(game.state)
            game.step(int(policy[game.state]))
        if game.won == (score.win_rate >= 0.5):
            break
    return game


def _game_frames(game: Episode, values: Values, score: Score) -> list[Frame]:
    """A long game is shown at evenly spaced moves."""
    world, moves = game.world, list(game.moves)
    states = [game.start, *(move.next_state for move in moves)]
    returns = np.cumsum([0, *(move.reward for move in moves)])
    count = min(len(states), _frame_count(world, MOST_OF_GAME))
    route, frames = route_of(world, values, game.start), []
    for step in np.linspace(0, len(moves), count).round().astype(int).tolist():
        move = moves[step - 1] if step else None
        focus = move.state if move and move.terminated else states[step]
        first = max(step - SHORT_TRAIL, 0) if count == len(states) else 0
        scene = Scene(world, values, focus, states[step], states[first : step + 1])
        scene.route = list(filter(scene.shows, route))
        text = _told(world, move, float(returns[step]))
        if step == len(moves):
            text = [*text, strong(f" {_ending(game)}")]
            text.append(muted(f" It wins {percent(score.win_rate)} of its games."))
        frames.append(Frame(scene, f"Greedy game: move {step:,} of {len(moves):,}", text))
    return frames


def _told(world: World, move: Move | None, earned: float) -> Line:
    if move is None:
        return ["The agent now plays, and always takes the action with the highest value."]
    return [*move_made(world, move, "It", "it"), f" Return {plain(earned)}."]


def _ending(game: Episode) -> str:
    if game.won:
        return "It won."
    if game.over and not game.timed_out:
        return "It lost."
    if game.steps < game.world.horizon:
        return "It has been here before, and will go round for ever."
    return "Time ran out." if game.timed_out else f"It has not finished in {game.steps:,} moves."


def _frame_count(world: World, most: int) -> int:
    return min(max(CELL_BUDGET // (world.kind.rows * world.kind.columns), FEWEST), most)
