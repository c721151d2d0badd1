"""What every part of one game shares."""

from collections.abc import Callable

from lakegame.app.jobs import Jobs
from lakegame.app.prompts import Prompts
from lakegame.storage.preferences import Preferences, remembered


class Context:
    def __init__(self, guest: bool = False) -> None:
        """A guest neither reads nor writes the host's files."""
        self.guest = guest
        self.preferences = Preferences() if guest else remembered()
        self.download: Callable[[str, bytes], str] = lambda name, data: ""
        """Gives a guest a file, by its name and content. Returns what to tell them."""
        self.prompts = Prompts()
        self.jobs = Jobs(lambda problem: self.prompts.tell(str(problem)))
