"""What is said of a comparison."""

from lakegame.analysis.compare.comparison import Comparison
from lakegame.analysis.compare.trials import LATE, Summary
from lakegame.numerals import headline
from lakegame.render import comparison as pictures
from lakegame.render.canvas import Canvas
from lakegame.render.chart import paint_chart
from lakegame.render.text import strong
from lakegame.reports.report import Report
from lakegame.worlds.world import World

CHART_HEIGHT, TALLEST_BOARD = 14, 34


def report_comparison(report: Report, comparison: Comparison) -> None:
    world, results, width = comparison.world, comparison.results, max(report.width, 78)
    report.heading(world)
    first = comparison.variants[0].settings
    report.say(f"{comparison.seeds} seeds each. A: {first.brief}, {first.episodes:,} episodes.", "")

    canvas, half = Canvas(width, CHART_HEIGHT), width // 2
    charts = pictures.charts(world, list(results.values()), comparison.optimal)
    for x, (title, chart) in zip((0, half + 1), charts.items(), strict=True):
        canvas.write(x, 0, [strong(title)])
        canvas.paste(x, 1, paint_chart(chart, half - 1, canvas.height - 1))
    report.show(canvas)
    report.say("")

    rows = [
        [f"{pictures.tag(index).text} {label}", *pictures.cells(world, result)]
        for index, (label, result) in enumerate(results.items())
    ]
    report.table(pictures.HEADER, rows)
    optimal = headline(world.kind.measure, comparison.optimal)
    report.note(
        f"Greedy: the final score in {world.horizon:,} steps; optimal is {optimal}.",
        f"Training: the return in the last {LATE:.0%} of episodes. ± is a 95% interval.",
        "Near optimal: the median time to come within 5%. Below: each median seed's policy.",
        "",
    )
    _show_policies(report, world, results, width)


def _show_policies(report: Report, world: World, results: dict[str, Summary], width: int) -> None:
    numbered, rows = list(enumerate(results.items())), world.kind.rows
    height = min(2 * rows + 3 if world.kind.columns < 8 else rows + 2, TALLEST_BOARD)
    across = pictures.policies_per_page(world, width, 0)
    for start in range(0, len(numbered), across):
        row = dict(numbered[start : start + across])
        report.show(pictures.paint_policies(world, row, width, height, report.raised))
