"""Work in a thread, with its result or its failure handed back to the screen."""

from collections.abc import Callable
from threading import Thread
from typing import TypeVar

from textual.message_pump import MessagePump

from lakegame.errors import InputError

Result = TypeVar("Result")


def in_background(
    screen: MessagePump,
    work: Callable[[], Result],
    done: Callable[[Result], object],
    refused: Callable[[InputError], object],
) -> None:
    """A daemon thread, unlike Textual's workers, so that quitting never waits for the compiler."""

    def crash(error: Exception) -> None:
        raise error

    def run() -> None:
        try:
            screen.call_later(done, work())
        except InputError as problem:
            screen.call_later(refused, problem)
        except Exception as error:
            screen.call_later(crash, error)

    Thread(target=run, daemon=True).start()
