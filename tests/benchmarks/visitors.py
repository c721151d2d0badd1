"""Ten visitors at once, on loopback."""

import asyncio
import time
from contextlib import AsyncExitStack
from statistics import median

from tests.benchmarks.measuring import ms
from tests.web.serving import served, visiting


async def step_through(visitor):
    await visitor.type("3f", until="Trained for")
    await asyncio.sleep(3)
    delays = []
    for step in range(30):
        await asyncio.sleep(0.2)
        began = time.perf_counter()
        await visitor.type("1" if step % 2 else "3n", until="[1 Play]" if step % 2 else "Learned")
        delays.append(time.perf_counter() - began)
    return delays


async def ten_visitors(server):
    async with AsyncExitStack() as stack:
        visitors = await asyncio.gather(
            *(stack.enter_async_context(visiting(server)) for _ in range(10))
        )
        delays = [
            delay for each in await asyncio.gather(*map(step_through, visitors)) for delay in each
        ]
        return delays, [game.memory_full_info() for game in server.games]


def measure():
    with served() as server:
        delays, memory = asyncio.run(ten_visitors(server))
    own, resident = (
        median(getattr(each, kind) for each in memory) / 1e6 for kind in ("uss", "rss")
    )
    yield (
        "`serve`: a key, with ten visitors stepping at once",
        f"{ms(median(delays))}, worst {ms(max(delays))}",
        f"{own:.0f} MB for each visitor ({resident:.0f} MB with shared libraries)",
    )
