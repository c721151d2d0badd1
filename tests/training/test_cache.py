"""Whatever is wrong with Numba's cache only costs a compile."""

import errno
import os
from pathlib import Path

import numba
import pytest

from lakegame.compiling import compiled


def double(number):
    return 2 * number


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))


@pytest.mark.parametrize("damage", [b"", b"garbage", b"\x80\x05N."])
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_cache_heals(pattern, damage):
    compiled(double)(1)
    [path] = Path().rglob(pattern)
    path.write_bytes(damage)
    assert compiled(double)(2) == 4
    healed = compiled(double)
    assert (healed(3), healed.stats.cache_hits.total()) == (6, 1)


def test_a_full_disk_does_not_stop_a_kernel(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "replace", full)
    assert compiled(double)(2) == 4
