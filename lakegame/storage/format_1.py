"""Turns the arrays of a saved run in format 1 into those of format 2."""

from typing import Any

import numpy as np
from numpy.lib.recfunctions import append_fields, unstructured_to_structured
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]


def upgraded(about: dict[str, Any], old: Arrays) -> Arrays:
    """Format 1 knew no softmax, and kept each step's one update in the step's own record."""
    last, count = old["last"], len(old["q"])
    place = (last["state"], last["action"], last["outcome"])
    names_its_source = about["settings"]["algorithm"] in ("sarsa", "double-q")
    update = {name: last[name] for name in ("state", "action", "future", "target", "alpha")} | {
        "old": last["old"],
        "new": last["new"],
        "kind": last["table"],
        "source": old["model_next_state"][place],
        "source_action": np.where(names_its_source, last["next_action"].astype(int), -1),
        "reward": old["model_reward"][place],
        "terminated": old["model_terminated"][place],
        "trace": np.ones(last.shape),
        "turned": _best_actions(old["q"], last["state"]) != last["best_actions"],
    }
    columns = np.stack(list(update.values()), axis=-1)
    return old | {
        "own_pair": old["pair"],
        "updates": unstructured_to_structured(columns, names=list(update)),
        "update_count": (old["clock"]["steps"] > 0).astype(int),
        "chances": np.zeros((count, 2, old["q"].shape[2])),
        "clock": _with_zeros(old["clock"], "promised_temperature"),
        "last": _with_zeros(last, "temperature"),
    }


def _best_actions(tables: NDArray[Any], states: NDArray[Any]) -> NDArray[np.uint8]:
    rows = tables[np.arange(len(tables)), states[:, 0]]
    return np.packbits(rows == rows.max(axis=1, keepdims=True), axis=1, bitorder="little")


def _with_zeros(records: NDArray[Any], name: str) -> NDArray[Any]:
    longer = append_fields(records.ravel(), name, np.zeros(records.size), usemask=False)
    return longer.reshape(records.shape)
