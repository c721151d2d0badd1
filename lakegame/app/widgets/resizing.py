"""What every screen needs in order to follow the window."""

from textual import events
from textual.message_pump import MessagePump


class LatestSizeOnly(MessagePump):
    """A screen that is laid out at a new size sends itself that size again. So two different
    sizes in its queue would bring each other back for ever, and nothing else would run.
    """

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self.app.size:
            event.prevent_default()
