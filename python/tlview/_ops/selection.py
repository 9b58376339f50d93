"""Which ops a list of names stands for."""

import difflib
import warnings
from collections.abc import Iterable

import torch

# What a tensor answers without the dispatcher, so that only a `Traced` one shows it being asked.
_READS = ("size", "stride", "numel", "storage_offset", "is_contiguous")
_PLAIN_READS = ("dim", "is_strides_like_format", "is_non_overlapping_and_dense")
METADATA_READS = frozenset(
    f"aten.{name}" for name in (*_READS, *(f"sym_{read}" for read in _READS), *_PLAIN_READS)
)


class UnknownOpError(ValueError):
    pass


class Selection:
    def __init__(self, names: Iterable[str] | None) -> None:
        if isinstance(names, str):
            names = names.split(",")
        given = ["all"] if names is None else [name.strip() for name in names]
        if not given:
            raise UnknownOpError("Name at least one op, or `all`.")
        self.names = None if "all" in given else given
        self._chosen = {op for name in given if name != "all" for op in _resolve(name)}
        self.has_metadata_reads = self.names is None or any(
            _without_overload(op) in METADATA_READS for op in self._chosen
        )

    def includes(self, op: str) -> bool:
        return self.names is None or op in self._chosen or _without_overload(op) in self._chosen


def _without_overload(op: str) -> str:
    return ".".join(op.split(".")[:2])


def _resolve(name: str) -> list[str]:
    """`size` is `aten.size` and `aten.sym_size`; `add.Tensor` is `aten.add.Tensor`."""
    op = name.replace("::", ".").removeprefix("torch.").removeprefix("ops.")
    known = {each.replace("::", ".") for each in torch._C._dispatch_get_all_op_names()}
    known |= METADATA_READS
    packets = {_without_overload(each) for each in known}
    first, dot, _ = op.partition(".")
    if not dot or (first != "aten" and f"aten.{first}" in packets):
        op = f"aten.{op}"
    elif first != "aten":
        return [op]  # a library can register its ops after recording starts
    if op == "aten.shape":
        op = "aten.size"
    if op not in known and op.removesuffix(".default") not in packets:
        spellings = [each.removeprefix("aten.") for each in (known if dot else set()) | packets]
        near = difflib.get_close_matches(op.removeprefix("aten."), spellings, n=1)
        hint = f" Did you mean `{near[0]}`?" if near else ""
        raise UnknownOpError(f"PyTorch has no op named `{name}`.{hint}")
    if _without_overload(op) in METADATA_READS:
        return [op, op.replace("aten.", "aten.sym_")]
    overloads = (each for each in known if op in (each, _without_overload(each)))
    if not op.endswith(".default") and all(map(_is_composite, overloads)):
        warnings.warn(
            f"tlview: PyTorch turns `{name}` into other ops before it can be recorded. "
            "Record all ops, and look for it among their C++ callers.",
            stacklevel=1,
        )
    return [op]


def _is_composite(op: str) -> bool:
    name = op.replace(".", "::", 1)
    has_kernel = torch._C._dispatch_has_kernel_for_dispatch_key
    return bool(has_kernel(name, "CompositeImplicitAutograd") and not has_kernel(name, "CPU"))
