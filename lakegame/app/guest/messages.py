"""What a visitor's game and the server say to each other, over a socket.

To the game goes one JSON list a line. From it come packets of screen output, or of JSON for the
page or the server. Each list begins with its kind:

- from the page: key, mouse, paste, resize, button, tap, field, opened, and downloaded;
- from the server: here and away (the visitor), and share (of the processor);
- from the game, for the page: buttons, download, and code (the QR code).

A live class adds these, none of which a page can send:

- from the teacher's game: ahead, bring, reveal, and door; to it: room, and revealed;
- from a student's game: answer, and join; to it: ahead, scene, revealed, and class (on or off).

A button is sent by its id, and a tap on the game with the buttons' version. See `buttons.py`.
"""

import json
import struct

HEADER = struct.Struct("!BI")
"""A packet's kind, and its length."""
SCREEN, FOR_PAGE, FOR_SERVER = range(3)
WIDEST, TALLEST = 320, 100


def line(*message: object) -> bytes:
    return json.dumps(message).encode() + b"\n"


def packet(kind: int, data: bytes) -> bytes:
    return HEADER.pack(kind, len(data)) + data
