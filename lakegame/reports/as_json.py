"""The parts that the commands' JSON shares."""

import json
import math
from dataclasses import asdict
from typing import Any

import click

from lakegame.analysis.doctor.checkup import Finding
from lakegame.analysis.standards import standards_of
from lakegame.exact.scoring import Score
from lakegame.worlds.world import World


def score_as_json(score: Score) -> dict[str, float]:
    return asdict(score) | {"std_return": score.std_return}


def yardsticks(world: World, gamma: float | None) -> dict[str, Any]:
    """What every score stands beside."""
    standards = standards_of(world)
    solution = standards.solution(gamma)
    return {
        "world": world.name,
        "random": score_as_json(standards.random),
        "optimal": score_as_json(solution.score) | {"gamma": solution.gamma},
        "ceiling": asdict(standards.ceiling),
    }


def finding_as_json(finding: Finding) -> dict[str, Any]:
    fields = ("cause", "evidence", "fix", "kind", "alarm", "change")
    return {name: getattr(finding, name) for name in fields}


def print_json(result: dict[str, Any]) -> None:
    click.echo(json.dumps(_finite(result), allow_nan=False))


def _finite(value: Any) -> Any:
    """JSON has no infinity and no NaN."""
    if isinstance(value, dict):
        return {name: _finite(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(part) for part in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
