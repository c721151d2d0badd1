import os
import random
import signal
import time

import pytest

import lakegame
from lakegame.storage.autosave import kept_files
from tests.helpers import posix_only
from tests.terminal import Terminal

pytestmark = posix_only


@pytest.mark.parametrize("key", ["q", "\x03"])
@pytest.mark.parametrize("busy", [False, True])
def test_quitting_leaves_the_terminal_clean(key, busy):
    with Terminal("-m", "lakegame", "train", "--episodes", "1e9") as terminal:
        terminal.type("", until="knows nothing" if busy else "Train")
        terminal.type("f" * busy, until="Learning" * busy)
        terminal.type(key, until="\x1b[?1049l")  # Leaves the alternate screen.
        assert terminal.process.wait(30) == 0
        terminal.read(0.05)
        assert b"Traceback" not in terminal.output
        assert terminal.output.rfind(b"\x1b[?25h") > terminal.output.rfind(b"\x1b[?25l")
        assert terminal.modes() == terminal.modes_before


def test_show_opens_a_table_from_python():
    code = "import lakegame; lakegame.show(lakegame.solve('taxi').q); print('back again')"
    with Terminal("-c", code) as terminal:
        terminal.type("", until="IT WON")
        terminal.type("q", until="back again")


def test_a_changed_row_of_the_board_reaches_the_terminal():
    line = ["-m", "lakegame", "train", "--no-slippery", "--start", "14"]
    with Terminal(*line, env={"NO_COLOR": "1"}) as terminal:
        terminal.type("", until="knows nothing")
        terminal.type("\x1b[C", until="┏━")
        terminal.type("b", until="╭─")


STRAY_BYTES = [b"\x1b[M \xa5!", b"\x1b[M#\xe0*", b"\xe9", b"\xff\xfe", b"\x80"]
ENDINGS = ["q", "SIGTERM", "gone", "stalled"]
ROUNDS = 25 if os.environ.get("LAKEGAME_LONG") else 1


def test_bytes_that_are_not_text_take_no_key_with_them():
    with Terminal("-m", "lakegame", "train") as terminal:
        terminal.type("", until="knows nothing")
        terminal.type(b"".join(STRAY_BYTES) + b"\xe9n", until="Learned")
        terminal.type("q")
        assert terminal.ended() == 0
        assert b"Traceback" not in terminal.output


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("ending", ENDINGS)
def test_after_resizes_and_stray_bytes_the_game_ends_with_its_work_kept(ending, seed):
    dice = random.Random(f"{ending} {seed}")
    with Terminal("-m", "lakegame", "train", "--episodes", "1e9", size=(120, 36)) as terminal:
        terminal.type("", until="knows nothing")
        terminal.type("\x1b[C", until="you steered")
        for flip in range(dice.randrange(40, 80 if ROUNDS == 1 else 200)):
            terminal.resize(*[(80, 24), (120, 36)][flip % 2])
            terminal.type(dice.choice([b"1", b"2", b"3", b"m", dice.choice(STRAY_BYTES)]))
            terminal.read(dice.uniform(0.01, 0.05))
        terminal.type("3f", until="Learning")  # So that it has a great deal to paint.
        if ending == "q":
            terminal.type("q")
        elif ending == "gone":
            terminal.hang_up()
        else:
            if ending == "stalled":
                terminal.read = time.sleep
                time.sleep(1)
            terminal.process.send_signal(signal.SIGTERM)
        assert terminal.ended() is not None
    [path] = kept_files()
    run = lakegame.load(path)
    assert len(run.interventions) == 1
    assert run.episodes > 100


def test_a_game_whose_terminal_goes_away_as_it_starts_ends():
    with Terminal("-m", "lakegame", "train") as terminal:
        terminal.type("", until="Train")
        terminal.hang_up()
        assert terminal.ended() is not None
