"""`doctor`: why a table does badly."""

from pathlib import Path
from typing import Any

import click

from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.cli import options as shared
from lakegame.cli.grade import Grade
from lakegame.cli.report import Page, finding_as_json, print_json
from lakegame.render.text import muted
from lakegame.render.values import Values
from lakegame.storage.tables.opening import Opener
from lakegame.training.settings import split_options


@click.command(epilog=shared.WORLDS)
@click.argument("table", type=shared.FILE)
@shared.table_world_option
@shared.world_options
@shared.learning_options
@shared.output_options
def doctor(table: Path, world_name: str | None, as_json: bool, **options: Any) -> None:
    """Say why a Q-table or a saved run does badly, and what to change.

    Give the learning options that a table was trained with, and it can judge those too.
    """
    of_world, of_learning = split_options(options)
    opened = Opener(world_name, of_world).open(table)
    grade = Grade(opened, of_learning)
    findings = list(diagnose(grade.subject))
    if as_json:
        print_json(grade.as_json() | {"findings": list(map(finding_as_json, findings))})
        return
    page = Page()
    page.heading(grade.world, grade.notes)
    flagged = next((finding.states for finding in findings if finding.states), ())
    page.policy(grade.world, Values.given(grade.subject.q), flagged)
    grade.show_scores(page)
    page.findings(findings)
    if any(finding.remedy for finding in findings) and not grade.subject.run:
        page.say(
            "", [muted("To rule out a wrong update in your own loop, run: lakegame check SCRIPT")]
        )
    if not findings:
        page.say("", "This run has not finished training, and nothing is wrong with it so far.")
