"""What a visitor's game and the server say to each other, over a socket.

To the game goes one JSON list a line. From it come packets of screen output, or of JSON.
Each list begins with its kind:

- from the page: key, mouse, paste, resize, button, tap, field, and downloaded;
- from the server: here and away (the visitor), and share (of the processor);
- from the game, for the page: buttons, and download.

A button is sent by its id, and a tap on the game with the buttons' version. See `buttons.py`.
"""

import json
import struct

HEADER = struct.Struct("!?I")
"""Whether the packet is screen output, and its length."""
WIDEST, TALLEST = 320, 100


def line(*message: object) -> bytes:
    return json.dumps(message).encode() + b"\n"


def packet(is_screen: bool, data: bytes) -> bytes:
    return HEADER.pack(is_screen, len(data)) + data
