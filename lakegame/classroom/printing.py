"""Worksheets and their key, as pages to print from a browser."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from html import escape

from lakegame.classroom.backups import Backup, PrintedOutcome
from lakegame.classroom.worksheets import Problem
from lakegame.worlds.world import World

STYLE = """
body { font: 11pt/1.35 Georgia, serif; max-width: 18cm; margin: 1.5cm auto; color: #000 }
section.sheet { break-after: page; margin-bottom: 2em }
section.sheet:last-child { break-after: auto }
h1 { font-size: 15pt; margin: 0 0 .3em } h1 span { float: right; font: 11pt Georgia, serif }
.rule { border: 1px solid; padding: .4em .7em; margin: .6em 0 }
.problem { break-inside: avoid; border-top: 1px solid #999; padding: .5em 0; overflow: hidden }
.problem p { margin: .2em 0 } .answer { padding: 1em 0 2.2em }
table { border-collapse: collapse; font-size: 10pt }
.problem table { float: right; margin-left: 1em }
td, th { border: 1px solid #999; padding: .1em .45em; text-align: right; font-weight: normal }
.backup table { float: none; margin: 0; width: 100%; font-size: 9pt; white-space: nowrap }
.backup td, .backup th { padding: .1em .25em } .backup .sum { width: 9% }
.backup .new { width: 9%; text-align: left; vertical-align: top }
.backup td:nth-child(3n + 2), .backup th:nth-child(3n + 2) { border-left: 2px solid }
.key td { text-align: left } .key { break-inside: avoid; margin-bottom: .8em }
@page { margin: 1.5cm } @media print { body { margin: 0 auto } }
"""


Sheets = Sequence[Sequence[Problem | Backup]]


def sheets_page(world: World, sheets: Sheets, seed: int) -> str:
    return _page(
        f"{_subject(sheets[0][0])} worksheets",
        [_sheet(world, n, sheet, seed) for n, sheet in enumerate(sheets, 1)],
    )


def key_page(world: World, sheets: Sheets, seed: int) -> str:
    parts = [f"<h1>Answer key <span>{escape(world.title)} · set {seed}</span></h1>"]
    for number, sheet in enumerate(sheets, 1):
        rows = "".join(
            f"<tr><td>{index}</td><td>{_name(world, problem)} = {_working(problem)}</td>"
            f'<td><b class="result">{_result(problem.answer)}</b></td></tr>'
            for index, problem in enumerate(sheet, 1)
        )
        parts.append(f'<div class="key"><b>Sheet {number}</b><table>{rows}</table></div>')
    return _page("Answer key", parts)


def _page(title: str, parts: list[str]) -> str:
    head = f'<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8"><title>{title}</title>'
    return "\n".join([head, f"<style>{STYLE}</style><body>", *parts, "</body></html>\n"])


def _subject(problem: Problem | Backup) -> str:
    if isinstance(problem, Backup):
        return "Value iteration"
    return "Q-learning" if problem.next_action is None else "SARSA"


def _sheet(world: World, number: int, sheet: Sequence[Problem | Backup], seed: int) -> str:
    problems = "\n".join(
        _backup(world, index, each) if isinstance(each, Backup) else _problem(world, index, each)
        for index, each in enumerate(sheet, 1)
    )
    return f"""<section class="sheet">
<h1>{_subject(sheet[0])} by hand <span>Sheet {number} · set {seed} ·
Name: ____________________</span></h1>
{_instructions(world, sheet[0])}
{problems}
</section>"""


def _instructions(world: World, first: Problem | Backup) -> str:
    if isinstance(first, Backup):
        return f"""<p>Each table lists what can come of each action in one state of
{escape(world.title)}, with an estimate V for the state that it leads to. Work out the state's
new value to three decimals, with γ = {first.gamma}.</p>
<p class="rule">For each action, add up chance × (reward + γ × V) over its outcomes.
The new V(s) is the largest of these sums.<br>Where the game ends, V is 0.</p>"""
    future = "best next value" if first.next_action is None else "Q(next state, next action)"
    return f"""<p>Each step below was taken by an agent on {escape(world.title)}. Its table shows the values
as they were before the step. Work out the new value, with
α = {first.alpha} and γ = {first.gamma}.</p>
<p class="rule">new Q(s, a) = Q(s, a) + α × (reward + γ × {future} − Q(s, a))<br>
If the step ended the game, there is no next value: leave that term out. Running out of time
does not count as an end.</p>"""  # noqa: E501


def _backup(world: World, index: int, backup: Backup) -> str:
    def cells(outcome: PrintedOutcome) -> str:
        then = "ends" if outcome.value is None else f"V({outcome.next_state}) = {outcome.value}"
        return f"<td>{outcome.chance}</td><td>{outcome.reward}</td><td>{then}</td>"

    most = max(map(len, backup.outcomes))
    head = "<th>chance</th><th>reward</th><th>next</th>" * most
    rows = "".join(
        f"<tr><th>{escape(action.symbol)}</th>{''.join(map(cells, outcomes))}"
        f"{'<td></td>' * 3 * (most - len(outcomes))}<td></td></tr>"
        for action, outcomes in zip(world.kind.actions, backup.outcomes, strict=True)
    )
    return f"""<div class="problem backup"><table><tr><th><b>{index}.</b></th>{head}
<th class="sum">sum</th><th class="new" rowspan="{world.actions + 1}">{_name(world, backup)} =</th>
</tr>{rows}</table></div>"""


def _problem(world: World, index: int, problem: Problem) -> str:
    move, actions = problem.move, world.kind.actions
    rows = {move.state: problem.row, move.next_state: problem.next_row}
    head = "".join(f"<th>{escape(action.symbol)}</th>" for action in actions)
    body = "".join(
        f"<tr><th>state {state}</th>{''.join(f'<td>{value}</td>' for value in row)}</tr>"
        for state, row in rows.items()
    )
    slip = (
        f", but {world.kind.slip_cause} sent it {actions[move.went].symbol}" if move.slipped else ""
    )
    end = "The game ended." if move.terminated else "Time ran out." if problem.truncated else ""
    if problem.next_action is not None and not move.terminated:
        end += f" Its next action is {escape(str(actions[problem.next_action]))}."
    return f"""<div class="problem"><table><tr><th></th>{head}</tr>{body}</table>
<p><b>{index}.</b> In state {move.state} it chose {escape(str(actions[move.action]))}{slip}.
It came to state {move.next_state} with reward {problem.reward}. {end}</p>
<p class="answer">{_name(world, problem)} =</p></div>"""


def _name(world: World, problem: Problem | Backup) -> str:
    if isinstance(problem, Backup):
        return f"V({problem.state})"
    return f"Q({problem.move.state}, {world.kind.actions[problem.move.action].symbol})"


def _working(problem: Problem | Backup) -> str:
    if isinstance(problem, Backup):
        return f"the largest of {', '.join(map(_result, problem.sums))}"
    future = "" if problem.move.terminated else f" + {problem.gamma} × {_term(problem.future)}"
    return f"{problem.old} + {problem.alpha} × ({problem.reward}{future} − {_term(problem.old)})"


def _term(number: Decimal) -> str:
    return f"({number})" if number < 0 else str(number)


def _result(number: Decimal | Fraction) -> str:
    """An update is exact. A backup has thirds in it, and is rounded as at school."""
    if isinstance(number, Fraction):
        exact = Decimal(number.numerator) / number.denominator
        return str(exact.quantize(Decimal("0.001"), ROUND_HALF_UP) + 0)
    return f"{number.normalize():f}"
