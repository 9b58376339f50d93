"""Holds one process's captured calls, and decides when they are written."""

import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from tlview._ops.selection import Selection
from tlview._ops.stacks import why_cpp_frames_are_missing
from tlview._ops.trace_file import CapturedCall, TraceFile

# A crash loses what is waiting: at most this share of the calls, this many, and this long a time.
_MAX_WAITING_SHARE = 1 / 16
_MAX_WAITING_CALLS = 1000
_MAX_WAITING_SECONDS = 0.5
# Any batch with a new C++ address makes PyTorch read its symbol tables again, which takes 0.1 s.
_MIN_BATCH = 200


class Recorder:
    def __init__(
        self, path_for: Callable[[int], Path], selection: Selection, *, wraps_results: bool
    ) -> None:
        self.selection = selection
        self.wraps_results = wraps_results and selection.has_metadata_reads
        self.cpp_frames_missing = why_cpp_frames_are_missing()
        self._path_for = path_for
        self._file: TraceFile | None = None
        self.lock = threading.RLock()
        self.start_afresh()

    def start_afresh(self) -> None:
        """Also for the child of a fork, where the calls and the file are its parent's."""
        if self._file:
            self._file.close()
        self._file = None
        self._waiting: list[CapturedCall] = []
        self._batch_size = 1
        self._is_writing = False
        self._stopped = threading.Event()

    def open(self) -> TraceFile:
        """Left to the first call, a process that makes none leaves no file."""
        if self._file is None:
            path = self._path_for(os.getpid())
            self._file = TraceFile(path, self.selection.names, self.cpp_frames_missing)
            threading.Thread(target=self._flush_when_idle, name="tlview", daemon=True).start()
        return self._file

    def add(self, call: CapturedCall) -> None:
        self._waiting.append(call)
        if len(self._waiting) >= self._batch_size:
            self._flush()

    def finish(self) -> None:
        with self.lock:
            self._flush()
            if self._file and not self._stopped.is_set():
                try:
                    self._file.end()
                except OSError as error:
                    self._give_up(error)
            self._stopped.set()
            if self._file:
                self._file.close()
                self._file = None

    def _flush(self) -> None:
        with self.lock:
            # A signal handler or a finalizer can call an op in the middle of a write.
            if self._is_writing:
                return
            batch = self._waiting[:]
            del self._waiting[: len(batch)]  # other threads may have added more
            if not batch or self._stopped.is_set():
                return
            self._is_writing = True
            try:
                file = self.open()
                file.write(batch)
                share = int(file.calls * _MAX_WAITING_SHARE)
                self._batch_size = min(max(share, _MIN_BATCH), _MAX_WAITING_CALLS)
            except OSError as error:
                self._give_up(error)
            finally:
                self._is_writing = False

    def _flush_when_idle(self) -> None:
        while not self._stopped.wait(_MAX_WAITING_SECONDS):
            self._flush()

    def _give_up(self, error: OSError) -> None:
        """A full disk ends the recording, and not the program."""
        self._stopped.set()
        print(f"tlview: Recording stopped: {error}", file=sys.stderr)
