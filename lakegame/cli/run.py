"""`run`: train with no screen."""

from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any

import click

from lakegame.analysis.compare.trials import Summary, Trial
from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.analysis.doctor.subject import Subject
from lakegame.analysis.standards import standards_of
from lakegame.catalog import make_world
from lakegame.cli import options as shared
from lakegame.cli.outputs import Outputs, force_option
from lakegame.cli.report import Page, print_json, progress_bar, yardsticks
from lakegame.exact.scoring import remembering_scorer, score_policy, score_random
from lakegame.numerals import counted, measure_noun, percent
from lakegame.render.chart import Chart, ChartLine, paint_chart
from lakegame.render.text import muted, strong
from lakegame.render.values import Values
from lakegame.storage.exports import RUN_SUFFIXES, write_run
from lakegame.storage.plots import FIGURE_SUFFIXES, check_matplotlib, write_figure
from lakegame.training.run import Run
from lakegame.training.series import greedy_policies
from lakegame.training.settings import split_options


@click.command(epilog=shared.WORLDS)
@shared.world_argument
@shared.world_options
@shared.learning_options
@click.option(
    "--out",
    type=shared.FILE,
    metavar="FILE",
    help="Write a .npy or .csv table, or a .lakegame run.",
)
@shared.plot_option
@force_option
@shared.output_options
def run(
    world_name: str, out: Path | None, plot: Path | None, force: bool, as_json: bool, **options: Any
) -> None:
    """Train with no screen, and report the exact result."""
    of_world, of_learning = split_options(options)
    outputs = Outputs("run", force, inputs=[world_name])
    if out:
        outputs.check(out, RUN_SUFFIXES)
    if plot:
        outputs.check(plot, FIGURE_SUFFIXES)
        check_matplotlib()
    world = make_world(world_name, **of_world)
    trained = Run(world, **of_learning)
    with progress_bar("Training", trained.settings.episodes) as report:
        trained.finish(report)
    if out:
        with outputs.writing(out):
            write_run(out, trained)
    if plot:
        best = standards_of(world).curve_mark(trained.settings.gamma)
        results = {trained.settings.algorithm: Summary.of([Trial.of(trained)], best)}
        with outputs.writing(plot):
            write_figure(plot, world, results, best)

    score = score_policy(world, trained.q.argmax(axis=1))
    gamma = trained.settings.gamma
    if as_json:
        training = {"episodes": trained.episodes, "steps": trained.steps, "wins": trained.wins}
        extra = {
            "score": asdict(score),
            "training": training,
            "settings": trained.settings.as_options(),
        }
        print_json(yardsticks(world, gamma) | extra)
        return
    page = Page()
    _describe(page, trained)
    page.policy(world, Values.of(trained))
    _chart(page, trained)
    page.scores({"agent": score}, world, gamma)
    page.findings(islice((each for each in diagnose(Subject.of_run(trained)) if each.alarm), 1))
    if out:
        page.say(f"Wrote {out}.")


def _describe(page: Page, trained: Run) -> None:
    settings = trained.settings
    page.heading(trained.world)
    page.say(
        f"{settings.brief}, seed {settings.seed}",
        f"Trained for {counted(trained.episodes, 'episode')} ({counted(trained.steps, 'step')}), "
        f"and won {trained.wins:,} of them ({percent(trained.wins / trained.episodes)}).",
    )


def _chart(page: Page, trained: Run) -> None:
    world, width = trained.world, min(page.width, 64)
    score = remembering_scorer(world)
    standards = standards_of(world)
    random = standards.random if world.max_steps else score_random(world, world.horizon)
    optimal = standards.curve_mark(trained.settings.gamma)
    points = greedy_policies(trained, trained.episodes)
    scores = [score(point.policy).headline(world) for point in points]
    line = ChartLine([point.episode for point in points], scores, "good")
    marks = {"optimal": optimal, "random": random.headline(world)}
    title = strong(f"Greedy {measure_noun(world.kind.measure)}")
    page.say("", [title, muted(f" within {world.horizon:,} steps, as it trained")])
    page.show(paint_chart(Chart(world.kind.measure, trained.episodes, [line], marks), width, 9))
