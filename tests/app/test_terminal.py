import os

import pytest

from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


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
