"""What Debug says of a script's step."""

from lakegame.app.screens.debug.state import Debugging
from lakegame.base.numerals import counted, figure, measure_plural_verb
from lakegame.render.text import Line, badge, key, muted, strong, tint
from lakegame.render.words.scripts import rule_line
from lakegame.render.words.steps import heading, outcome_line, sum_line
from lakegame.training.step import Step

MOST_WRITTEN = 30
NO_SCORE = (
    "Its world has no transition table, so there is no exact score. The board, Play and Watch "
    "have only the moves that the script was seen to make."
)


def tell(mode: Debugging) -> list[Line | str]:
    replay, script, step = mode.replay, mode.script, mode.replay.last_step
    rule = rule_line(replay.run.rule)
    if bugs := mode.bugs_here:
        lines: list[Line | str] = []
        for bug in bugs:
            lines.append([badge("bad", " BUG "), strong(f" {bug.cause}.")])
            numbers = _numbers(mode, step) if step and bug is bugs[0] and bug.step else []
            lines += [*numbers, [strong("Fix: "), bug.fix.text], [muted(bug.evidence)]]
        return lines
    if script.failure and (replay.finished or not replay.steps):
        *frames, error = script.failure.text.rstrip().splitlines()
        return [[badge("bad", " IT FAILED "), strong(f" {error}")], *frames]
    if step is None:
        keys: Line = [
            key("n"),
            " takes one step, ",
            key("space"),
            " runs, and ",
            key("f"),
            " goes to the end.",
        ]
        said = (*script.notes, *replay.run.notes, *([] if mode.has_scores else [NO_SCORE]))
        notes = ([muted(note)] for note in said)
        return [[*rule, f" Its table is named {replay.run.recording.table.name}."], keys, *notes]
    if replay.finished or mode.pace.blurred:
        gets = (
            f"After {counted(replay.episodes, 'episode')}, its best actions "
            f"{measure_plural_verb(mode.world.kind.measure)} "
        )
        found = f"{counted(len(replay.run.bugs), 'bug')} found."
        if not (replay.run.rule or replay.run.bugs):
            found = "It was not judged."
        score: Line = [
            gets,
            tint("good", mode.greedy_score, bold=True),
            ". ",
            key("2"),
            " shows it play.",
        ]
        lines = [[*rule, f" {found}"], score if mode.has_scores else NO_SCORE]
        if script.cut_short:
            lines.append([tint("updated", script.ending)])
        if len(script.runs) > 1:
            lines.append(
                [muted("This is the first run that learned. lakegame check judges them all.")]
            )
        return lines
    best = "one of its best" if step.move.action in step.best_actions else "not its best"
    chose = heading("Chose", mode.world.kind.actions[step.move.action].symbol)
    recording = replay.run.recording
    if not mode.has_scores:
        action, state = recording.actions[step.move.action], recording.states[step.move.state]
        best = f"action {action} in state {state}: {best}"
    return [[chose, f"{best}, by its table"], outcome_line(mode.world, step), *_numbers(mode, step)]


def _numbers(mode: Debugging, step: Step) -> list[Line]:
    """The script's own, and beside them the right ones."""
    name, symbols = mode.replay.run.recording.table.name, mode.world.kind.actions
    lines: list[Line] = []
    for update in step.updates[:MOST_WRITTEN]:
        cell = tint("updated", f"{name}({update.state},{symbols[update.action].symbol})", bold=True)
        lines.append(
            [
                heading("Yours"),
                cell,
                f" went from {figure(update.old)} to ",
                strong(figure(update.new)),
            ]
        )
    if not lines:
        lines.append([heading("Yours"), "no value changed"])
    if right := mode.replay.right_update(step):
        lines.append([heading("Right"), *sum_line(right, step.gamma)])
    return lines
