"""Forks a recording for each way that one can go, so that PyTorch is imported once.

Usage: recorder_endings.py FOLDER. Prints facts as JSON, and leaves the recordings in FOLDER.
"""

import json
import multiprocessing
import os
import signal
import sys
import threading
import time
import tracemalloc
from pathlib import Path

import tlview
import torch
from tlview._ops import stacks, trace_file

CALLS = 3000
folder = Path(sys.argv[1])
older = torch.ones(2, 3)
facts = {}


def negate(times):
    for _ in range(times):
        older.neg()


def in_child(work, *arguments):
    child = multiprocessing.get_context("fork").Process(target=work, args=arguments)
    child.start()
    child.join()
    return child.pid


def end_with(name, ending):
    with tlview.record_ops(folder / f"{name}.jsonl", ["neg"]):
        negate(CALLS)
        ending()


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def hang_then_kill():
    time.sleep(1.5)
    kill()


def without_cpp_frames():
    def refuse(*_):
        raise RuntimeError("not on this platform")

    stacks.gather_traceback = refuse
    stacks.why_cpp_frames_are_missing.cache_clear()
    end_with("no_cpp", lambda: None)


with tlview.record_ops(folder / "older.jsonl", ["size"]):
    torch.flatten(older)

with tlview.record_ops(folder / "family.jsonl", ["neg"]):
    negate(1)
    thread = threading.Thread(target=negate, args=[2], name="loader")
    thread.start()
    thread.join()
    facts["child"] = in_child(negate, 5)

in_child(end_with, "exception", sys.exit)
in_child(end_with, "kill", kill)
in_child(end_with, "exit", lambda: os._exit(1))
in_child(end_with, "hang", hang_then_kill)
in_child(without_cpp_frames)

trace_file.MAX_TABLE_ENTRIES = 100
tracemalloc.start()
with tlview.record_ops(folder / "long.jsonl", ["neg"]):
    facts["held"] = []
    for lengths in range(2000), range(2000, 4000), range(4000, 6000):
        held = []
        for length in lengths:
            torch.empty(length, 0).neg()
            held.append(tracemalloc.get_traced_memory()[0])
        facts["held"].append(min(held))
tracemalloc.stop()

try:
    with tlview.record_ops(folder / "never.jsonl", ["sizee"]):
        pass
except ValueError as error:
    facts["error"] = str(error)

facts["left_behind"] = [
    torch._C._len_torch_dispatch_stack(),
    torch._C._len_torch_function_stack(),
    type(older + 1).__name__,
    type(older).__name__,
]
print(json.dumps(facts))
