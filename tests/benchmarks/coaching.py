"""Coach levels in a real terminal: from `space` to the first frame of practice."""

from statistics import median

from lakegame.app import levels
from tests.benchmarks.measuring import ms
from tests.benchmarks.screen import game

DOWN, ESCAPE = "\x1b[B", "\x1b"


def measure():
    delays, resets = {}, []
    with game("") as terminal:
        terminal.type("m", until="Lessons")
        terminal.type(f"{DOWN}\r", until="Coach")
        for level in levels.designed():
            if level.task:
                terminal.type("\r", until=level.task.goal)
                terminal.read(0.5)
                delays[level.name] = terminal.type(" ", until="It practises")
                resets.append(terminal.type("r", until="lets it try"))
                terminal.type(ESCAPE, until="Levels")
            terminal.type(DOWN)
    slowest = max(delays, key=delays.get)
    yield (
        "A coach level, from `space` to its first frame",
        f"{ms(median(delays.values()))}, worst {ms(delays[slowest])}",
        f"the worst is {delays[slowest] / median(resets):.0f}× starting over, on {slowest}",
    )
