"""The hook that PyTorch calls for every op: it notes the call, then makes it."""

import functools
from threading import current_thread
from typing import Any, NamedTuple

import torch
from torch._C._profiler import gather_traceback
from torch.utils._python_dispatch import TorchDispatchMode

from tlview._ops.recorder import Recorder
from tlview._ops.selection import METADATA_READS, Selection
from tlview._ops.traced import Traced, follow_inner, layout_of, thread_state, unwrap, wrap

FUNCTIONALIZE = torch._C.DispatchKey.Functionalize

# The last one records. Traced tensors can outlive them all.
recorders: list[Recorder] = []


class _Op(NamedTuple):
    name: str
    is_chosen: bool
    is_metadata_read: bool
    mutates: bool


@functools.lru_cache(maxsize=4096)
def _describe(op: Any, selection: Selection | None) -> _Op:
    name = str(op)
    return _Op(
        name,
        is_chosen=selection is not None and selection.includes(name),
        is_metadata_read=name.rpartition(".")[0] in METADATA_READS,
        mutates=hasattr(op, "_schema") and op._schema.is_mutable,
    )


def _dispatch(_: object, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
    recorder = recorders[-1] if recorders and not thread_state.is_unseen else None
    name, is_chosen, is_metadata_read, mutates = _describe(op, recorder and recorder.selection)
    with torch._C.DisableTorchFunction():
        if recorder and is_chosen:
            tensors = [unwrap(tensor) for tensor in _tensors_in(args, kwargs)]
            call = (
                name,
                tuple(map(_shape_of, tensors)),
                (kwargs and kwargs.get("device")) or (tensors[0].device if tensors else None),
                current_thread().name,
                torch._C._current_graph_task_id() != -1,
            )
            # Captured together, the two languages come out wrongly interleaved. The C++ stack is
            # cut at this function's frame, so it must be captured here.
            cpp = None if recorder.cpp_frames_missing else gather_traceback(False, False, True)
            recorder.add((call, gather_traceback(True, False, False), cpp))

        if is_metadata_read:
            if type(args[0]) is not Traced:
                return op(*args, **(kwargs or {}))
            if name in _ANSWERED_BY_NONE:
                return None
            return op(*unwrap(args), **(kwargs or {}))
        # Lazy and XLA tensors make views by functionalization, which is off inside a hook.
        with torch._C._SetExcludeDispatchKeyGuard(FUNCTIONALIZE, False):
            wraps = recorder.wraps_results if recorder else thread_state.wraps_unseen
            if mutates:
                return _run_mutating(op, name, args, kwargs or {}, wraps)
            result = _run(op, args, kwargs or {})
            return _map_result(wrap, result) if wraps else result


# None tells PyTorch to use the tensor's own fields, which is the fastest answer.
_ANSWERED_BY_NONE = frozenset(
    f"aten.{prefix}{read}.default"
    for prefix in ("", "sym_")
    for read in ("size", "stride", "numel", "storage_offset")
)


def _run(op: Any, args: Any, kwargs: dict[str, Any]) -> Any:
    return op(*map(unwrap, args), **{name: unwrap(value) for name, value in kwargs.items()})


def _run_mutating(op: Any, name: str, args: Any, kwargs: dict[str, Any], wraps: bool) -> Any:
    given = _tensors_in(args, kwargs)
    layouts = [(each, layout_of(unwrap(each))) for each in given if type(each) is Traced]
    result = _run(op, args, kwargs)
    for traced, before in layouts:
        if name.startswith("aten.set_.") or layout_of(unwrap(traced)) != before:
            follow_inner(traced)
    originals = {id(unwrap(tensor)): tensor for tensor in given}

    def restore(value: Any) -> Any:
        if id(value) in originals:
            return originals[id(value)]
        return wrap(value) if wraps else value

    return _map_result(restore, result)


def _map_result(change: Any, result: Any) -> Any:
    if type(result) in (list, tuple):
        return type(result)(_map_result(change, each) for each in result)
    return change(result)


def _tensors_in(args: Any, kwargs: dict[str, Any] | None) -> list[torch.Tensor]:
    tensors = []
    for value in (*args, *kwargs.values()) if kwargs else args:
        if isinstance(value, torch.Tensor):
            tensors.append(value)
        elif type(value) in (list, tuple):
            tensors += _tensors_in(value, None)
    return tensors


def _shape_of(tensor: torch.Tensor) -> tuple[int | str, ...]:
    if tensor.is_nested:
        return ()
    # A symbolic size is spelled out, since reading its value would fix it.
    sizes = torch.Tensor.size(tensor)  # subclasses can override `shape`
    return tuple([size if type(size) is int else str(size) for size in sizes])


class OpMode(TorchDispatchMode):
    """Shows the hook every op of this thread, and of the backward passes that it starts."""


# Set from outside the class, where PyTorch would wrap it in a call that imports all of Dynamo.
OpMode.__torch_dispatch__ = _dispatch
# This one serves size reads, and threads and times that have no mode.
Traced.__torch_dispatch__ = classmethod(_dispatch)
