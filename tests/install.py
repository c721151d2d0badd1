"""Install into clean environments outside the checkout, and use it: python -m tests.install

Needs uv, and Python 3.11, 3.12 and 3.13 where uv can find them. It installs what is committed.
With the argument `colab`, it tries only Colab's versions.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.terminal import Terminal
from tests.web.serving import served, visiting

ROOT = Path(__file__).parents[1]
# As Colab had them in August 2026.
COLAB = """
ipython==7.34.0 ipykernel==6.17.1 numpy==2.1.3 numba==0.61.2 scipy==1.16.3 gymnasium==1.3.0
gym==0.25.2 matplotlib==3.10.0 pandas==2.2.3 rich==13.9.4
"""


def call(*command, folder):
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


async def visit(python):
    with served(python=python) as server:
        async with visiting(server) as visitor:
            await visitor.type("3 f", until="Trained for")


def use(python, folder):
    result = json.loads(call(python, "-m", "lakegame", "run", "taxi", "--json", folder=folder))
    assert result["score"]["mean_return"] == 7.93
    call(python, "-m", "lakegame", "lesson", "--check", folder=folder)
    call(python, "-m", "lakegame", "run", "bridge", "--out", "run.html", "--force", folder=folder)
    if subprocess.run([python, "-c", "import aiohttp"], capture_output=True).returncode == 0:
        call(python, "-m", "lakegame", "run", "--plot", "run.png", "--force", folder=folder)
        asyncio.run(visit(python))
    options = {
        "python": python,
        "folder": folder,
        "env": {"LAKEGAME_HOME": str(Path(python).parents[1])},
    }
    with Terminal("-m", "lakegame", **options) as game:
        game.type("", until="Your game")
        for keys, text in (
            ("\x1b[B", "You chose"),
            ("3f", "Trained for"),
            ("w", "any size"),
            ("q", "Trained"),
            ("?", "Let it learn"),
            ("q", "Trained"),
            ("l", "Find the reward"),
        ):
            game.type(keys, until=text)


def use_as_on_colab(wheel, folder):
    """Install over Colab's packages, and run the notebook tests in its kernel."""
    python = str(folder / "colab/bin/python")
    call("uv", "venv", "-q", "--python", "3.12", "colab", folder=folder)
    install = ["uv", "pip", "install", "-q", "--python", python]
    call(*install, *COLAB.split(), folder=folder)
    call(*install, wheel, "pytest", "nbclient", folder=folder)
    installed = call("uv", "pip", "freeze", "--python", python, folder=folder).split()
    assert set(COLAB.split()) - set(installed) == {"rich==13.9.4"}  # Textual needs a later one.
    use(python, folder)
    # Without the project's settings, the clone is not on the path, so the wheel is what runs.
    tests = ["-c", os.devnull, "--rootdir", ".", "--noconftest", "--import-mode=importlib"]
    subprocess.run(
        [python, "-m", "pytest", "-q", *tests, "clone/tests/notebook"], cwd=folder, check=True
    )
    print("Python 3.12, Colab's versions: works", flush=True)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        call("git", "clone", "-q", ROOT, "clone", folder=folder)
        call("uv", "build", "-q", "--wheel", "clone", "--out-dir", ".", folder=folder)
        [wheel] = folder.glob("*.whl")
        use_as_on_colab(wheel, folder)
        if sys.argv[1:] == ["colab"]:
            return
        git = f"git+{ROOT.as_uri()}"
        for index, (version, source, resolution) in enumerate([
            ("3.11", wheel, "highest"), ("3.13", wheel, "highest"),
            ("3.11", git, "highest"), ("3.13", f"lakegame[plot,serve] @ {git}", "highest"),
            ("3.11", "./clone[plot,serve]", "lowest-direct"),
        ]):  # fmt: skip
            python = str(folder / f"env{index}/bin/python")
            call("uv", "venv", "-q", "--python", version, f"env{index}", folder=folder)
            pins = ["-r", "clone/pyproject.toml", "--extra", "plot", "--extra", "serve"] * (
                resolution != "highest"
            )
            call(
                "uv",
                "pip",
                "install",
                "-q",
                "--python",
                python,
                "--resolution",
                resolution,
                source,
                *pins,
                folder=folder,
            )
            use(python, folder)
            print(
                f"Python {version}, {Path(source).name}, {resolution} versions: works", flush=True
            )


if __name__ == "__main__":
    main()
