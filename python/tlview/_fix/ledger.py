"""Counts and times one process's compiled calls, and writes down what they compute."""

import multiprocessing.util
import os
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from types import ModuleType
from typing import Any, NamedTuple

from tlview._fix.frames import Place
from tlview._fix.journal import Journal
from tlview._fix.recording import FINAL_STATE, Sketch, is_installed
from tlview._fix.sketches import sketch_all, sketch_module, torch
from tlview._startup.step_marks import step_starts

MOST_TURNS = 200  # of each stream; the final state stands for the rest
MOST_TIMED_CALLS = 100_000
FEWEST_TIMED_STEPS = 3
SECONDS_FOR_OTHER_RANKS = 10


class _Call(NamedTuple):
    name: str
    started: float
    compiles: int  # until then


class Ledger:
    """It opens at a process's first compiled call, and so afresh in one that was forked."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._pid = 0
        self.modules: dict[str, Any] = {}  # those that were compiled, by their class
        self.work = 0

    def is_open(self) -> bool:
        return self._pid == os.getpid()

    def _open(self) -> None:
        self._pid = os.getpid()
        self.work = 0
        self._turns: Counter[str] = Counter()
        self._callers: set[tuple[str, Place]] = set()
        self._count = 0
        self._calls: list[_Call] = []
        self._own_seconds = 0.0
        self._first_modules = _users_modules()  # at exit, the script's has lost its file
        # Unlike `atexit`, this runs in multiprocessing's workers too.
        multiprocessing.util.Finalize(None, self.close, exitpriority=0)

    def begin_call(self, name: str, at: Place, is_outermost: bool) -> None:
        if not self.is_open():
            self._open()
        if (name, at) not in self._callers:
            self._callers.add((name, at))
            self._journal.write("called", name=name, at=at)
        if not is_outermost:
            return
        if self._count == self._journal.settings["calls"]:
            self._cut_short()
        self._count += 1
        if self._count <= MOST_TIMED_CALLS:
            compiles = torch._dynamo.utils.counters["frames"]["total"]
            self._calls.append(_Call(name, time.perf_counter() - self._own_seconds, compiles))

    def takes(self, stream: str) -> bool:
        return self.is_open() and self._turns[stream] < MOST_TURNS

    def note(self, stream: str, sketch: Callable[[], object]) -> None:
        if self.takes(stream):
            self._turns[stream] += 1
            with self.own_time():
                self._journal.write("values", stream=stream, rank=_rank(), values=sketch())

    @contextmanager
    def own_time(self) -> Iterator[None]:
        if torch.cuda.is_initialized():
            torch.cuda.synchronize()  # that wait is the program's
        started = time.perf_counter()
        yield
        self._own_seconds += time.perf_counter() - started

    def close(self) -> None:
        if not self.is_open():
            return
        self.note(FINAL_STATE, self._sketch_state)
        self._pid = 0
        self._journal.write(
            "ended",
            work=self.work,
            step_seconds=self._step_seconds(),
            modules=self._first_modules | _users_modules(),
        )

    def _step_seconds(self) -> float | None:
        """The lower quartile of the steps that compiled nothing, as noise only adds time."""
        starts = [self._calls[at] for at in step_starts([hash(each.name) for each in self._calls])]
        steps = [b.started - a.started for a, b in pairwise(starts) if a.compiles == b.compiles]
        if len(steps) < FEWEST_TIMED_STEPS:
            return None
        return statistics.quantiles(steps, method="inclusive")[0]

    def _sketch_state(self) -> dict[str, Sketch]:
        state: dict[str, Sketch] = {}
        for name, value in [*self.modules.items(), *vars(sys.modules["__main__"]).items()]:
            if isinstance(value, torch.nn.Module):
                state |= sketch_module(value, name)
            elif not name.startswith("_"):
                state |= sketch_all(value, name, depth=2)
        return state

    def _cut_short(self) -> None:
        self.close()
        sys.stdout.flush()
        sys.stderr.flush()
        folder = self._journal.folder
        (folder / f"{os.getpid()}.cut").touch()
        # To leave at once would break a collective that another rank is still in.
        ranks = torch.distributed.get_world_size() if _is_distributed() else 1
        deadline = time.monotonic() + SECONDS_FOR_OTHER_RANKS
        while len([*folder.glob("*.cut")]) < ranks and time.monotonic() < deadline:
            time.sleep(0.05)
        os._exit(0)


def _users_modules() -> dict[str, str]:
    """The name of each, by its real path."""
    modules = {
        name: each
        for name, each in [*sys.modules.items()]
        if isinstance(each, ModuleType) and name.partition(".")[0] != "tlview"
    }
    return {
        os.path.realpath(file): name.replace("__mp_main__", "__main__")
        for name, each in modules.items()
        if isinstance(file := vars(each).get("__file__"), str) and not is_installed(file)
    }


def _is_distributed() -> bool:
    return bool(torch.distributed.is_available() and torch.distributed.is_initialized())


def _rank() -> int:
    return int(torch.distributed.get_rank() if _is_distributed() else os.environ.get("RANK", 0))
