"""Every feature through each of its interfaces, on a small world and on ever larger ones."""

import gc
import tempfile
import time
from functools import partial
from pathlib import Path

import lakegame
from tests.benchmarks.measuring import command_seconds, ms, seconds
from tests.helpers import Game

# Each has about ten times the states of the one before.
WORLDS = ("random:5:71", "random:16:72", "random:50:73")
EPISODES = 5000
KEYS = {
    "Play: move, hint": ("1", "down h right h r"),
    "Review": ("1 " + "right down " * 700, "g n ] b"),
    "Watch: step, change player": ("3 f 2", "n n c n c n"),
    "Train: step, episode, back, steer": ("3 f", "n e b E right"),
    "Train: overlays, table, inspect": ("3 f", "o o o o o o v v i down"),
    "Train: what if, until, check-up, predict": ("3 f", "t left t u v k escape P enter"),
    "Planning": ("m up enter", "n n b c n"),
    "Planning: sliders": ("m up enter tab", "left down left left down left"),
    "Planning: evaluate, turn, predict": ("m up enter c c", "n f enter a r P enter"),
    "Race": ("m" + " down" * 5 + " enter", "down right"),
    "Menu, levels, editor": ("1", "m up up up enter right space z m down enter enter"),
}


def slowest_key(world, before, keys):
    """From a key to its painted frame at 120×36. Slow exact answers follow in later frames."""
    game = Game(world, learning={"episodes": EPISODES}).press(before)
    game.strips(120, 36)
    game.mount_every_screen()
    gc.freeze()  # As the app does once it has loaded.
    delays = []
    for key in keys.split():
        began = time.perf_counter()
        game.session.press(key)
        game.strips(120, 36, settled=False)
        delays.append(time.perf_counter() - began)
        game.strips(120, 36)
    game.close()
    return max(delays)


def extended_map(name, folder):
    """The same lake, with rocks for holes, an exit for the goal, and some wind."""
    rows = lakegame.make_world(name).rules.tiles
    wind = ",".join("1" if column % 4 == 1 else "0" for column in range(len(rows)))
    text = "\n".join(map(" ".join, rows)).replace("H", "#").replace("G", "+10")
    path = Path(folder, "extended.txt")
    path.write_text(f"# lakegame: --wind {wind} --rewards 0,0,-0.01\n{text}")
    return path


def calls(name, folder):
    world = lakegame.make_world(name)
    run, extended = lakegame.train(world, episodes=EPISODES), extended_map(name, folder)
    return {
        "`make_world`": partial(lakegame.make_world, name),
        "`train`": partial(lakegame.train, world, episodes=EPISODES),
        "`solve`": lambda: lakegame.solve(world).score,
        "`score`": partial(lakegame.score, run.q, world),
        "`save`": partial(lakegame.save, run, f"{folder}/run.lakegame"),
        "`load`": partial(lakegame.load, f"{folder}/run.lakegame"),
        "`std_return`": lambda: lakegame.score(run.q, world).std_return,
        "`doctor`": partial(lakegame.doctor, run.q, world),
        "`plot`": partial(lakegame.plot, run),
        "a run shown in a notebook": run._repr_html_,
        "`save` as a replay page": partial(lakegame.save, run, f"{folder}/run.html"),
        "`make_world`, with rocks, exits and wind": partial(lakegame.make_world, extended),
        "`make_env` of that": lambda: lakegame.make_world(extended).make_env(),
        "`compare`, 4 seeds": partial(lakegame.compare, world, 4, episodes=EPISODES),
    }


def commands(name, folder):
    table = f"{folder}/q.csv"
    sheets = f"worksheet {name} --students 5 --force --out {folder}/sheets.html"
    return {
        "run": f"run {name} --episodes {EPISODES} --out {table}",
        "run --out run.html": f"run {name} --episodes {EPISODES} --out {folder}/page.html",
        "solve": f"solve {name}",
        "solve --json": f"solve {name} --json",
        "score": f"score {table} --world {name}",
        "doctor": f"doctor {table} --world {name}",
        "inspect": f"inspect {name} 0",
        "compare": f"compare {name} --episodes {EPISODES} --seeds 4",
        "worksheet": sheets,
        "worksheet --algorithm value-iteration": f"{sheets} --algorithm value-iteration",
    }


def measure():
    def row(name, times):
        return name, " · ".join(map(ms, times)), "5×5 · 16×16 · 50×50"

    for name, keys in KEYS.items():
        slowest_key("lake", *keys)  # Imports and compiles what it needs.
        yield row(f"Slowest key. {name}", [slowest_key(world, *keys) for world in WORLDS])
    with tempfile.TemporaryDirectory() as folder:
        timed = [
            {name: seconds(call, 2) for name, call in calls(world, folder).items()}
            for world in WORLDS
        ]
        for name in timed[0]:
            yield row(f"Python: {name}", [each[name] for each in timed])
        timed = [
            {name: command_seconds(line, 1) for name, line in commands(world, folder).items()}
            for world in WORLDS
        ]
        for name in timed[0]:
            yield row(f"Command: `{name}`", [each[name] for each in timed])
