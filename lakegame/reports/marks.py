"""A class's scripts: a row for each, and a page to hand back."""

from collections import Counter
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from lakegame.analysis.check.checked import FAILED, NOT_JUDGED, Checked
from lakegame.analysis.standards import standards_of
from lakegame.base.numerals import headline, percent, printable
from lakegame.render.text import strong
from lakegame.render.words.scripts import where
from lakegame.reports.html import HtmlReport
from lakegame.reports.report import Report
from lakegame.reports.scripts import report_script, script_as_json, verdict_in_words

COLUMNS = (
    "file",
    "verdict",
    "rule",
    "alpha",
    "gamma",
    "world",
    "score",
    "share_of_optimal",
    "win_rate",
    "bugs",
    "cause",
    "runs",
    "notes",
)


class Mark(NamedTuple):
    row: dict[str, Any]
    score: str
    as_json: dict[str, Any]
    page: str


def mark_of(checked: Checked, with_page: bool) -> Mark:
    observed, main, score = checked.observed, checked.main, ""
    causes = [finding.cause for finding in checked.findings if finding.alarm][:1]
    if checked.verdict in (FAILED, NOT_JUDGED):
        causes.insert(0, verdict_in_words(checked))
    elif observed.cut_short:
        causes.insert(0, observed.ending)
    row: dict[str, Any] = {
        "file": observed.name,
        "verdict": checked.verdict,
        "bugs": " ".join(f"{where(bug.place)}: {bug.cause}." for bug in checked.bugs),
        "cause": " ".join(causes),
        "runs": len(checked.runs),
        "notes": " ".join(checked.notes),
    }
    if main:
        row |= {"rule": main.rule and main.rule.algorithm, "alpha": main.alpha, "gamma": main.gamma}
        row["world"] = main.recording.world_name
    if main and main.score and (world := main.recording.world):
        row |= {"score": main.score.headline(world), "win_rate": main.score.win_rate}
        row["share_of_optimal"] = round(standards_of(world).mark(main.played_q.argmax(axis=1)), 6)
        score = headline(world.kind.measure, row["score"])
    as_json = {"file": observed.name} | script_as_json(checked)
    return Mark(row, score, as_json, _page(checked) if with_page else "")


def _page(checked: Checked) -> str:
    report, title = HtmlReport(), escape(printable(Path(checked.observed.name).name))
    report_script(report, checked, with_folder=False)
    head = f'<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
    return f"{head}<h1>{title}</h1>{report.html}</html>"


def report_marks(report: Report, marks: list[Mark], written: list[Path]) -> None:
    rows = []
    for row, score, *_ in marks:
        share = percent(row["share_of_optimal"]) if score else ""
        cells = [row["file"], row["verdict"], row.get("rule") or "", score, share]
        rows.append(list(map(printable, cells)))
    report.table(["file", "verdict", "rule", "score", "of optimal"], rows, left=(0, 1, 2))
    for row, *_ in marks:
        if about := row["bugs"] or row["cause"]:
            report.say("", [strong(printable(row["file"]))])
            report.paragraph(printable(about))
    counts = Counter(mark.row["verdict"] for mark in marks)
    report.say("", ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()) + ".")
    report.say(*(f"Wrote {path}." for path in written))
