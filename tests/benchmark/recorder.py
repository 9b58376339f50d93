"""Prints, as JSON, the microseconds that a recorded call costs.

The yardstick is the least that records both stacks: a wrapper subclass that keeps every traceback
in a list and symbolises them at the end. It notes no shapes, device or thread, and writes nothing.
"""

import json
import statistics
import tempfile
import time
from pathlib import Path

import tlview
import torch
from torch._C._profiler import gather_traceback, symbolize_tracebacks
from torch.utils._pytree import tree_map_only

ROUNDS = 5
captured = []


class Minimal(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    @classmethod
    def around(cls, tensor):
        like = {"dtype": tensor.dtype, "strides": tensor.stride()}
        wrapper = cls._make_wrapper_subclass(
            cls, tensor.shape, dispatch_sizes_strides_policy="sizes", **like
        )
        wrapper.tensor = tensor
        return wrapper

    @classmethod
    def __torch_dispatch__(cls, op, types, args=(), kwargs=None):
        stacks = gather_traceback(True, False, False), gather_traceback(False, False, True)
        captured.append((str(op), *stacks))
        args, kwargs = tree_map_only(cls, lambda wrapper: wrapper.tensor, (args, kwargs or {}))
        with torch._C._SetExcludeDispatchKeyGuard(torch._C.DispatchKey.Functionalize, False):
            return tree_map_only(torch.Tensor, cls.around, op(*args, **kwargs))


def steps(make):
    weight = make(torch.rand(8, 8)).requires_grad_()
    batch = make(torch.rand(4, 8))
    for _ in range(300):
        hidden = (batch @ weight).relu().view(batch.size(0), 2, -1)
        hidden.flatten().sum().backward()


def seconds_of(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def minimal():
    def work():
        steps(Minimal.around)
        for language in (1, 2):
            symbolize_tracebacks([call[language] for call in captured])

    captured.clear()
    return seconds_of(work), len(captured)


def recorded(ops):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "ops.jsonl"

        def work():
            with tlview.record_ops(path, [ops]):
                steps(lambda tensor: tensor)

        return seconds_of(work), json.loads(path.read_text().splitlines()[-1])["end"]


WAYS = {
    "all": lambda: recorded("all"),
    "size": lambda: recorded("size"),
    "mm": lambda: recorded("mm"),
    "minimal": minimal,
    "off": lambda: (seconds_of(lambda: steps(lambda tensor: tensor)), 0),
}

torch.set_num_threads(1)
rounds = [{name: way() for name, way in WAYS.items()} for _ in range(1 + ROUNDS)][1:]
seconds = {name: statistics.median(each[name][0] for each in rounds) for name in WAYS}
results = {}
for name, (_, calls) in rounds[0].items():
    per_call = round((seconds[name] - seconds["off"]) / calls * 1e6, 1) if calls else None
    results[name] = {"calls": calls, "ms": round(seconds[name] * 1e3), "us_per_call": per_call}
print(json.dumps({"torch": torch.__version__, **results}))
