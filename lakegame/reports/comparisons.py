"""What is said of a comparison."""

import math

from lakegame.analysis.compare.comparison import Comparison
from lakegame.analysis.compare.trials import LATE
from lakegame.base.numerals import counted, headline, percent, plain
from lakegame.render import comparison as pictures
from lakegame.render.comparison import Shown, with_margin
from lakegame.render.text import joined
from lakegame.reports.report import Report

MOST_LINES, MOST_BOARDS = 4, 2
OVERALL = {
    "greedy": "the final greedy score",
    "training": "the mean return over all of training",
    "steps": "the mean steps over all of training",
    "error": "the mean error over all of training",
}


def report_comparison(report: Report, comparison: Comparison) -> None:
    if comparison.against and comparison.done == comparison.total:
        _report_sweep(report, comparison, comparison.against)
        return
    world, first, measure = comparison.world, comparison.variants[0].settings, comparison.measure
    shown = [Shown(place, *each) for place, each in enumerate(comparison.results.items())]
    kinds = dict.fromkeys(panel in ("training", "steps") for panel in comparison.panels[::-1])
    if shown:
        report.answer(*(pictures.verdict(world, shown, comparison.optimal, each) for each in kinds))
    report.heading(world)
    seeds = counted(comparison.seeds, "seed")
    report.say(f"{seeds} each. A: {first.brief}, {counted(first.episodes, 'episode')}.", "")
    training = f"Training: the return in the last {LATE:.0%} of episodes. ± is a 95% interval."
    if measure == "error":
        report.table(("variant", "error", "training"), map(_figures, shown))
        report.note("", "Error: the root mean square over the states, at the end.", training)
    else:
        header = ("variant", "greedy", "training", "near optimal", "loops")
        report.table(header, [[*_figures(each), *_outcomes(each)] for each in shown])
        optimal = headline(measure, comparison.optimal)
        report.note(
            "",
            f"Greedy: the final score in {world.horizon:,} steps; optimal is {optimal}.",
            training,
            "Near optimal: the median time to first come within 5%.",
        )

    for in_training in kinds if shown else ():
        drawn, title = shown, pictures.title(world, shown, in_training)
        if len(shown) > MOST_LINES:
            best, *_, worst = pictures.ranked(world, shown, in_training)
            drawn, title = [best, worst], [*title, ": the best and the worst"]
        key = joined(([pictures.tag(each.place), " ", each.name] for each in drawn), "   ")
        report.chart(pictures.chart(world, drawn, comparison.optimal, in_training), title, key)
    if 0 < len(shown) <= MOST_BOARDS and world.has_choices:
        routes = pictures.paint_routes(world, shown, report.paint, report.width, 18)
        report.show(routes, "Where the median run of each goes")


def _figures(shown: Shown) -> list[str]:
    return [
        f"{pictures.tag(shown.place).text} {shown.label}",
        with_margin(shown.result.score, shown.result.measure),
        with_margin(shown.result.training_return, "mean_return"),
    ]


def _outcomes(shown: Shown) -> list[str]:
    wait = shown.result.episodes_to_near_optimal
    return [
        f"{wait:,.0f} eps" if math.isfinite(wait) else "never",
        percent(shown.result.loop_share),
    ]


def _report_sweep(report: Report, comparison: Comparison, against: str) -> None:
    by, results, name = comparison.panels[0], comparison.results, against.replace("_", "-")
    measure = comparison.measure if by in ("greedy", "error") else "mean_return"
    report.answer([f"The best {name} of those tried, by {OVERALL[by]}:"])
    rows = []
    for label, line in comparison.lines.items():
        figures = {value: results[variant].overall[by] for value, variant in line.items()}
        order = sorted(figures, key=figures.__getitem__, reverse=by in ("greedy", "training"))
        ends = [
            (plain(value), with_margin(figures[value], measure)) for value in (order[0], order[-1])
        ]
        rows.append([label, *ends[0], *ends[1]])
    report.table(("", f"best {name}", "gives", "worst", "gives"), rows)
    report.say("")
    report.heading(comparison.world)
    variants, seeds = counted(len(results), "variant"), counted(comparison.seeds, "seed")
    report.note(f"{variants}, {seeds} each. ± is a 95% interval. A plot or the rows show them all.")
