"""How each kind of result shows itself in a notebook."""

from lakegame.analysis.compare.comparison import Comparison
from lakegame.exact.scoring import Score
from lakegame.exact.solving import Solution
from lakegame.render.boards.scene import Scene
from lakegame.render.values import Values
from lakegame.reports.comparisons import report_comparison
from lakegame.reports.doctor import Findings, report_findings
from lakegame.reports.html import HtmlPage
from lakegame.reports.page import Page
from lakegame.reports.runs import report_run
from lakegame.training.run import Run
from lakegame.worlds.world import World


def card(result: object) -> str:
    page = HtmlPage()
    match result:
        case World():
            _report_world(page, result)
        case Run():
            report_run(page, result)
        case Solution(world=world, gamma=gamma):
            page.heading(world, [f"The true values at γ {gamma:g}."])
            page.policy(world, Values.true(result))
            page.scores({}, world, gamma)
        case Score(world=world):
            page.heading(world)
            page.scores({"this policy": result}, world, None, spread=True)
        case Comparison():
            report_comparison(page, result)
        case Findings():
            report_findings(page, result.grade, result, "%load_ext lakegame, then %%check")
    return page.html


def _report_world(page: Page, world: World) -> None:
    actions = ", ".join(f"{number} {action}" for number, action in enumerate(world.kind.actions))
    page.heading(world, [f"{world.states:,} states. Actions: {actions}."])
    scene = Scene.at_start(world)
    scene.numbered = True
    page.board(scene)
