"""Finds the tlview program, which does all the reading, and keeps one running."""

import atexit
import contextlib
import functools
import importlib.metadata
import json
import os
import shutil
import subprocess
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, NamedTuple, cast

NAME = "tlview.exe" if os.name == "nt" else "tlview"
VARIABLE_PREFIXES = ("TLVIEW_", "GITHUB_", "GH_")


class Error(Exception):
    """The log cannot be read, or cannot answer the question. The message says why."""


class Outcome(NamedTuple):
    status: int
    output: bytes
    complaint: str


def installed_places() -> Iterator[Path]:
    packages = Path(__file__).parents[1]
    yield packages / "bin" / NAME  # where `pip install --target` puts it, whatever it records
    for wheel in importlib.metadata.distributions(name="tlview"):
        yield from (Path(file.locate()) for file in wheel.files or [] if file.name == NAME)


@functools.cache
def installed_binary() -> str | None:
    return next(filter(None, (shutil.which(str(path)) for path in installed_places())), None)


def own_variables() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name.startswith(VARIABLE_PREFIXES)}


class Batch:
    """One `tlview batch`, which holds every log that this process has opened."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._variables: dict[str, str] = {}
        self._inherited: list[subprocess.Popen[bytes]] = []

    def run(self, words: Sequence[str]) -> Outcome:
        request: dict[str, object] = {"words": list(words)}
        with contextlib.suppress(FileNotFoundError):  # a deleted directory has no relative paths
            request["directory"] = os.getcwd()
        with self._lock:
            process = self._running()
            requests, replies = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
            try:
                requests.write(json.dumps(request).encode() + b"\n")
                requests.flush()
                heading = json.loads(replies.readline())
                return Outcome(
                    heading["status"], replies.read(heading["bytes"]), heading["complaint"]
                )
            except (OSError, ValueError) as error:
                self.stop()
                raise Error(f"tlview ended with status {process.returncode}.") from error
            except BaseException:  # after an interrupt, this answer would be taken for the next
                self.stop()
                raise

    def stop(self) -> None:
        if self._process is not None:
            with contextlib.suppress(OSError), self._process as process:
                process.kill()
            self._process.wait()
            self._process = None

    def leave_to_parent(self) -> None:
        """After a fork. The child starts its own if it needs one."""
        self._lock = threading.Lock()
        if self._process is not None:
            self._inherited.append(self._process)  # closing it could wait for a lost thread's lock
        self._process = None

    def _running(self) -> "subprocess.Popen[bytes]":
        if (
            self._process is None
            or self._process.poll() is not None
            or self._variables != own_variables()
        ):
            self.stop()
            binary = os.environ.get("TLVIEW_BINARY") or installed_binary() or NAME
            try:
                # In a session of its own, it outlives the interrupt of some other cell.
                self._process = subprocess.Popen(
                    [binary, "batch"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    start_new_session=True,
                )
            except OSError as error:
                raise Error(
                    f"Cannot run {binary}: {error.strerror}. Install tlview's wheel, or name the "
                    "program in TLVIEW_BINARY."
                ) from error
            self._variables = own_variables()
        return self._process


_batch = Batch()
run = _batch.run
atexit.register(_batch.stop)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_batch.leave_to_parent)
