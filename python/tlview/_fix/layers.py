"""What the probe needs to know of modules and graphs."""

import inspect
import re
from collections.abc import Iterator
from typing import Any

from tlview._fix.sketches import torch

_CALLS = ("__call__", "_call_impl", "_wrapped_call_impl")
_PRODUCTS = re.compile(r"linear|matmul|mm$|conv|attention|einsum")
PRODUCT_WEIGHT = 10


def taken_apart(target: Any) -> tuple[Any, Any]:
    """The module, if any, and the function behind something that is being compiled."""
    target = inspect.unwrap(target, stop=inspect.ismethod)
    module = target if isinstance(target, torch.nn.Module) else getattr(target, "__self__", None)
    if not isinstance(module, torch.nn.Module):
        return None, target
    if target is not module and target.__name__ not in _CALLS:
        return module, inspect.unwrap(target)
    while isinstance(module, torch.nn.parallel.DistributedDataParallel):
        module = module.module
    return module, inspect.unwrap(module.forward)


def name_of(module: Any, function: Any) -> str:
    if module is None:
        return str(getattr(function, "__qualname__", type(function).__name__))
    return f"{type(module).__name__}.{getattr(function, '__name__', 'forward')}"


def lists_of_blocks(module: Any, path: str = "") -> list[str]:
    """The outermost lists of layers that have layers of their own, as `.encoder.layers`."""
    is_list = isinstance(module, (torch.nn.ModuleList, torch.nn.Sequential))
    if is_list and len(module) > 0 and all(map(_is_block, module)):
        return [path]
    return [
        found
        for name, child in module.named_children()
        for found in lists_of_blocks(child, path + _step_to(name))
    ]


def other_parts(module: Any) -> list[str]:
    """Its children that have weights and that Dynamo can trace."""
    return [
        _step_to(name)
        for name, child in module.named_children()
        if any(True for _ in child.parameters())
        and not isinstance(child, (torch.nn.ModuleList, torch.nn.ModuleDict))
        and not any(isinstance(each, torch.nn.RNNBase) for each in child.modules())
    ]


def _is_block(module: Any) -> bool:
    return not isinstance(module, torch.nn.ModuleList) and any(True for _ in module.children())


def _step_to(name: str) -> str:
    return f"[{name}]" if name.isdigit() else f".{name}"


def holders_of(part: Any, values: list[Any]) -> Iterator[Any]:
    """The modules that hold `part`, among `values` and their attributes."""
    owners = [each for each in values if hasattr(type(each), "__weakref__")]
    nearby = values + [each for owner in owners for each in getattr(owner, "__dict__", {}).values()]
    for module in nearby:
        if isinstance(module, torch.nn.Module) and module is not part:
            for holder in module.modules():
                if holder is not part and any(each is part for each in holder.modules()):
                    yield holder


def leaves_of(outputs: Any) -> Iterator[Any]:
    """The tensors that get a gradient from these."""
    waiting: list[Any] = [getattr(each, "grad_fn", None) for each in outputs]
    seen = {None}
    while waiting:
        node = waiting.pop()
        if node not in seen:
            seen.add(node)
            waiting += [each for each, _ in node.next_functions]
            if hasattr(node, "variable"):
                yield node.variable


def work_in(graph: Any) -> int:
    """By its operations that give a tensor, and not their sizes, which may be dynamic."""
    return sum(
        PRODUCT_WEIGHT
        if _PRODUCTS.search(getattr(node.target, "__name__", str(node.target)))
        else 1
        for each in graph.modules()
        if isinstance(each, torch.fx.GraphModule)
        for node in each.graph.nodes
        if node.op.startswith("call_") and isinstance(node.meta.get("example_value"), torch.Tensor)
    )
