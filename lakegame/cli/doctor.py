"""`doctor`: why a table does badly."""

from pathlib import Path
from typing import Any

import click

from lakegame.analysis.doctor.diagnose import diagnose
from lakegame.cli import options as shared
from lakegame.reports.as_json import finding_as_json, print_json
from lakegame.reports.doctor import report_findings
from lakegame.reports.grade import Grade
from lakegame.reports.terminal import TerminalReport
from lakegame.storage.tables.opening import Opener
from lakegame.training.settings import split_options


@click.command(epilog=shared.WORLDS)
@click.argument("table", type=shared.FILE)
@shared.table_world_option
@shared.world_options
@shared.learning_options
@shared.output_options
def doctor(table: Path, world_name: str | None, as_json: bool, **options: Any) -> None:
    """Say why a Q-table does badly, and what to change.

    TABLE may also be a saved run. Give the learning options that a table was trained with, and
    it can judge those too.
    """
    of_world, of_learning = split_options(options)
    grade = Grade(Opener(world_name, of_world).open(table), of_learning)
    findings = list(diagnose(grade.subject))
    if as_json:
        print_json(grade.as_json() | {"findings": list(map(finding_as_json, findings))})
    else:
        report_findings(TerminalReport(), grade, findings, "lakegame check SCRIPT")
