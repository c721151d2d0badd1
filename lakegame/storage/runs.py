"""Saved runs: a zip of NumPy arrays and one JSON text, with no pickle."""

import io
import json
import zipfile
from dataclasses import asdict, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lakegame.errors import whole_number
from lakegame.training.arrays import MOST_POINTS, POINT, Curve, Logbook, Memory
from lakegame.training.history import STEER, Checkpoints, History, Intervention
from lakegame.training.run import ADJUSTABLE, MOST_COUNTED, Run
from lakegame.worlds.saved import RUN_SUFFIX, VERSION, Arrays, reading_run, saved_world
from lakegame.worlds.world import World
from lakegame.writing import check_writable, write_whole

KEPT_CHECKPOINTS, KEPT_CHECKPOINT_BYTES = 64, 16_000_000
MEMORY_PARTS = ("q", "pair", "tries", "changed_at", "trail", "clock", "last")
PROBE_STEPS = 300


def save(run: Run, path: str | PathLike[str]) -> None:
    """Write a run, whole, to a .lakegame file."""
    check_writable(Path(path), (RUN_SUFFIX,))
    history = run.history
    checkpoints = Checkpoints(history.checkpoints.kept, history.checkpoints.spacing)
    checkpoints.thin(KEPT_CHECKPOINTS, KEPT_CHECKPOINT_BYTES)
    about = {
        "format": "lakegame run",
        "version": VERSION,
        "world": run.world.name,
        "rules": asdict(run.world.rules),
        "settings": asdict(run.first_settings),
        "interventions": history.interventions,
        "checkpoint_spacing": checkpoints.spacing,
        "curve_stride": history.logbook.stride,
        "probe": _probe(run),
    }
    memories = [run.memory, run.furthest, *checkpoints.kept]
    arrays = {part: np.stack([getattr(m, part) for m in memories]) for part in MEMORY_PARTS}
    arrays |= {f"model_{name}": array for name, array in asdict(run.world.model).items()}
    curves = {"curve": history.logbook.curve(run.furthest.episodes), "ghost": history.ghost}
    for name, curve in curves.items():
        if curve:
            arrays |= {f"{name}_points": curve.points, f"{name}_policies": curve.policies}
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **arrays)  # type: ignore[arg-type]
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("run.json", json.dumps(about))
    write_whole(Path(path), buffer.getvalue())


def load(path: str | PathLike[str]) -> Run:
    """Open a saved run, standing where it stood."""
    with reading_run(Path(path)) as (about, arrays):
        return _rebuild(about, dict(arrays))


def _probe(run: Run) -> list[int]:
    """The first moves of a fresh run: if these come out the same, so will a replay."""
    fresh = Run(run.world, **run.first_settings.as_options() | {"epsilon": 0.5})
    fresh.advance(PROBE_STEPS)
    return fresh.memory.trail.tolist()  # type: ignore[no-any-return]


def _rebuild(about: dict[str, Any], arrays: Arrays) -> Run:
    world = saved_world(about, arrays)
    run = Run(world, **about["settings"])
    now, end, *kept = (_memory(run, arrays, index) for index in range(len(arrays["q"])))
    steps = [memory.steps for memory in kept]
    _require(steps == sorted(set(steps)) and steps[0] <= now.steps <= end.steps >= steps[-1])

    curve, stride = (
        _curve(world, arrays, "curve"),
        whole_number("stride", about["curve_stride"], 1, MOST_COUNTED),
    )
    _require(len(curve.points) == end.episodes // stride + 1 and now.episodes <= end.episodes)
    _require(all(memory.episodes <= end.episodes for memory in kept))
    run.history = History(
        Checkpoints(kept, whole_number("spacing", about["checkpoint_spacing"], 1024, MOST_COUNTED)),
        Logbook.holding(curve, stride),
        _interventions(world, about["interventions"]),
        end,
        _curve(world, arrays, "ghost") if "ghost_points" in arrays else None,
    )
    run.resume(now)
    if about["probe"] != _probe(run):
        # A replay would tell another story, so the run goes on from here, with its curves whole.
        run.history.branch(now)
        run.history = replace(run.history, checkpoints=Checkpoints([now]))
    return run


def _memory(run: Run, arrays: Arrays, index: int) -> Memory:
    """The kernel trusts its arrays, so everything that is used as an index is checked."""
    world, q = run.world, arrays["q"][index].astype(float)
    _require(q.shape == run.memory.q.shape and np.isfinite(q).all())
    memory = Memory.starting_from(q, run.settings.algorithm)
    for part in MEMORY_PARTS[1:]:
        _copy_into(getattr(memory, part), arrays[part][index])
    clock, last = memory.clock[0], memory.last[0]
    place = zip(
        (last["state"], last["action"], last["outcome"]), world.model.chance.shape, strict=True
    )
    _require(all(0 <= at < size for at, size in place))
    _require(
        max(last["next_action"], clock["promised_action"]) < world.actions and last["table"] < 2
    )
    _require(np.isfinite(memory.pair).all() and clock["promised_best"] < 2**world.actions)
    _require(max(clock["state"], memory.trail.max()) < world.states)
    _require(
        0 <= clock["episodes"] <= clock["steps"] <= MOST_COUNTED and last["episode_steps"] >= 0
    )
    return memory


def _curve(world: World, arrays: Arrays, name: str) -> Curve:
    stored, policies = arrays[f"{name}_points"], arrays[f"{name}_policies"].astype(np.uint8)
    _require(0 < len(stored) <= MOST_POINTS and policies.shape == (len(stored), world.states))
    points = np.zeros(len(stored), POINT)
    _copy_into(points, stored)
    episodes = points["episodes"]
    _require(policies.max() < world.actions and episodes[0] == 0 and (np.diff(episodes) > 0).all())
    return Curve(points, policies)


def _interventions(world: World, rows: list[Any]) -> list[Intervention]:
    done = [
        Intervention(int(step), int(episode), what, float(value))
        for step, episode, what, value in rows
    ]
    _require([each.step for each in done] == sorted(each.step for each in done))
    for each in done:
        steers = each.what == STEER and each.value in range(world.actions)
        _require(steers or (each.what in ADJUSTABLE and 0 <= each.value <= 1))
    return done


def _copy_into(array: NDArray[Any], stored: NDArray[Any]) -> None:
    """Records go field by field, so that their layout in memory is no part of the format."""
    _require(array.shape == stored.shape)
    for name in array.dtype.names or ():
        array[name] = stored[name]
    if not array.dtype.names:
        array[:] = stored


def _require(sound: object) -> None:
    if not sound:
        raise ValueError("its parts do not fit together")
