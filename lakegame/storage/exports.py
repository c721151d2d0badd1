"""Everything that can be written out of a run or a screen."""

from collections.abc import Sequence
from pathlib import Path

from lakegame.exact.scoring import remembering_scorer
from lakegame.storage import runs
from lakegame.storage.tables.writing import TABLE_SUFFIXES, write_csv, write_table
from lakegame.training.run import Run
from lakegame.worlds.maps import map_text
from lakegame.worlds.rules import Rules
from lakegame.worlds.saved import RUN_SUFFIX
from lakegame.writing import write_whole

RUN_SUFFIXES = (*TABLE_SUFFIXES, RUN_SUFFIX)


def write_run(path: Path, run: Run) -> None:
    """The whole run or only its table, as the name says."""
    if path.suffix.lower() == RUN_SUFFIX:
        runs.save(run, path)
    else:
        write_table(path, run.q, run.world)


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


def write_lake(path: Path, rules: Rules) -> None:
    write_whole(path, map_text(rules).encode())
