"""Whom the spy reports to: the parent process, or a notebook's cell."""

from typing import NoReturn, Protocol


class Listener(Protocol):
    told_to_stop: bool

    def send(self, *message: object) -> None:
        """`Observed.take` lists the messages."""

    def stop(self) -> NoReturn:
        """The spy has seen enough. End the script, or else raise `StopSpying`."""
