"""Makes random calls on the files in the working folder, and prints what each gave.

python file_calls.py SEED [OVERLAY'S FOLDER]
"""

# ruff: noqa: PTH102, PTH105, PTH106, PTH107, PTH123, PTH207, PTH208, PTH211

import glob
import os
import random
import shutil
import sys
from pathlib import Path

NAMES = ["a", "b", "new", "sub", "sub/a", "sub/new", "sub/deep", "sub/deep/a", "new/a", "empty"]
NAMES += ["to_a", "to_sub", "to_sub/a", "to_sub/new"]


def write(path, mode):
    with open(path, mode) as file:
        return file.write(f"{dice.random():.3f}")


def walk(path):
    found = os.walk(path)
    return sorted((os.path.relpath(at), sorted(dirs), sorted(files)) for at, dirs, files in found)


def copy_folder(path, other):
    if not Path(other).resolve().is_relative_to(Path(path).resolve()):
        shutil.copytree(path, other, symlinks=True)


CALLS = {
    "read": lambda path, _: Path(path).read_text(),
    "write": lambda path, _: write(path, dice.choice(["w", "a", "x", "r+", "w+"])),
    "touch": lambda path, _: Path(path).touch(),
    "truncate": lambda path, _: os.truncate(path, 2),
    "kind": lambda path, _: (Path(path).is_file(), Path(path).is_dir(), Path(path).is_symlink()),
    "resolve": lambda path, _: os.path.relpath(Path(path).resolve()),
    "list": lambda path, _: sorted(os.listdir(path)),
    "walk": lambda path, _: walk(path),
    "glob": lambda path, _: sorted(map(os.path.relpath, glob.glob(f"{path}/*"))),
    "pathlib's glob": lambda path, _: sorted(each.name for each in Path(path).glob("*")),
    "mkdir": lambda path, _: os.mkdir(path),
    "remove": lambda path, _: os.remove(path),
    "rmdir": lambda path, _: os.rmdir(path),
    "rmtree": lambda path, _: shutil.rmtree(path),
    "replace": lambda path, other: os.replace(path, other),
    "copy": lambda path, other: bool(shutil.copy2(path, other)),
    "copytree": copy_folder,
    "symlink": lambda path, _: os.symlink("b", path),
}

if __name__ == "__main__":
    if sys.argv[2:]:
        from lakegame.analysis.check.child import file_functions

        file_functions.install(sys.argv[2])
    dice, home = random.Random(sys.argv[1]), Path.cwd()
    for case in sorted(home.iterdir()):
        os.chdir(case)
        for _ in range(40):
            call, names = dice.choice(list(CALLS)), dice.sample(NAMES, 2)
            try:
                result = CALLS[call](*(dice.choice([name, case / name]) for name in names))
            except (OSError, RuntimeError) as error:  # The second is a loop of links.
                result = type(error).__name__
            print(case.name, call, names, result)
        print(case.name, walk(case))
