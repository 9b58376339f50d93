"""What the probe wrote in one run: a file of events and a file of output for each process."""

import json
import os
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypedDict

GRADIENTS = "the gradients"
LOSS = "the loss"
FINAL_STATE = "the final state"


class Sketch(TypedDict):
    type: str
    shape: list[int]
    numbers: list[float]


@dataclass(frozen=True)
class Line:
    file: str  # its real path
    line: int


@dataclass
class Compiled:
    """A function or a module that the program compiled."""

    name: str
    is_module: bool  # or a method of one
    at: Line | None  # the user's call of the compiler
    definition: Line | None  # of the function, or of the module's `forward`
    blocks: list[str]  # the paths in a module of its lists of layers
    parts: list[str]  # those of its other submodules that compute something
    called_at: list[Line] = field(default_factory=list)
    has_other_callers: bool = False  # a library calls it


@dataclass
class Process:
    rank: int = 0
    # For each compiled function, and for the three named above, the values of each turn.
    streams: dict[str, list[dict[str, Sketch]]] = field(default_factory=lambda: defaultdict(list))
    printed: list[str] = field(default_factory=list)
    logged: list[str] = field(default_factory=list)


@dataclass
class Recording:
    processes: list[Process] = field(default_factory=list)  # the first is for all that compute none
    compiled: list[Compiled] = field(default_factory=list)
    modules: dict[str, str] = field(default_factory=dict)  # the name of each of the user's files
    work: int = 0  # that ran in graphs
    step_seconds: float | None = None

    @staticmethod
    def read(folder: Path) -> "Recording":
        recording = Recording()
        others = Process()
        for output in sorted(folder.glob("*.printed")):
            process = Process(printed=output.read_text("utf-8", "replace").splitlines())
            events = output.with_suffix(".events")
            lines = events.read_text().splitlines(keepends=True) if events.exists() else []
            # A process that was killed may have left half a line.
            for event in (json.loads(line) for line in lines if line.endswith("\n")):
                recording._take(event.pop("event"), event, process)
            if process.streams:
                recording.processes.append(process)
            else:
                others.printed += process.printed
                others.logged += process.logged
        recording.processes.sort(key=lambda each: each.rank)
        recording.processes.insert(0, others)
        return recording

    def has_gradients(self) -> bool:
        return any(GRADIENTS in each.streams for each in self.processes)

    def _take(self, kind: str, event: dict[str, Any], process: Process) -> None:
        if kind == "values":
            process.rank = max(process.rank, event["rank"])  # it is 0 once the group has gone
            process.streams[event["stream"]].append(event["values"])
        elif kind == "logged":
            process.logged.append(event["text"])
        elif kind == "compiled":
            places = {key: _line_of(event[key]) for key in ("at", "definition")}
            compiled = Compiled(**(event | places))
            if all((each.name, each.at) != (compiled.name, compiled.at) for each in self.compiled):
                self.compiled.append(compiled)
        elif kind == "called":
            self._add_caller(event["name"], _line_of(event["at"]))
        else:
            self.modules |= event["modules"]
            self.work += event["work"]
            self.step_seconds = max(self.step_seconds or 0, event["step_seconds"] or 0) or None

    def _add_caller(self, name: str, at: Line | None) -> None:
        for compiled in (each for each in self.compiled if each.name == name):
            compiled.has_other_callers |= at is None
            if at is not None and at not in compiled.called_at:
                compiled.called_at.append(at)


def _line_of(place: tuple[str, int] | None) -> Line | None:
    return Line(os.path.realpath(place[0]), place[1]) if place else None


def is_installed(path: str) -> bool:
    """Whether a file is Python's or a library's, which is never edited."""
    parts = Path(path).parts
    is_pythons = path.startswith(("<", os.path.dirname(os.__file__) + os.sep))
    return is_pythons or "site-packages" in parts or "dist-packages" in parts
