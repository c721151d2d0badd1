"""Landlock, with which a Linux process gives up its right to write. It binds C code too."""

import ctypes
import os
import struct
import sys

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_VERSION, PATH_BENEATH, SET_NO_NEW_PRIVS = 1, 1, 38
WRITE_FILE, REMOVE_OR_MAKE, MOVE, TRUNCATE = 1 << 1, 0b1_1111_1111 << 4, 1 << 13, 1 << 14
SYSTEM_FOLDERS = ("/dev", "/proc")
"""Locks between processes, and drivers, need to write here."""


def version() -> int:
    """Below 1 if the system has no Landlock."""
    if sys.platform != "linux":
        return 0
    return int(ctypes.CDLL(None).syscall(CREATE_RULESET, None, ctypes.c_size_t(0), ASK_VERSION))


def write_only_in(folder: str) -> None:
    """For this thread, and whatever it starts."""
    if sys.platform != "linux" or version() < 2:  # The first version lets no file be moved.
        return
    libc = ctypes.CDLL(None)
    rights = WRITE_FILE | REMOVE_OR_MAKE | MOVE | (TRUNCATE if version() > 2 else 0)
    ruleset = libc.syscall(CREATE_RULESET, struct.pack("=Q", rights), ctypes.c_size_t(8), 0)
    for allowed in (folder, *SYSTEM_FOLDERS):
        descriptor = os.open(allowed, os.O_PATH)
        libc.syscall(ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)
        os.close(descriptor)
    libc.prctl(SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    libc.syscall(RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
