"""What is said of a run, and of the optimum."""

from functools import partial
from itertools import islice
from typing import Any

from numpy.typing import NDArray

from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.analysis.doctor.subject import Subject
from lakegame.analysis.standards import standards_of
from lakegame.base.numerals import counted, measure_noun, percent
from lakegame.exact.scoring import remembering_scorer, score_policy
from lakegame.exact.solving import Solution
from lakegame.render.chart import Chart, ChartLine
from lakegame.render.error_curve import ERROR_TITLE, error_chart, off_by
from lakegame.render.text import Line, muted, strong
from lakegame.render.values import Values
from lakegame.reports.report import Report, said, standing
from lakegame.training.run import Run
from lakegame.training.series import close_up, learning, value_error
from lakegame.training.source import StepSource
from lakegame.worlds.world import World


def report_run(report: Report, run: Run) -> None:
    world, settings = run.world, run.settings
    score = score_policy(world, run.q.argmax(axis=1))
    if world.has_choices:
        report.answer(standing("The agent", score, world, settings.gamma))
    else:
        report.answer(off_by(value_error(standards_of(world).solution(settings.gamma), run.q)))
    report.findings(
        islice((each for each in diagnose(Subject.of_run(run)) if each.kind != "healthy"), 1)
    )
    report.heading(world)
    report.say(f"{settings.brief}, seed {settings.seed}", _progress(run))
    if world.has_choices:
        report.scores({"agent": score}, world, settings.gamma)
    if run.episodes:
        report.chart(learning_chart(run), curve_title(world))
    report.policy(world, Values.of(run))


def report_solution(report: Report, solution: Solution) -> None:
    world = solution.world
    report.answer([f"Optimal play at γ {solution.gamma:g} {said(solution.score, world)}."])
    report.heading(world)
    report.scores({}, world, solution.gamma)
    report.policy(world, Values.true(solution))


def curve_title(world: World) -> Line:
    if not world.has_choices:
        return ERROR_TITLE
    title = strong(f"Greedy {measure_noun(world.kind.measure)}")
    return [title, muted(", as it trained")]


def learning_chart(source: StepSource) -> Chart:
    """The greedy score, in the episodes where it still changes."""
    world, standards, total = source.world, standards_of(source.world), max(source.episodes, 1)
    if not world.has_choices:
        return error_chart(source.fork(), standards.solution(source.settings.gamma))
    optimal, scorer = standards.solution(source.settings.gamma).score, remembering_scorer(world)
    marks = {"optimal": optimal.headline(world), "random": standards.random.headline(world)}

    def score(policy: NDArray[Any]) -> float:
        return scorer(policy).headline(world)

    now, closer = score(source.q.argmax(axis=1)), partial(close_up, source.fork())
    series, span = learning(source, score, now, marks["optimal"], closer)
    return Chart(world.kind.measure, min(span, total), total, [ChartLine(*series, "good")], marks)


def _progress(run: Run) -> str:
    if not run.episodes:
        return f"It has taken {counted(run.steps, 'step')}, and no episode has ended yet."
    return (
        f"Trained for {counted(run.episodes, 'episode')} ({counted(run.steps, 'step')}), "
        f"and won {run.wins:,} of them ({percent(run.wins / run.episodes)})."
    )
