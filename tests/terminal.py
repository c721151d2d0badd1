"""A program in a real pseudo-terminal (POSIX only), read as raw bytes."""

import os
import select
import signal
import subprocess
import sys
import time


class Terminal:
    def __init__(self, *arguments, size=(80, 24), env=None, python=sys.executable, folder=None):
        import pty
        import termios

        self.fd, self.tty = pty.openpty()
        termios.tcsetwinsize(self.tty, size[::-1])
        self.modes = lambda: termios.tcgetattr(self.tty)
        self.modes_before = self.modes()
        self.output = b""
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [python, *arguments],
            cwd=folder,
            stdin=self.tty,
            stdout=self.tty,
            stderr=self.tty,
            start_new_session=True,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | (env or {}),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.tty)

    def hang_up(self):
        """It is not the program's controlling terminal, so no SIGHUP is sent."""
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def resize(self, width, height):
        import termios

        termios.tcsetwinsize(self.tty, (height, width))
        self.process.send_signal(signal.SIGWINCH)

    def ended(self, seconds=30):
        """Its exit code, or None if it is still there after so long."""
        deadline = time.perf_counter() + seconds
        while self.process.poll() is None and time.perf_counter() < deadline:
            time.sleep(0.02) if self.fd is None else self.read(0.02)
        return self.process.poll()

    def read(self, seconds, until=None):
        """Read for so long, or until some text comes; return what came."""
        deadline, fresh = time.perf_counter() + seconds, bytearray()
        while (left := deadline - time.perf_counter()) > 0:
            if select.select([self.fd], [], [], left)[0]:
                fresh += os.read(self.fd, 1 << 16)
            if until and until.encode() in fresh[-(1 << 17) :]:
                break
        self.output += fresh
        return fresh.decode(errors="replace")

    def type(self, keys, until=None):
        """Return the seconds until the text came."""
        began = time.perf_counter()
        os.write(self.fd, keys if isinstance(keys, bytes) else keys.encode())
        if until:
            assert until in self.read(60, until), f"{until!r} never came"
        return time.perf_counter() - began
