"""Everything that can be written out of a run or a screen."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from lakegame.base.writing import check_writable, write_whole
from lakegame.exact.scoring import remembering_scorer
from lakegame.reports.plots import check_matplotlib
from lakegame.reports.replay import replay_page
from lakegame.storage import runs
from lakegame.storage.tables.writing import TABLE_SUFFIXES, csv_bytes, table_bytes
from lakegame.training.run import Run
from lakegame.worlds.saved import RUN_SUFFIX

PAGE_SUFFIX, GIF_SUFFIX = ".html", ".gif"
RUN_SUFFIXES = (*TABLE_SUFFIXES, RUN_SUFFIX, PAGE_SUFFIX, GIF_SUFFIX)


def save(run: Run, path: str | PathLike[str]) -> None:
    """As its name says: the run (.lakegame), a replay (.html, .gif) or the table (.npy, .csv)."""
    path = Path(path)
    check_writable(path, RUN_SUFFIXES)
    write_whole(path, export(run, path.suffix.lower()))


def export(run: Run, suffix: str) -> bytes:
    if suffix == RUN_SUFFIX:
        return runs.run_bytes(run)
    if suffix == PAGE_SUFFIX:
        return page_of(run).encode()
    if suffix == GIF_SUFFIX:
        check_matplotlib()
        from lakegame.reports.figures.gif import gif_of

        return gif_of(run)
    return table_bytes(run.q, run.world, suffix)


def page_of(run: Run) -> str:
    settings, changed = run.first_settings, ", changed by hand as it went"
    about = f"{settings.brief}, seed {settings.seed}{changed if run.interventions else ''}"
    return replay_page(run, about)


def curve_bytes(run: Run) -> bytes:
    """A row for each curve point; the training figures are means since the row before."""
    score, (points, policies) = remembering_scorer(run.world, run.world.horizon), run.curve
    header = "episodes,steps,greedy_win_rate,greedy_return,training_win_rate,training_return"
    rows: list[Sequence[object]] = [header.split(",")]
    for index, (point, policy) in enumerate(zip(points, policies, strict=True)):
        before, greedy = points[index - 1], score(policy)
        count = point["episodes"] - before["episodes"]
        means = [(point[n] - before[n]) / count if index else "" for n in ("wins", "total_return")]
        rows.append(
            (point["episodes"], point["steps"], greedy.win_rate, greedy.mean_return, *means)
        )
    return csv_bytes(rows)
