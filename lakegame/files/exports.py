"""Everything that can be written out of a run or a screen."""

from pathlib import Path

from lakegame.exact.scoring import remembering_scorer
from lakegame.files import runs
from lakegame.files.tables import TABLE_SUFFIXES, write_table
from lakegame.files.writing import write_whole
from lakegame.game.arcade.editor import Editor
from lakegame.learning.run import Run
from lakegame.worlds.maps import map_text

RUN_SUFFIXES = (*TABLE_SUFFIXES, runs.SUFFIX)


def write_run(path: Path, run: Run) -> None:
    """The whole run or only its table, as the name says."""
    if path.suffix.lower() == runs.SUFFIX:
        runs.save(run, path)
    else:
        write_table(path, run.q, run.world)


def write_curve(path: Path, run: Run) -> None:
    """A row for each curve point; the training figures are means since the row before."""
    score, (points, policies) = remembering_scorer(run.world), run.curve
    lines = ["episodes,steps,greedy_win_rate,greedy_return,training_win_rate,training_return"]
    for index, (point, policy) in enumerate(zip(points, policies, strict=True)):
        before, greedy = points[index - 1], score(policy)
        count = point["episodes"] - before["episodes"]
        means = [(point[n] - before[n]) / count if index else "" for n in ("wins", "total_return")]
        cells = (point["episodes"], point["steps"], greedy.win_rate, greedy.mean_return, *means)
        lines.append(",".join(map(str, cells)))
    write_whole(path, "\n".join([*lines, ""]).encode())


def write_lake(path: Path, editor: Editor) -> None:
    write_whole(path, map_text(editor.world.rules).encode())
    editor.saved = editor.world.rules
