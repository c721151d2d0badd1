"""How each kind of result shows itself in a notebook."""

from lakegame.analysis.compare.comparison import Comparison
from lakegame.exact.scoring import Score
from lakegame.exact.solving import Solution
from lakegame.render.boards.scene import Scene
from lakegame.reports.comparisons import report_comparison
from lakegame.reports.doctor import Findings, report_findings
from lakegame.reports.html import HtmlReport
from lakegame.reports.report import Report, standing
from lakegame.reports.runs import report_run, report_solution
from lakegame.training.run import Run
from lakegame.worlds.world import World


def card(result: object) -> str:
    report = HtmlReport()
    match result:
        case World():
            _report_world(report, result)
        case Run():
            report_run(report, result)
        case Solution():
            report_solution(report, result)
        case Score(world=world):
            report.answer(standing("This policy", result, world, None))
            report.heading(world)
            report.scores({"this policy": result}, world, None, spread=True)
        case Comparison():
            report_comparison(report, result)
        case Findings():
            report_findings(report, result.grade, result, "%load_ext lakegame, then %%check")
    return report.html


def _report_world(report: Report, world: World) -> None:
    actions = ", ".join(f"{number} {action}" for number, action in enumerate(world.kind.actions))
    report.heading(world, [f"{world.states:,} states. Actions: {actions}."])
    scene = Scene.at_start(world)
    scene.numbered = True
    report.board(scene)
