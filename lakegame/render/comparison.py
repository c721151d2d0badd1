"""A comparison's charts, sentences and routes, for the screen and for the command."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from lakegame.analysis.compare.trials import Estimate, Summary, pays_always_the_same
from lakegame.analysis.standards import is_near
from lakegame.base.numerals import counted, measure_noun, measure_verb
from lakegame.exact.chain import Chain
from lakegame.exact.route import likeliest_route, shown_start
from lakegame.render.boards.scene import Overlay, Scene
from lakegame.render.canvas import Canvas
from lakegame.render.chart import Chart, ChartLine
from lakegame.render.error_curve import ERROR_TITLE
from lakegame.render.look import SERIES
from lakegame.render.text import Line, Span, badge, length, muted, strong, tint
from lakegame.render.values import Values
from lakegame.training.series import learning_span
from lakegame.worlds.world import World

Painter = Callable[[Scene, int, int], Canvas]
UNITS = {"win_rate": "of its games", "mean_steps": "steps a game", "error": "a state"}


class Shown(NamedTuple):
    """A variant that is on show. Its place gives it a letter and a colour."""

    place: int
    label: str
    result: Summary

    @property
    def name(self) -> Span:
        return tint(colour(self.place), self.label, bold=True)

    @property
    def mention(self) -> Span:
        """A label with commas in it would break up a sentence."""
        bracketed = f"{tag(self.place).text} ({self.label})"
        return self.name._replace(text=bracketed) if "," in self.label else self.name


def colour(place: int) -> str:
    return f"series{place % SERIES}"


def tag(place: int) -> Span:
    """A variant's letter, which tells it apart even without its colour."""
    return badge(colour(place), ascii_uppercase[place : place + 1] or str(place + 1))


def measure_of(world: World, shown: Sequence[Shown], training: bool) -> str:
    if not training:
        usual = world.kind.measure if world.has_choices else "error"
        return shown[0].result.measure if shown else usual
    return "mean_steps" if pays_always_the_same(world) else "mean_return"


def estimate_of(result: Summary, measure: str, training: bool) -> Estimate:
    if not training:
        return result.score
    return result.training_steps if measure == "mean_steps" else result.training_return


def with_margin(estimate: Estimate, measure: str) -> str:
    share = measure == "win_rate"
    mean, margin = (100 * part if share else part for part in estimate)
    decimals = 1 if share or abs(mean) >= 10 else 3 if measure == "error" else 2
    spread = "" if math.isnan(margin) else f" ±{margin:.{decimals}f}"
    return f"{mean:.{decimals}f}{'%' if share else ''}{spread}"


def title(world: World, shown: Sequence[Shown], training: bool) -> Line:
    measure = measure_of(world, shown, training)
    if measure == "error":
        return ERROR_TITLE
    if not training:
        note = ", with no exploring" if world.max_steps else f", in {world.horizon} steps"
        return [strong(f"Greedy {measure_noun(measure)}"), muted(note)]
    noun = "steps" if measure == "mean_steps" else "return"
    return [strong(f"Training {noun}"), muted(", with exploring")]


def chart(world: World, shown: Sequence[Shown], optimal: float, training: bool) -> Chart:
    measure, lines = measure_of(world, shown, training), []
    for place, _, result in reversed(shown):
        episodes, greedy, earned, lengths = result.with_early_points
        means, _ = (lengths if measure == "mean_steps" else earned) if training else greedy
        lines.append(ChartLine(episodes.tolist(), means.tolist(), colour(place), tag(place)))
    total = max(line.episodes[-1] for line in lines)
    size = optimal if measure == world.kind.measure else 0
    span = max(learning_span(line.episodes, line.values, size) for line in lines)
    marks = {} if training or measure == "error" else {"optimal": optimal}
    return Chart(measure, min(span, total), total, lines, marks)


def ranked(world: World, shown: Sequence[Shown], training: bool) -> list[Shown]:
    """The best first. Of equals, the one that came near optimal sooner."""
    measure = measure_of(world, shown, training)

    def badness(each: Shown) -> tuple[float, float]:
        mean = round(estimate_of(each.result, measure, training).mean, 9)
        return mean if measure in (
            "mean_steps",
            "error",
        ) else -mean, each.result.episodes_to_near_optimal

    return sorted(shown, key=badness)


def verdict(world: World, shown: Sequence[Shown], optimal: float, training: bool) -> Line:
    """One sentence on the best two. One is called better only if their intervals are apart."""
    measure, best = measure_of(world, shown, training), ranked(world, shown, training)[:2]
    first, second = best[0], best[-1]
    ours, theirs = (estimate_of(each.result, measure, training) for each in (first, second))
    one, other = (with_margin(Estimate(each.mean, math.nan), measure) for each in (ours, theirs))
    verb = "takes" if measure == "mean_steps" else measure_verb(measure)
    unit = UNITS.get(measure, "a game")
    when = "Late in training, " if training else "After training, "
    if first is second:
        return [when, first.mention, f" {verb} {one} {unit}."]

    both: Line = [
        when,
        first.mention,
        " and ",
        second.mention,
        ", the best two," * (len(shown) > 2),
    ]
    waits = [each.result.episodes_to_near_optimal for each in best]
    if not training and is_near(theirs.mean, optimal) and min(waits) < max(waits) < math.inf:
        quick, _ = sorted(best, key=lambda each: each.result.episodes_to_near_optimal)
        sooner = f" got there first: by episode {min(waits):,.0f}, against {max(waits):,.0f}."
        return [*both, " are both near optimal, but ", quick.mention, "'s median run", sooner]
    if one == other:
        return [*both, f" are level at {one}."]
    if abs(ours.mean - theirs.mean) > ours.margin + theirs.margin:
        does = f" does {'best' if len(shown) > 2 else 'better'}: it {verb} {one} {unit}, against "
        return [when, first.mention, f"{does}{other} for ", second.mention, "."]
    seeds = counted(min(each.result.seeds for each in best), "seed")
    figures = f"{with_margin(ours, measure)} and {with_margin(theirs, measure)}"
    return [*both, f" cannot be ranked on {seeds}: {figures}."]


@lru_cache(4)
def _route_scene(world: World, actions: bytes) -> Scene:
    """Arrows only where greedy play really goes, and warm cells on its likeliest way to win."""
    policy, start = np.frombuffer(actions, np.uint8).astype(int), shown_start(world)
    visits = Chain.following(world, policy).visits(np.eye(1, world.states, start)[0], world.horizon)
    route = likeliest_route(world, policy, start)
    warmth = np.isin(np.arange(world.states), route)
    overlay = Overlay("route", warmth, warmth | (visits > 0.01), arrows=True, numbers=False)
    scene = Scene(world, Values.given(np.eye(world.actions)[policy]), start, overlay=overlay)
    scene.route = list(filter(scene.shows, route))
    return scene


def paint_routes(
    world: World, shown: Sequence[Shown], paint: Painter, width: int, height: int
) -> Canvas:
    """The median seed's policy of each: side by side or stacked, whichever makes them larger."""
    labels: list[Line] = [[tag(each.place), " ", each.name] for each in shown]
    scenes = [_route_scene(world, bytes(each.result.typical.policy.tolist())) for each in shown]
    count, aside = len(shown), max(map(length, labels)) + 2

    def laid_out(across: int, left: int, top: int) -> tuple[int, Canvas]:
        """Each label has `left` columns beside its board, or `top` rows over it."""
        down = count // across
        room = ((width + 2) // across - 2 - left, (height + 1) // down - 1 - top)
        boards = [paint(scene, max(room[0], 3), max(room[1], 1)) for scene in scenes]
        wide, tall = (
            max(boards[0].width + left, min(aside, room[0])) + 2,
            boards[0].height + top + 1,
        )
        canvas = Canvas(across * wide - 2, down * tall - 1)
        for place, (label, board) in enumerate(zip(labels, boards, strict=True)):
            x, y = place % across * wide, place // across * tall
            canvas.write(x, y + (0 if top else (board.height - 1) // 2), label)
            canvas.paste(x + left, y + top, board)
        return boards[0].width * boards[0].height, canvas

    layouts = (laid_out(count, 0, 1), laid_out(1, 0, 1), laid_out(1, aside, 0))
    return max(layouts, key=lambda layout: layout[0])[1]
