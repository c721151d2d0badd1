import gc
import json
import os
from typing import NamedTuple

import pytest
from hypothesis import settings

from lakegame.cli.main import main
from tests.helpers import OPEN_GAMES
from tests.web.serving import served

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.register_profile("long", deadline=None, max_examples=2000, database=None)
settings.load_profile("long" if os.environ.get("LAKEGAME_LONG") else "quick")

# The many child processes start faster with cached bytecode, and with no threads for BLAS.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"


def pytest_xdist_auto_num_workers():
    """Many tests wait for a timer or a child process, so the cores have room for one more."""
    return min((os.cpu_count() or 1) + 1, 8)


def pytest_collection_finish():
    """As in the program: or the collector spends its time walking through Numba and Textual."""
    gc.set_threshold(50_000)
    gc.freeze()


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LAKEGAME_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)
    yield
    while OPEN_GAMES:
        OPEN_GAMES.pop().close()


@pytest.fixture
def command(capsys):
    """Run `lakegame ...` in this process."""

    def run(line, *more):
        with pytest.raises(SystemExit) as ending:
            main([*line.split(), *map(str, more)])
        return Result(ending.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def shared_server():
    """For tests that neither count its games nor stop it. Starting one takes seconds."""
    with served() as server:
        yield server
