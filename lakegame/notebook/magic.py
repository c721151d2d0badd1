"""`%%check`: the report of `lakegame check`, for the loop in one cell."""

import linecache
from typing import Any

from lakegame.analysis.check.checked import Checked
from lakegame.analysis.check.notebook_cell import NotebookCell
from lakegame.analysis.check.parts import MOST_STEPS, USUAL_STEPS
from lakegame.analysis.check.replay import Replay
from lakegame.base.errors import InputError, whole_number
from lakegame.notebook.embedding import show_html, show_page
from lakegame.render.text import plain_text
from lakegame.render.words.scripts import rule_line, where
from lakegame.reports.html import HtmlReport
from lakegame.reports.replay import replay_page
from lakegame.reports.scripts import refusal, report_script, verdict_in_words
from lakegame.worlds.flags import Flag, parse_flags

STEPS = Flag("--steps", "N", "Follow only the first so many steps.")


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext lakegame` calls this."""
    from IPython.core.error import UsageError

    def check(line: str, cell: str) -> object:
        """Run this cell's training loop, and report its bugs. It takes --steps N."""
        try:
            return _check(shell, line, cell)
        except InputError as problem:
            raise UsageError(str(problem)) from None

    shell.register_magic_function(check, "cell")


def _check(shell: Any, line: str, typed: str) -> object:
    given, others = parse_flags(line.split(), [STEPS])
    if others:
        raise InputError(f"%%check takes only --steps N, not {others[0]}.")
    most_steps = whole_number("steps", given.get("steps", [USUAL_STEPS])[-1], 1, MOST_STEPS)

    # Lines keep the numbers that they have in the cell, where `%%check` is the first.
    blank_lines = typed[: len(typed) - len(typed.lstrip())].count("\n")
    text = "\n" * (1 + blank_lines) + shell.transform_cell(typed)
    name = f"Cell [{len(shell.history_manager.input_hist_raw) - 1}]"
    linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)

    cell = NotebookCell(name, text, most_steps, lambda file: _cell_name(shell, file))
    try:
        result = cell.run(shell.user_ns)
    except BaseException:
        if cell.was_followed:
            _show(cell)
        raise
    if not cell.was_followed:
        raise refusal(Checked(cell))
    _show(cell)
    return result


def _cell_name(shell: Any, file: str) -> str:
    """Each kernel has its own file names for earlier cells, so a cell is known by its text."""
    text = "".join(linecache.getlines(file)).strip()
    cells = shell.history_manager.input_hist_parsed
    numbers = [number for number, cell in enumerate(cells) if text and cell.strip() == text]
    return f"Cell [{numbers[-1]}]" if numbers else file


def _show(cell: NotebookCell) -> None:
    checked, report = Checked(cell), HtmlReport()
    report_script(report, checked, with_board=False)
    bugs = [f"{where(bug.place, cell.name_of)}: {bug.cause}." for bug in checked.bugs]
    show_html(report.html, "\n".join([verdict_in_words(checked), *bugs]))
    if checked.main and checked.main.recording.world:
        replay = Replay(checked.main)
        replay.seek(replay.furthest.steps)
        show_page(replay_page(replay, f"Your own loop. {plain_text(rule_line(checked.main.rule))}"))
