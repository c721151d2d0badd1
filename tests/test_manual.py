"""The manual's examples are run, and its links followed."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    return [
        pytest.param(block, id=f"{page.stem}-{index}")
        for page in PAGES
        for index, block in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        )
        if language != "sh" or block.startswith("lakegame")
    ]


@pytest.mark.parametrize("block", examples("python"))
def test_python_examples_run(block):
    exec(block, {"__name__": "example"})


@pytest.mark.parametrize("block", examples("sh"))
def test_commands_run(block, command):
    for line in block.splitlines():
        assert command("", *shlex.split(line)[1:]).code == 0


@pytest.mark.parametrize(
    ("block", "line"),
    [
        *((each.values[0], "lesson x --check") for each in examples("lesson")),
        *((each.values[0], "solve x") for each in examples("text")),
    ],
)
def test_example_files_open(block, line, command):
    Path("x").write_text(block, "utf-8")
    assert command(line).code == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
