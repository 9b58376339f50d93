"""Runs the binary as someone at a terminal would."""

import fcntl
import os
import pty
import select
import signal
import subprocess
import termios

from harness import BINARY

PATIENCE_SECONDS = 300


def take_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A shell's background jobs ignore it.


class Terminal:
    """Standard input and error are the terminal. Standard output is kept apart."""

    def __init__(self, *arguments, **options):
        self.leader, follower = pty.openpty()
        self.process = subprocess.Popen(
            [BINARY, *map(str, arguments)],
            stdin=follower,
            stdout=subprocess.PIPE,
            stderr=follower,
            start_new_session=True,
            preexec_fn=take_terminal,
            **options,
        )
        os.close(follower)
        self.shown = ""
        self.seen = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        os.close(self.leader)

    def read(self):
        assert select.select([self.leader], [], [], PATIENCE_SECONDS)[0], self.shown
        try:
            chunk = os.read(self.leader, 65536)
        except OSError:  # how Linux says that the other end has closed
            return False
        self.shown += chunk.decode(errors="replace")
        return bool(chunk)

    def wait_for(self, text):
        while text not in self.shown[self.seen :]:
            assert self.read(), self.shown
        self.seen = self.shown.index(text, self.seen) + len(text)

    def type(self, keys):
        os.write(self.leader, keys.encode())

    def reply(self, prompt, line):
        self.wait_for(prompt)
        self.type(line + "\n")

    def finish(self):
        """The exit status and standard output."""
        while self.read():
            pass
        return self.process.wait(), self.process.stdout.read().decode()
