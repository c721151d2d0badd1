"""What is said of a comparison."""

import math
from functools import partial

from lakegame.analysis.compare.comparison import Comparison
from lakegame.analysis.compare.trials import LATE
from lakegame.numerals import counted, headline, percent
from lakegame.render import comparison as pictures
from lakegame.render.comparison import Shown, with_margin
from lakegame.render.text import joined
from lakegame.reports.report import Report
from lakegame.worlds.world import World

HEADER = ("variant", "greedy", "training", "near optimal", "loops")
MOST_LINES, MOST_BOARDS = 4, 2


def report_comparison(report: Report, comparison: Comparison) -> None:
    world, first = comparison.world, comparison.variants[0].settings
    shown = [Shown(place, *each) for place, each in enumerate(comparison.results.items())]
    if shown:
        verdict = partial(pictures.verdict, world, shown, comparison.optimal)
        report.answer(verdict(training=False), verdict(training=True))
    report.heading(world)
    seeds = counted(comparison.seeds, "seed")
    report.say(f"{seeds} each. A: {first.brief}, {counted(first.episodes, 'episode')}.", "")
    report.table(HEADER, [_row(world, each) for each in shown])
    optimal = headline(world.kind.measure, comparison.optimal)
    report.note(
        "",
        f"Greedy: the final score in {world.horizon:,} steps; optimal is {optimal}.",
        f"Training: the return in the last {LATE:.0%} of episodes. ± is a 95% interval.",
        "Near optimal: the median time to come within 5%.",
    )

    for training in (False, True) if shown else ():
        drawn, title = shown, pictures.title(world, training)
        if len(shown) > MOST_LINES:
            best, *_, worst = pictures.ranked(world, shown, training)
            drawn, title = [best, worst], [*title, ": the best and the worst"]
        key = joined(([pictures.tag(each.place), " ", each.name] for each in drawn), "   ")
        report.chart(pictures.chart(world, drawn, comparison.optimal, training), title, key)
    if 0 < len(shown) <= MOST_BOARDS:
        routes = pictures.paint_routes(world, shown, report.paint, report.width, 18)
        report.show(routes, "Where the median run of each goes")


def _row(world: World, shown: Shown) -> list[str]:
    result, wait = shown.result, shown.result.episodes_to_near_optimal
    return [
        f"{pictures.tag(shown.place).text} {shown.label}",
        with_margin(result.score, world.kind.measure),
        with_margin(result.training_return, "mean_return"),
        f"{wait:,.0f} eps" if math.isfinite(wait) else "never",
        percent(result.loop_share),
    ]
