"""`inspect`: one state, and what each action does there."""

from pathlib import Path
from typing import Any

import click

from lakegame.base.numerals import figure, percent, signed
from lakegame.catalog import make_world
from lakegame.cli import options as shared
from lakegame.render.boards.scene import Scene
from lakegame.render.text import muted, strong
from lakegame.render.values import Values
from lakegame.reports.as_json import print_json
from lakegame.reports.terminal import TerminalReport
from lakegame.storage.tables.opening import Opener
from lakegame.worlds.model import Floats
from lakegame.worlds.world import World


@click.command(epilog=shared.WORLDS)
@click.argument("world_name", metavar="WORLD")
@click.argument("state_name", metavar="STATE")
@shared.world_options
@shared.table_option
@shared.output_options
def inspect(
    world_name: str, state_name: str, table: Path | None, as_json: bool, **options: Any
) -> None:
    """Show one state: its board, meaning and transitions.

    STATE is a number, ROW,COLUMN on a lake, or ROW,COLUMN,PASSENGER,DESTINATION on Taxi.
    """
    world = make_world(world_name, **options)
    state = world.kind.read_state(state_name)
    opened = Opener(world_name, options).open(table) if table else None  # type: ignore[arg-type]
    q = opened.subject.q if opened else None
    if as_json:
        print_json(_as_json(world, state, q))
        return
    report = TerminalReport()
    report.heading(world, opened.notes if opened else [])
    report.say([strong(f"State {state}: "), world.kind.describe(state)])
    values = Values.blank(world) if q is None else Values.given(q)
    report.board(Scene(world, values, state, player=state))
    heading = f"{'action':12}{'chance':>7}{'next state':>12}{'reward':>8}{'ends':>6}"
    report.say([strong(heading + ("" if q is None else f"{'Q':>10}"))])
    for number, action in enumerate(world.kind.actions):
        for index, move in enumerate(world.moves(state, number)):
            name = "" if index else f"{number} {action}"
            value = "" if q is None else f"{'' if index else figure(q[state, number]):>10}"
            slip = f"slips {world.kind.actions[move.went].symbol}" if move.slipped else ""
            event = world.event(move) if world.playable[state] else ""
            note = ", ".join(filter(None, [slip, event]))
            report.say([
                f"{name:12}{percent(move.chance):>7}{move.next_state:>12}{signed(move.reward):>8}"
                f"{'yes' if move.terminated else 'no':>6}{value}",
                muted(f"  {note}"),
            ])  # fmt: skip


def _as_json(world: World, state: int, q: Floats | None) -> dict[str, Any]:
    actions = [
        {
            "action": number,
            "name": action.name,
            "q": None if q is None else float(q[state, number]),
            "outcomes": [
                {
                    "probability": move.chance,
                    "next_state": move.next_state,
                    "reward": move.reward,
                    "terminated": move.terminated,
                }
                for move in world.moves(state, number)
            ],
        }
        for number, action in enumerate(world.kind.actions)
    ]
    meaning = world.kind.describe(state)
    return {"world": world.name, "state": state, "meaning": meaning, "actions": actions}
