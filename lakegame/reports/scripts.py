"""What `check` says of a script, as a page and as JSON."""

import sys
from typing import Any

from lakegame.analysis.check.checked import BUG, FAILED, NO_BUG, Checked
from lakegame.analysis.check.judging.choices import exploring_in_words
from lakegame.analysis.check.judging.judge import JudgedRun
from lakegame.analysis.check.judging.source_code import Bug, last_line, quote, statement_at
from lakegame.analysis.check.observed import Observed
from lakegame.analysis.check.parts import CELL
from lakegame.analysis.check.recording import CodeLine
from lakegame.base.errors import InputError
from lakegame.base.numerals import counted, headline
from lakegame.render.text import badge, muted, plain_text, strong, tint
from lakegame.render.values import Values
from lakegame.render.words.scripts import rule_line, where
from lakegame.reports.as_json import finding_as_json, score_as_json, yardsticks
from lakegame.reports.report import Report, standing

MOST_ROWS = 20
ENDLESS = 10_000
"""Steps in one game."""
FIVE_VALUES = (
    "Gymnasium's step returns five values: next_state, reward, terminated, truncated, info."
)
PAIR = "Gymnasium's reset returns the state and a dict. Write: state, info = env.reset()"


def script_as_json(checked: Checked) -> dict[str, Any]:
    observed, main = checked.observed, checked.main
    world, failure, written = main and main.recording.world, observed.failure, observed.written
    result: dict[str, Any] = {"verdict": checked.verdict, "reason": verdict_in_words(checked)}
    result |= dict.fromkeys(
        ("random", "optimal", "ceiling", "algorithm", "alpha", "gamma", "score")
    )
    return (
        result
        | (yardsticks(world, None) if world else {})
        | (_run_as_json(main) if main else {})
        | {
            "runs": [_run_as_json(run) | {"main": run is main} for run in checked.runs],
            "cut_short": observed.cut_short or None,
            "exception": failure.text if failure else None,
            "failed_at": _place_as_json(failure.place) if failure and failure.place else None,
            "written": {"folder": str(written.folder), "files": written.files} if written else None,
            "bugs": [_bug_as_json(observed, bug) for bug in checked.bugs],
            "notes": checked.notes,
            "findings": list(map(finding_as_json, checked.findings)),
        }
    )


def _run_as_json(run: JudgedRun) -> dict[str, Any]:
    rule = run.rule
    return {
        "world": run.recording.world_name,
        "algorithm": rule.algorithm if rule else None,
        "alpha": run.alpha,
        "last_alpha": rule.rates.last_alpha if rule else None,
        "gamma": run.gamma,
        "explored": dict(zip(("early", "late"), run.training.explored, strict=True)),
        "table": run.recording.table.name,
        "steps": len(run.training.steps),
        "episodes": run.training.episodes,
        "score": score_as_json(run.score) if run.score else None,
    }


def _place_as_json(place: CodeLine) -> dict[str, Any]:
    file, _, cell = place.file.partition(CELL)
    return {"file": file, "cell": int(cell) if cell else None, "line": place.line}


def _bug_as_json(observed: Observed, bug: Bug) -> dict[str, Any]:
    statement = statement_at(observed.texts.get(bug.place.file, ""), bug.place.line)
    return _place_as_json(bug.place) | {
        "last_line": last_line(statement) if statement else bug.place.line,
        "kind": bug.kind,
        "cause": bug.cause,
        "evidence": bug.evidence,
        "fix": bug.fix.text,
        "fix_is_code": bug.fix.is_code,
    }


def verdict_in_words(checked: Checked) -> str:
    failure = checked.observed.failure
    if checked.verdict == BUG:
        return f"It has {'a bug' if len(checked.bugs) == 1 else f'{len(checked.bugs)} bugs'}."
    if checked.verdict == FAILED and failure:
        place = f" at {where(failure.place, checked.observed.name_of)}" if failure.place else ""
        return f"It failed{place}: {failure.text.strip().splitlines()[-1]}"
    if checked.verdict == NO_BUG:
        return "No bug was found in what was judged."
    return f"It was not judged. {checked.why_not_judged}"


def refusal(checked: Checked) -> InputError:
    """For a script that has no run to report on."""
    observed = checked.observed
    lines = [verdict_in_words(checked), *_failure_lines(observed), *checked.notes]
    return InputError("\n".join([*lines, *(observed.written.lines if observed.written else [])]))


def report_script(
    report: Report, checked: Checked, with_board: bool = True, with_folder: bool = True
) -> None:
    observed, main = checked.observed, checked.main
    report.answer([verdict_in_words(checked)])
    for bug in checked.bugs:
        _report_bug(report, observed, bug)
    if observed.failure:
        report.say(*(["It also failed."] if checked.bugs else []), *_failure_lines(observed), "")
    if main and (observed.failure or observed.cut_short):
        report.paragraph([tint("updated", _how_far(checked))], indented=False)
        report.say("")
    report.findings(checked.findings)
    if len(checked.runs) > 1:
        _report_runs(report, checked)
    if main:
        _report_run(report, main)
    for note in checked.notes:
        report.paragraph([muted(note)])
    if observed.written and with_folder:
        report.say(*observed.written.lines)
    if main and main.score and (world := main.recording.world):
        report.scores({"its table": main.score}, world, None)
        if with_board:
            report.policy(world, Values.given(main.played_q))


def _report_run(report: Report, run: JudgedRun) -> None:
    recording, training, world = run.recording, run.training, run.recording.world
    if world and run.score:
        report.heading(world)
        report.say(standing("Its table", run.score, world, None))
    else:
        name = recording.world_name
        report.say([strong(name), " has no transition table P, so there is no exact score."])
    if training.episodes:
        tests = int((~recording.steps["resumed"][recording.starts]).sum()) - training.episodes
        report.say(
            *([rule_line(run.rule)] if run.rule else []),
            f"Its table is named {recording.table.name}. It trained for "
            f"{counted(len(training.steps), 'step')} in {counted(training.episodes, 'episode')}."
            + (f" It also played {counted(tests, 'test game')}." if tests else ""),
            exploring_in_words(*training.explored),
        )
    else:
        report.say(f"Its table is named {recording.table.name}.")


def _report_runs(report: Report, checked: Checked) -> None:
    rows = []
    for number, run in sorted(enumerate(checked.runs, 1), key=lambda e: e[1] is not checked.main):
        world, score = run.recording.world, ""
        if world and run.score:
            score = headline(world.kind.measure, run.score.headline(world))
        rule = plain_text(rule_line(run.rule)).removesuffix(".") if run.rule else "not judged"
        name = f"{number}{' (main)' if run is checked.main else ''}"
        rows.append([name, run.recording.world_name, rule, f"{run.training.episodes:,}", score])
    report.table(["run", "world", "rule", "episodes", "score"], rows[:MOST_ROWS], left=(0, 1, 2))
    if len(rows) > MOST_ROWS:
        report.note(f"That is {MOST_ROWS} of its {len(rows)} runs. --json gives them all.")
    report.note("The rest is of the main run: the longest, and of equals the best.", "")


def _how_far(checked: Checked) -> str:
    """Where it had got to when it failed or was cut short."""
    observed, last = checked.observed, checked.last
    assert last
    episodes = counted(sum(run.training.episodes for run in checked.runs), "episode")
    runs = f" in {len(checked.runs)} runs" if len(checked.runs) > 1 else ""
    said = [observed.ending] if observed.cut_short else []
    said.append(f"By then it had trained for {episodes}{runs}.")
    steps = len(last.recording.steps)
    if (length := steps - int(last.recording.starts[-1])) > ENDLESS:
        place = where(last.source.step_line(steps - 1), observed.name_of)
        kind = "An episode" if steps - 1 in last.training.steps[-1:] else "A test game"
        said.append(f"{kind} at {place} had gone on for {length:,} steps without ending.")
    if checked.verdict == FAILED and checked.main:
        said.append(checked.main.why_no_rule or "No bug was found in its updates up to there.")
    return " ".join(said)


def _failure_lines(observed: Observed) -> list[str]:
    """Its traceback, and what is known of the usual ones."""
    text = observed.failure.text.rstrip() if observed.failure else ""
    lines = text.splitlines()
    if "too many values to unpack (expected 4" in text and ".step(" in text:
        lines.append(FIVE_VALUES)
    elif "SyntaxError: f-string" in text and sys.version_info < (3, 12):
        lines.append("This check runs Python 3.11. Such an f-string may need 3.12.")
    elif observed.failure and observed.failure.holds_reset_pair:
        lines.append(PAIR)
    return lines


def _report_bug(report: Report, observed: Observed, bug: Bug) -> None:
    place = where(bug.place, observed.name_of)
    report.say([badge("bad", " BUG "), strong(f" {place}: {bug.cause}.")])
    code = quote(observed.texts.get(bug.place.file, ""), bug.place.line)
    report.say(*([tint("updated", f"  {line}")] for line in code.expandtabs(4).splitlines()))
    report.paragraph(bug.evidence)
    if bug.fix.is_code:  # Code is never wrapped, so that it can be pasted.
        report.paragraph([strong("Fix: "), "in its place, write"])
        lines = bug.fix.text.expandtabs(4).splitlines()
        report.say(*([tint("good", f"  {line}")] for line in lines))
    else:
        report.paragraph([strong("Fix: "), bug.fix.text])
    report.say("")
