"""The manual's examples are run and their output is compared, and its links are followed."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from rich.console import Console

from lakegame.app.context import Context
from lakegame.app.opening import first_workspace, open_workspace
from lakegame.app.session import Session
from lakegame.cli.main import MODULES
from lakegame.worlds.flags import LEARNING_FLAGS, WORLD_FLAGS, parse_flags
from tests.helpers import Game

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(pattern):
    return [
        pytest.param(found, id=f"{page.stem}-{index}")
        for page in PAGES
        for index, found in enumerate(re.findall(pattern, page.read_text("utf-8"), re.DOTALL))
    ]


def matches(printed, expected):
    """`...` stands for anything, even for no lines at all."""
    parts = (re.escape(part.strip("\n")) for part in expected.split("..."))
    lines = "\n".join(line.rstrip() for line in printed.splitlines())
    return re.fullmatch(".*?".join(parts), lines, re.DOTALL)


@pytest.fixture(autouse=True)
def with_the_example_files(own_folder, monkeypatch):
    shutil.copytree(ROOT / "docs" / "examples", ".", dirs_exist_ok=True)
    # In Windows' old console, Rich leaves the last column free.
    monkeypatch.setenv("COLUMNS", "91" if Console().legacy_windows else "90")


@pytest.mark.parametrize("example", examples(r"```python\n([^`]*)```\s*```output\n(.*?)```"))
def test_python_prints_what_the_manual_says(example, capsys):
    exec(example[0], {"__name__": "example"})
    assert capsys.readouterr().out == example[1]


@pytest.mark.parametrize("block", examples(r"```console\n(.*?)```"))
def test_commands_print_what_the_manual_says(block, command):
    for example in block.split("$ lakegame ")[1:]:
        line, _, expected = example.partition("\n")
        result = command("", *shlex.split(line))
        assert (result.code, result.err) == (1 if " BUG " in expected else 0, "")
        assert matches(result.out, expected), result.out


@pytest.mark.parametrize("block", examples(r"```serve\n(.*?)```"))
def test_serve_prints_what_the_manual_says(block):
    expected = block.replace(":8000", ":...").splitlines()[1:]
    command = [sys.executable, "-m", "lakegame", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        printed = [server.stdout.readline() for _ in expected]
        server.terminate()
    assert all(map(matches, printed, expected))


@pytest.mark.parametrize("example", examples(r"```screen (.*?)\n(.*?)```"))
def test_the_screen_shows_what_the_manual_says(example):
    """After the fence's word come the command's arguments, a bar, and the keys."""
    line, _, keys = example[0].partition("|")
    session = Session(first_workspace(Context()))
    if words := line.split():
        given, [world] = parse_flags(words[1:], [*WORLD_FLAGS, *LEARNING_FLAGS])
        options = {name: values[0] for name, values in given.items()}
        session = Session(open_workspace(Context(), world, options), words[0])
    session.navigator = session.load_engine()
    screen = Game(session=session).press(keys).screen()
    assert [line for line in example[1].splitlines() if line not in screen] == [], screen


@pytest.mark.parametrize("example", examples(r"```file (.*?)\n(.*?)```"))
def test_an_example_file_is_printed_as_it_is(example):
    assert Path(example[0]).read_text("utf-8") == example[1]


def test_help_lists_every_command_whole_in_a_group(command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    listed = dict(re.findall(r"^  (\w+)  +(.*)", command("--help").out, re.MULTILINE))
    assert listed.keys() == MODULES.keys()
    assert all(re.search(r"\w\.$", about) for about in listed.values())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
