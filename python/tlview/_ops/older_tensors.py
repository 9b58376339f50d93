"""Shows size reads of tensors that were made before recording began.

They cannot become `Traced`, so a function that only reads one is given a `Traced` view of it.
"""

import functools
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from tlview._ops.selection import METADATA_READS
from tlview._ops.traced import can_wrap, thread_state, unseen, unwrap

# These are about the tensor itself, or answer differently for a view.
_NEED_THE_ORIGINAL = frozenset(
    {"backward", "data", "detach", "is_leaf", "is_set_to", "output_nr", "retain_grad", "_version"}
)
_HOMES_OF_OPS = (torch, torch.Tensor, torch._C.TensorBase, torch._C._nn, torch._C._linalg)
_OPERATORS = frozenset({"__getitem__", "__len__", "__matmul__", "ndimension", "nelement"})

# Each original with its view, by the id of the original.
_Views = dict[int, tuple[torch.Tensor, torch.Tensor]]


class OlderTensorMode(TorchFunctionMode):
    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if torch.compiler.is_compiling():
            return func(*args, **kwargs)
        if func == torch.Tensor.data.__set__:
            return func(args[0], unwrap(args[1]))
        if thread_state.is_unseen or "out" in kwargs or kwargs.get("inplace"):
            return func(*args, **kwargs)
        if not _only_reads(func):
            return func(*args, **kwargs)
        views: _Views = {}
        args = _substitute(args, views)
        result = func(*args, **{name: _substitute(each, views) for name, each in kwargs.items()})
        # Such as `contiguous`, which may return its argument.
        return next((original for original, view in views.values() if view is result), result)


def _substitute(value: Any, views: _Views) -> Any:
    if type(value) in (list, tuple):
        return type(value)([_substitute(each, views) for each in value])
    if type(value) not in (torch.Tensor, torch.nn.Parameter) or not can_wrap(value):
        return value
    if id(value) not in views:  # some functions ask whether two arguments are one
        with unseen(wrapping=True):
            views[id(value)] = value, torch.ops.aten.alias.default(value)
    return views[id(value)][1]


@functools.lru_cache(maxsize=4096)
def _only_reads(func: Any) -> bool:
    name = getattr(func, "__name__", "")
    if name == "__get__":
        return getattr(func.__self__, "__name__", "") in ("shape", "ndim")
    if name in _OPERATORS or getattr(func, "__module__", "") == "torch.nn.functional":
        return True
    if name.endswith("_") or name in _NEED_THE_ORIGINAL or name not in _op_names():
        return False
    # Other functions, such as those of `torch.distributed`, can share a name with an op.
    return any(vars(home).get(name) is func for home in _HOMES_OF_OPS)


@functools.cache
def _op_names() -> set[str]:
    ops = {op.replace("::", ".") for op in torch._C._dispatch_get_all_op_names()} | METADATA_READS
    return {op.split(".")[1] for op in ops if op.startswith("aten.")}
