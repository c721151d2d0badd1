"""Everything that can be written out of a run or a screen."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from lakegame.exact.scoring import remembering_scorer
from lakegame.reports.replay import replay_page
from lakegame.storage import runs
from lakegame.storage.tables.writing import TABLE_SUFFIXES, write_csv, write_table
from lakegame.training.run import Run
from lakegame.worlds.saved import RUN_SUFFIX
from lakegame.writing import check_writable, write_whole

PAGE_SUFFIX = ".html"
RUN_SUFFIXES = (*TABLE_SUFFIXES, RUN_SUFFIX, PAGE_SUFFIX)


def save(run: Run, path: str | PathLike[str]) -> None:
    """As its name says: the whole run (.lakegame), a replay (.html) or the table (.npy, .csv)."""
    path = Path(path)
    check_writable(path, RUN_SUFFIXES)
    if path.suffix.lower() == RUN_SUFFIX:
        runs.write_run(path, run)
    elif path.suffix.lower() == PAGE_SUFFIX:
        write_whole(path, page_of(run).encode())
    else:
        write_table(path, run.q, run.world)


def page_of(run: Run) -> str:
    settings, changed = run.first_settings, ", changed by hand as it went"
    about = f"{settings.brief}, seed {settings.seed}{changed if run.interventions else ''}"
    return replay_page(run, about)


def write_curve(path: Path, run: Run) -> None:
    """A row for each curve point; the training figures are means since the row before."""
    score, (points, policies) = remembering_scorer(run.world), run.curve
    header = "episodes,steps,greedy_win_rate,greedy_return,training_win_rate,training_return"
    rows: list[Sequence[object]] = [header.split(",")]
    for index, (point, policy) in enumerate(zip(points, policies, strict=True)):
        before, greedy = points[index - 1], score(policy)
        count = point["episodes"] - before["episodes"]
        means = [(point[n] - before[n]) / count if index else "" for n in ("wins", "total_return")]
        rows.append(
            (point["episodes"], point["steps"], greedy.win_rate, greedy.mean_return, *means)
        )
    write_csv(path, rows)
