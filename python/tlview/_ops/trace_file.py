"""Writes the op trace format, which docs/reference/op-trace-format.md describes."""

import json
import linecache
import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch._C._profiler import symbolize_tracebacks

from tlview._ops.stacks import Frame, RawStack, cpp_frames, python_frames

# Bounds memory when shapes or stacks never repeat.
MAX_TABLE_ENTRIES = 20_000


class Call(NamedTuple):
    op: str
    shapes: tuple[tuple[int | str, ...], ...]
    device: object
    thread: str
    backward: bool


# With its Python traceback, and its C++ one or None.
CapturedCall = tuple[tuple[Any, ...], object, object]


class TraceFile:
    def __init__(self, path: Path, ops: list[str] | None, cpp_frames_missing: str | None) -> None:
        self.calls = 0
        self._frames: dict[Frame, int] = {}
        self._stacks: dict[tuple[int, ...], int] = {}
        self._sites: dict[tuple[Any, ...], int] = {}
        self._lines: list[str] = []
        path.parent.mkdir(parents=True, exist_ok=True)
        # A bare descriptor has no buffer for a crash to lose, or for a fork to write twice.
        self._descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o666)
        self._add_line(
            tlview_op_trace=1,
            torch=str(torch.__version__),
            pid=os.getpid(),
            rank=_rank(),
            start=datetime.now().isoformat(timespec="milliseconds"),
            ops=ops,
            cpp_frames_missing=cpp_frames_missing,
        )
        self._write_lines()

    def write(self, batch: list[CapturedCall]) -> None:
        tables: list[dict[Any, int]] = [self._frames, self._stacks, self._sites]
        if max(map(len, tables)) > MAX_TABLE_ENTRIES:
            for table in tables:
                table.clear()
        calls, python, cpp = zip(*batch, strict=True)
        python_stacks = self._stack_numbers(python, python_frames)
        cpp_stacks = self._stack_numbers(cpp, cpp_frames) if cpp[0] else [None] * len(batch)
        sites = map(self._site_number, zip(calls, python_stacks, cpp_stacks, strict=True))
        self._add_line(calls=list(sites))
        self._write_lines()
        self.calls += len(batch)

    def end(self) -> None:
        self._add_line(end=self.calls)
        self._write_lines()

    def close(self) -> None:
        os.close(self._descriptor)

    def _stack_numbers(
        self, tracebacks: tuple[object, ...], frames_of: Callable[[RawStack], list[Frame]]
    ) -> list[int]:
        # Within one answer, PyTorch gives the same object for the same frame.
        seen: dict[tuple[int, ...], int] = {}
        numbers = []
        for stack in symbolize_tracebacks(list(tracebacks)):
            identity = tuple(map(id, stack))
            number = seen.get(identity)
            if number is None:
                number = seen[identity] = self._stack_number(frames_of(stack))
            numbers.append(number)
        return numbers

    def _stack_number(self, frames: list[Frame]) -> int:
        key = tuple(map(self._frame_number, frames))
        if key not in self._stacks:
            self._stacks[key] = len(self._stacks)
            self._add_line(stack=self._stacks[key], frames=key)
        return self._stacks[key]

    def _frame_number(self, frame: Frame) -> int:
        number = self._frames.get(frame)
        if number is None:
            number = self._frames[frame] = len(self._frames)
            file, line, function, cpp = frame
            rest = {"cpp": True} if cpp else {"code": linecache.getline(file, line).strip()}
            self._add_line(frame=number, file=file, line=line, function=function, **rest)
        return number

    def _site_number(self, site: tuple[tuple[Any, ...], int, int | None]) -> int:
        number = self._sites.get(site)
        if number is None:
            number = self._sites[site] = len(self._sites)
            call = Call(*site[0])
            self._add_line(
                site=number,
                op=call.op,
                python=site[1],
                cpp=site[2],
                shapes=call.shapes,
                device=str(call.device or ""),
                thread=call.thread,
                backward=call.backward,
            )
        return number

    def _add_line(self, **members: object) -> None:
        self._lines.append(json.dumps(members, ensure_ascii=False) + "\n")

    def _write_lines(self) -> None:
        data = "".join(self._lines).encode(errors="replace")
        self._lines.clear()
        while data:
            data = data[os.write(self._descriptor, data) :]


def _rank() -> int | None:
    distributed = torch.distributed
    if distributed.is_available() and distributed.is_initialized():
        return int(distributed.get_rank())
    rank = os.environ.get("RANK", "")
    return int(rank) if rank.isdecimal() else None
