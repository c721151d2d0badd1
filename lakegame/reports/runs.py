"""What is said of a run."""

from itertools import islice

from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.analysis.doctor.subject import Subject
from lakegame.analysis.standards import standards_of
from lakegame.exact.scoring import remembering_scorer, score_policy
from lakegame.numerals import counted, measure_noun, percent
from lakegame.render.chart import Chart, ChartLine, paint_chart
from lakegame.render.text import Line, muted, strong
from lakegame.render.values import Values
from lakegame.reports.report import Report
from lakegame.training.run import Run
from lakegame.training.series import greedy_policies
from lakegame.worlds.world import World


def report_run(report: Report, run: Run) -> None:
    world, settings = run.world, run.settings
    report.heading(world)
    report.say(f"{settings.brief}, seed {settings.seed}", _progress(run))
    report.policy(world, Values.of(run))
    if run.episodes:
        report.show(paint_chart(_chart(run), 56, 9), curve_title(world))
    report.scores({"agent": score_policy(world, run.q.argmax(axis=1))}, world, settings.gamma)
    report.findings(islice((each for each in diagnose(Subject.of_run(run)) if each.alarm), 1))


def curve_title(world: World) -> Line:
    title = strong(f"Greedy {measure_noun(world.kind.measure)}")
    return [title, muted(", as it trained")]


def curve_marks(world: World, gamma: float | None) -> dict[str, float]:
    standards = standards_of(world)
    optimal = standards.solution(gamma).score
    return {"optimal": optimal.headline(world), "random": standards.random.headline(world)}


def _progress(run: Run) -> str:
    if not run.episodes:
        return f"It has taken {counted(run.steps, 'step')}, and no episode has ended yet."
    return (
        f"Trained for {counted(run.episodes, 'episode')} ({counted(run.steps, 'step')}), "
        f"and won {run.wins:,} of them ({percent(run.wins / run.episodes)})."
    )


def _chart(run: Run) -> Chart:
    world, score = run.world, remembering_scorer(run.world)
    points = greedy_policies(run, run.episodes)
    scores = [score(point.policy).headline(world) for point in points]
    line = ChartLine([point.episode for point in points], scores, "good")
    return Chart(world.kind.measure, run.episodes, [line], curve_marks(world, run.settings.gamma))
