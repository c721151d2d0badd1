"""A hundred visitors on loopback. The visitors' own program shares the same cores."""

import asyncio
import random
import time
from contextlib import AsyncExitStack
from statistics import median, quantiles

from lakegame.classroom.script import built_in
from tests.benchmarks.measuring import ms
from tests.web.serving import served, visiting

VISITORS, STEPPING, SECONDS = 100, 30, 15
LESSONS = (2, 7)
"""One with both kinds of question, and Taxi, whose pages are the heaviest."""
TALKING = 3
"""The teacher talks for so many seconds before each key."""


def megabytes(server):
    """Proportional: a page that is shared counts once in all."""
    family = [server.process, *server.process.children(recursive=True)]
    return sum(each.memory_full_info().pss for each in family) / 1e6


class Watcher:
    """Reads all that a visitor is sent, as a browser would."""

    def __init__(self, visitor):
        self._visitor, self._awaited, self._seen = visitor, b"", asyncio.Event()
        self.task = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self._visitor.socket:
            if isinstance(message.data, bytes) and self._awaited in message.data:
                self._seen.set()

    def see(self, text):
        """It looks out for the text from now on, even before this is awaited."""

        async def wait():
            try:
                await asyncio.wait_for(self._seen.wait(), 45)
            except TimeoutError:
                raise AssertionError(f"{text!r} never came") from None

        self._awaited = text.encode()
        self._seen.clear()
        return wait()

    async def press(self, key, until=""):
        """The seconds until that text is shown."""
        seen, began = self.see(until), time.perf_counter()
        await self._visitor.socket.send_json(["key", key, key if len(key) == 1 else ""])
        await seen
        return time.perf_counter() - began

    async def step(self):
        """About once a second."""
        dice, delays, end = random.Random(id(self)), [], time.perf_counter() + SECONDS
        while time.perf_counter() < end:
            await asyncio.sleep(dice.uniform(0.5, 1.5))
            delays.append(await self.press("n", until="Chose"))
        return delays


async def timed(watchers):
    delays = [
        delay for each in await asyncio.gather(*(w.step() for w in watchers)) for delay in each
    ]
    return (
        f"{ms(median(delays))}",
        f"99% within {ms(quantiles(delays, n=100)[-1])}, worst {ms(max(delays))}",
    )


async def a_class(server):
    rows = []
    async with AsyncExitStack() as stack:

        async def arrive():
            watcher = Watcher(await stack.enter_async_context(visiting(server)))
            await watcher.press("3", until="knows nothing")
            await watcher.press("f", until="Trained for")
            return watcher

        watchers = [await arrive()]
        alone, began = megabytes(server), time.perf_counter()
        watchers += await asyncio.gather(*(arrive() for _ in range(VISITORS - 1)))
        rush = f"{time.perf_counter() - began:.0f} s until all have trained an agent"
        rows.append((f"`serve`: {VISITORS} visitors arrive at once", rush, ""))
        await asyncio.sleep(3)

        stepping, others = watchers[:STEPPING], watchers[STEPPING:]
        rows.append((f"`serve`: a key, while {STEPPING} of them step", *await timed(stepping)))
        for key in ["+"] * 12 + ["space"]:
            await asyncio.sleep(0.05)
            await others[0]._visitor.type(key, until="")
        rows.append(
            ("`serve`: the same, and one more trains at full speed", *await timed(stepping))
        )
        for watcher in others[1:STEPPING]:
            await watcher.press("r")
            await watcher.press("space")
        rows.append(
            (f"`serve`: the same, and {STEPPING - 1} more watch it learn", *await timed(stepping))
        )

        total = megabytes(server)
        each = f"{(total - alone) / (VISITORS - 1):.0f} MB"
        rows.append(
            ("`serve`: memory for each further visitor", each, f"{total / 1000:.1f} GB in all")
        )

        async def look_around(watcher):
            for key, until in (
                ("m", "Blind"),
                ("l", "Find the"),
                ("escape", "Menu"),
                ("w", "size"),
            ):
                await watcher.press(key, until)

        await asyncio.gather(*map(look_around, watchers))
        each = f"{(megabytes(server) - alone) / (VISITORS - 1):.0f} MB"
        rows.append(("`serve`: the same, after the menu, a lesson and the picker", each, ""))
    return rows


async def a_lesson(server, number):
    """Each student has played a move. The teacher then brings them to every page in turn."""
    lesson, delays = built_in()[number - 1], []
    async with AsyncExitStack() as stack:

        async def arrive(**how):
            return Watcher(await stack.enter_async_context(visiting(server, **how)))

        teacher = await arrive(key=server.teachers_key, until="Join the class")
        alone = megabytes(server)
        students = await asyncio.gather(*(arrive() for _ in range(VISITORS)))
        await asyncio.gather(*(each.press("right", until="1 of 100") for each in students))

        async def all_see(key, text):
            await asyncio.sleep(TALKING)
            seen = [each.see(text) for each in students]
            began = time.perf_counter()
            await asyncio.gather(teacher._visitor.type(key, until=""), *seen)
            return time.perf_counter() - began

        for page in lesson.pages:
            title = page.title.text
            await teacher.press("pagedown", until=title)
            delays.append(await all_see("R", title))
            if is_predict := any(line.text == "predict" for line in page.scene[page.own_from :]):
                await asyncio.gather(*(each.press("1") for each in students))
            if is_predict or page.question:
                counted = teacher.see(f"{VISITORS} of {VISITORS}")
                key = "enter" if is_predict else "a"
                await asyncio.gather(counted, *(each.press(key, "Sent") for each in students))
                delays.append(await all_see("enter", "You said"))
        each = (megabytes(server) - alone) / VISITORS
    return [
        (
            f"`serve {number}`: {VISITORS} students get each page, or see an answer",
            f"{max(delays):.1f} s at worst",
            "in turn: " + ", ".join(f"{delay:.1f}" for delay in delays),
        ),
        (f"`serve {number}`: memory for each student after the lesson", f"{each:.0f} MB", ""),
    ]


def measure():
    with served() as server:
        yield from asyncio.run(a_class(server))
    for number in LESSONS:
        with served(str(number)) as server:
            yield from asyncio.run(a_lesson(server, number))
