"""Whatever is wrong with Numba's cache only costs a compile."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import numba
import pytest
from numba.core import event

from lakegame.base.compiling import compiled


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
    with event.install_recorder("numba:compile") as compiles:
        assert compiled(double)(3) == 6
    assert not compiles.buffer


def test_a_full_disk_does_not_stop_a_kernel(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "replace", full)
    assert compiled(double)(2) == 4


def test_a_kernel_that_cannot_compile_says_why():
    with pytest.raises(numba.TypingError):
        compiled(double)(None)


WITHOUT_PRIVATE_PARTS = """
import sys, numba
numba.njit(lambda: 0)()
known = sys.modules["numba.core.cpu"].CPUTargetOptions
del sys.modules["numba.core.cpu"].CPUTargetOptions, sys.modules["llvmlite.binding"].ffi
import lakegame.base.compiling
sys.modules["numba.core.cpu"].CPUTargetOptions = known
print(lakegame.base.compiling.INLINED, lakegame.train("cliff").wins)
"""


def test_training_works_without_numbas_private_parts(tmp_path):
    command, settings = (
        [sys.executable, "-c", WITHOUT_PRIVATE_PARTS],
        {"NUMBA_CACHE_DIR": str(tmp_path)},
    )
    ended = subprocess.run(command, capture_output=True, text=True, env=os.environ | settings)
    assert (ended.stdout, ended.stderr) == ("{'error_model': 'numpy'} 500\n", "")
