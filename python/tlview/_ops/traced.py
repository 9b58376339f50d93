"""The tensor subclass whose size reads can be seen."""

import copy
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

_TensorBase = torch._C.TensorBase
_make_subclass = _TensorBase._make_subclass
_INNER = "_tlview_inner"


class _ThreadState(threading.local):
    is_unseen = False
    wraps_unseen = False


thread_state = _ThreadState()


@contextmanager
def unseen(*, wrapping: bool = False) -> Iterator[None]:
    """For the recorder's own ops, which are not recorded. Their results are plain by default."""
    before = thread_state.is_unseen, thread_state.wraps_unseen
    thread_state.is_unseen, thread_state.wraps_unseen = True, wrapping
    try:
        yield
    finally:
        thread_state.is_unseen, thread_state.wraps_unseen = before


class Traced(torch.Tensor):
    """Stands for an inner tensor. Autograd sees this one, and kernels the inner one.

    The methods are those that PyTorch refuses to run on a subclass, or that would show it.
    """

    _tlview_inner: torch.Tensor
    __torch_function__ = torch._C._disabled_torch_function_impl

    @property
    def data(self) -> torch.Tensor:
        return _TensorBase.data.__get__(self)

    @data.setter
    def data(self, value: torch.Tensor) -> None:
        with unseen():
            inner = unwrap(value).data
            _TensorBase.data.__set__(self, wrap(inner))
            self._tlview_inner = inner

    def tolist(self) -> Any:
        with unseen(), torch._C._DisableTorchDispatch():
            return self._tlview_inner.tolist()

    def numpy(self, *, force: bool = False) -> Any:
        with unseen(), torch._C._DisableTorchDispatch():
            return self._plain().numpy(force=force)

    def as_subclass(self, cls: type) -> Any:
        with unseen():
            return torch.ops.aten.alias.default(self).as_subclass(cls)

    def __repr__(self, *, tensor_contents: str | None = None) -> str:
        with unseen():
            if self.grad_fn is None:
                return repr(self._plain())
            text = repr(self._tlview_inner)
            return f"{text[:-1]}, grad_fn=<{type(self.grad_fn).__name__}>)"

    def __format__(self, format_spec: str) -> str:
        if self._tlview_inner.dim() == 0:
            return format(self.item(), format_spec)
        return object.__format__(self, format_spec)

    def __reduce_ex__(self, protocol: Any) -> Any:
        """Saves a plain tensor, which loads without tlview."""
        with unseen():
            return self._plain().__reduce_ex__(protocol)

    def __deepcopy__(self, memo: dict[int, Any]) -> torch.Tensor:
        if not self.is_leaf:
            return super().__deepcopy__(memo)  # raises PyTorch's own error
        with unseen():
            twin = wrap(copy.deepcopy(self._tlview_inner.detach(), memo))
            twin.requires_grad_(self.requires_grad)
            vars(twin).update(copy.deepcopy(self._attributes(), memo))
            if self.grad is not None and not isinstance(self, torch.nn.Parameter):
                twin.grad = copy.deepcopy(self.grad, memo)
        return twin

    def _attributes(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != _INNER}

    def _plain(self) -> torch.Tensor:
        """A leaf with the same data, as the program would have had it."""
        attributes = self._attributes()
        plain = self._tlview_inner.detach()
        if attributes.pop("_is_param", False):
            plain = torch.nn.Parameter(plain, self.requires_grad)
        elif self.requires_grad:
            plain.requires_grad_()
        vars(plain).update(attributes)
        return plain


def can_wrap(value: Any) -> bool:
    return (
        value.layout is torch.strided
        and not (value.is_meta or value.is_nested or value.is_quantized)
        and not (value.is_conj() or value.is_neg() or value._is_zerotensor())
    )


def wrap(inner: Any) -> Any:
    """Anything but an ordinary dense tensor comes back as it is."""
    if type(inner) is not torch.Tensor or not can_wrap(inner):
        return inner
    if torch._C._has_storage(inner) and not torch._is_functional_tensor(inner):
        # Sharing the storage keeps C++ that reads memory directly working.
        traced = _make_subclass(Traced, inner, dispatch_sizes_strides_policy="sizes")
    else:
        with torch._C._InferenceMode(inner.is_inference()):
            traced = torch.Tensor._make_wrapper_subclass(
                Traced,
                inner.shape,
                strides=inner.stride(),
                storage_offset=inner.storage_offset(),
                dtype=inner.dtype,
                device=inner.device,
                dispatch_sizes_strides_policy="sizes",
            )
    traced._tlview_inner = inner
    return traced


def unwrap(value: Any) -> Any:
    if type(value) is Traced:
        return value._tlview_inner
    if type(value) in (list, tuple):
        return type(value)(map(unwrap, value))
    return value


def layout_of(tensor: torch.Tensor) -> object:
    return tensor.shape, tensor.stride(), tensor.storage_offset()


def follow_inner(traced: Traced) -> None:
    """After an op such as `resize_` or `set_`, which changed more than the values."""
    with unseen():
        _TensorBase.data.__set__(traced, wrap(traced._tlview_inner))
