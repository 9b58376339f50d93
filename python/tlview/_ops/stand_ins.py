"""Stand-ins for the parts of PyTorch that count on an op's result being a plain tensor."""

from typing import Any

import torch

from tlview._ops.traced import unseen, unwrap

_make_subclass = torch.Tensor._make_subclass
_deepcopy = torch.Tensor.__deepcopy__
_new_parameter = torch.nn.Parameter.__new__


# Dynamo cannot be imported unless the parameters are exactly these.
def make_subclass(cls: type, data: torch.Tensor, requires_grad: bool = False, **kwargs: Any) -> Any:
    requires_grad = kwargs.pop("require_grad", requires_grad)  # as older releases spell it
    return _make_subclass(cls, unwrap(data), requires_grad, **kwargs)


def deepcopy(self: torch.Tensor, memo: dict[int, Any]) -> Any:
    with unseen():
        return _deepcopy(self, memo)


def new_parameter(cls: type, data: Any = None, requires_grad: bool = True) -> Any:
    """Given a `Traced`, PyTorch marks it as a parameter, which would lose a subclass's methods."""
    return _new_parameter(cls, data if cls is torch.nn.Parameter else unwrap(data), requires_grad)


STAND_INS: list[tuple[type, str, object]] = [
    (torch.Tensor, "_make_subclass", staticmethod(make_subclass)),
    (torch.Tensor, "__deepcopy__", deepcopy),
    (torch.nn.Parameter, "__new__", staticmethod(new_parameter)),
]
