"""Shows size reads of tensors that were made before recording began.

They cannot become `Traced`, so a function that only reads one is given a `Traced` view of it.
"""

import functools
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from tlview._ops.traced import can_wrap, thread_state, unseen, unwrap

# These are about the tensor itself, or answer differently for a view.
_NEED_THE_ORIGINAL = frozenset(
    {"backward", "data", "detach", "is_leaf", "is_set_to", "output_nr", "retain_grad", "_version"}
)
_OPERATORS = frozenset({"__getitem__", "__len__", "__matmul__", "ndimension", "nelement"})


class OlderTensorMode(TorchFunctionMode):
    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if func == torch.Tensor.data.__set__:
            return func(args[0], unwrap(args[1]))
        if thread_state.is_unseen or "out" in kwargs or kwargs.get("inplace"):
            return func(*args, **kwargs)
        if not _only_reads(func):
            return func(*args, **kwargs)
        originals: dict[int, tuple[torch.Tensor, torch.Tensor]] = {}
        views: dict[int, torch.Tensor] = {}

        def substitute(value: Any) -> Any:
            if type(value) in (list, tuple):
                return type(value)(map(substitute, value))
            if type(value) not in (torch.Tensor, torch.nn.Parameter) or not can_wrap(value):
                return value
            if id(value) not in views:  # some functions ask whether two arguments are one
                view = views[id(value)] = _traced_view(value)
                originals[id(view)] = view, value
            return views[id(value)]

        result = func(*substitute(args), **{name: substitute(v) for name, v in kwargs.items()})
        # Such as `contiguous`, which may return its argument.
        return originals[id(result)][1] if id(result) in originals else result


@functools.lru_cache(maxsize=4096)
def _only_reads(func: Any) -> bool:
    name = getattr(func, "__name__", "")
    if name == "__get__":
        return getattr(func.__self__, "__name__", "") in ("shape", "ndim")
    if name in _OPERATORS or getattr(func, "__module__", "") == "torch.nn.functional":
        return True
    return not name.endswith("_") and name not in _NEED_THE_ORIGINAL and _is_op(name)


def _is_op(name: str) -> bool:
    return bool(name and torch._C._jit_get_schemas_for_operator(f"aten::{name}"))


def _traced_view(tensor: torch.Tensor) -> torch.Tensor:
    with unseen(wrapping=True):
        return torch.ops.aten.alias.default(tensor)
