"""A run as plain data and back, for a file to hold. This is format 2."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.lib.recfunctions import rename_fields, repack_fields
from numpy.typing import NDArray

from lakegame.base.errors import whole_number
from lakegame.learners.table import NO_ACTION
from lakegame.training.curve import POINT, Curve
from lakegame.training.history import STEER, Checkpoints, History, Intervention
from lakegame.training.run import MOST_COUNTED, Run
from lakegame.training.settings import read_option, settings_with
from lakegame.training.state import MOST_POINTS, Logbook, RunState
from lakegame.worlds.world import World

KEPT_CHECKPOINTS, KEPT_CHECKPOINT_BYTES = 64, 16_000_000
PROBE_STEPS = 300
DERIVED = ("greedy",)
STORED_AS = {
    "has_next": "promised",
    "next_action": "promised_action",
    "next_best": "promised_best",
    "next_epsilon": "promised_epsilon",
    "next_temperature": "promised_temperature",
}
"""The names that a file has for these fields of the clock."""

Arrays = Mapping[str, NDArray[Any]]


def pack(run: Run) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    """What JSON can hold, and the arrays."""
    history = run._history
    checkpoints = Checkpoints(history.checkpoints.kept, history.checkpoints.spacing)
    checkpoints.thin(KEPT_CHECKPOINTS, KEPT_CHECKPOINT_BYTES)
    about = {
        "settings": run.first_settings.as_options(),
        "interventions": list(history.interventions),
        "checkpoint_spacing": checkpoints.spacing,
        "curve_stride": history.logbook.stride,
        "probe": _probe(run),
    }
    states = [state.arrays for state in (run._now, run._end, *checkpoints.kept)]
    parts = [part for part in states[0] if part not in DERIVED]
    arrays = {part: np.stack([state[part] for state in states]) for part in parts}
    arrays["clock"] = rename_fields(repack_fields(arrays["clock"]), STORED_AS)
    curves = {"curve": history.logbook.curve(run.furthest.episodes), "ghost": history.ghost}
    for name, curve in curves.items():
        if curve:
            arrays |= {f"{name}_points": curve.points, f"{name}_policies": curve.policies}
    return about, arrays


def unpack(world: World, about: Mapping[str, Any], arrays: Arrays) -> Run:
    """Raises if the parts do not fit together."""
    run = Run(world, **about["settings"])
    now, end, *kept = (_state(run, arrays, index) for index in range(len(arrays["q"])))
    steps = [state.steps for state in kept]
    _require(steps == sorted(set(steps)) and steps[0] <= now.steps <= end.steps >= steps[-1])

    curve = _curve(world, arrays, "curve")
    stride = whole_number("stride", about["curve_stride"], 1, MOST_COUNTED)
    _require(len(curve.points) == end.episodes // stride + 1)
    _require(all(state.episodes <= end.episodes for state in (now, *kept)))
    run._history = History(
        Checkpoints(kept, whole_number("spacing", about["checkpoint_spacing"], 1024, MOST_COUNTED)),
        Logbook.holding(curve, stride),
        _interventions(run, about["interventions"]),
        end,
        _curve(world, arrays, "ghost") if "ghost_points" in arrays else None,
    )
    run._resume(now)
    if about["probe"] != _probe(run):
        # A replay would take other steps. So the run keeps its curves, but cannot go back.
        run._history.branch(now)
        run._history = replace(run._history, checkpoints=Checkpoints([now]))
    return run


def _probe(run: Run) -> list[int]:
    """The first moves of a fresh run: if these come out the same, so will a replay."""
    settings = run.first_settings
    if not settings.softmax:
        settings = settings_with(settings, {"epsilon": 0.5})
    fresh = Run(run.world, **settings.as_options())
    fresh.advance(PROBE_STEPS)
    trail: list[int] = fresh._now.trail.tolist()
    return trail


def _state(run: Run, arrays: Arrays, index: int) -> RunState:
    """The loop trusts its arrays, so everything that is used as an index is checked."""
    world, learner = run.world, run.settings.learner
    state = RunState.starting_from(run.q, learner, world)
    for part, array in state.arrays.items():
        if part not in DERIVED:
            _copy_into(array, arrays[part][index])
            _require(array.dtype.kind != "f" or np.isfinite(array).all())

    clock, last = state.clock[0], state.last[0]
    place = (last["state"], last["action"], last["outcome"])
    _require(all(0 <= at < size for at, size in zip(place, world.model.chance.shape, strict=True)))
    _require(clock["next_action"] < world.actions and clock["next_best"] < 2**world.actions)
    _require(max(clock["state"], state.trail.max()) < world.states)
    _require(0 <= clock["episodes"] <= clock["steps"] <= MOST_COUNTED)
    _require(last["episode_steps"] >= 0 and 0 <= state.update_count[0] <= len(state.updates))
    for name, size in (
        ("state", world.states),
        ("source", world.states),
        ("action", world.actions),
        ("kind", len(learner.wordings)),
    ):
        _require(((state.updates[name] >= 0) & (state.updates[name] < size)).all())
    _require(np.isin(state.updates["source_action"], range(NO_ACTION, world.actions)).all())
    _require(learner.is_sound(state.memory, world.states, world.actions))
    return state


def _curve(world: World, arrays: Arrays, name: str) -> Curve:
    stored, policies = arrays[f"{name}_points"], arrays[f"{name}_policies"].astype(np.uint8)
    _require(0 < len(stored) <= MOST_POINTS and policies.shape == (len(stored), world.states))
    points = np.zeros(len(stored), POINT)
    _copy_into(points, stored)
    episodes = points["episodes"]
    _require(policies.max() < world.actions and episodes[0] == 0 and (np.diff(episodes) > 0).all())
    return Curve(points, policies)


def _interventions(run: Run, rows: list[Any]) -> list[Intervention]:
    done = [
        Intervention(int(step), int(episode), what, float(value))
        for step, episode, what, value in rows
    ]
    _require([each.step for each in done] == sorted(each.step for each in done))
    adjustable = run.rates.keys()
    for each in done:
        if each.what == STEER:
            _require(each.value in range(run.world.actions))
        else:
            _require(each.what in adjustable)
            read_option(each.what, each.value)
    return done


def _copy_into(array: NDArray[Any], stored: NDArray[Any]) -> None:
    """Records go field by field, so that their layout in memory is no part of the format."""
    _require(array.shape == stored.shape)
    for name in array.dtype.names or ():
        array[name] = stored[STORED_AS.get(name, name)]
    if not array.dtype.names:
        array[:] = stored


def _require(sound: object) -> None:
    if not sound:
        raise ValueError("its parts do not fit together")
