"""Reduces what a program computes to a few numbers each, by which two runs can be compared."""

import dataclasses
import importlib
import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from tlview._fix.recording import Sketch

torch: Any = importlib.import_module("torch")

PARTS = 32
MOST_ITEMS = 256
MOST_DEPTH = 5


def sketch_all(value: Any, path: str = "", depth: int = 0) -> dict[str, Sketch]:
    """Every tensor and number in `value`, by its path."""
    if type(value).__module__ == "numpy" and getattr(value, "dtype", None) is not None:
        if value.dtype.kind not in "biufc":
            return {}
        value = torch.from_numpy(value.copy()) if value.ndim else value.item()
    if isinstance(value, torch.Tensor):
        return {path: sketch_tensor(value)}
    if isinstance(value, (bool, int, float)):
        return {path: {"type": type(value).__name__, "shape": [], "numbers": [float(value)]}}
    found: dict[str, Sketch] = {}
    if depth < MOST_DEPTH:
        for step, part in itertools.islice(_parts_of(value), MOST_ITEMS):
            found |= sketch_all(part, path + step, depth + 1)
    return found


def sketch_module(module: Any, path: str) -> dict[str, Sketch]:
    """Its weights and buffers, and whatever else its layers keep."""
    found: dict[str, Sketch] = {}
    for prefix, layer in module.named_modules(prefix=path):
        own = {name: each for name, each in vars(layer).items() if not name.startswith("_")}
        for name, value in [*own.items(), *layer._parameters.items(), *layer._buffers.items()]:
            found |= sketch_all(value, f"{prefix}.{name}".replace("._orig_mod", ""), depth=2)
    return found


def sketch_tensor(tensor: Any) -> Sketch:
    sketch: Sketch = {"type": str(tensor.dtype), "shape": [], "numbers": []}
    tensor = tensor.values() if tensor.is_nested else tensor
    # One that is on no device, not yet made, freed or of an odd subclass has no values to compare.
    try:
        with torch._C.DisableTorchFunction(), torch.no_grad():
            sketch["shape"] = [int(size) for size in tensor.shape]
            sketch["numbers"] = _numbers_of(getattr(tensor, "_local_tensor", tensor).detach())
    except Exception:
        pass
    return sketch


def _numbers_of(tensor: Any) -> list[float]:
    if tensor.is_sparse:
        tensor = tensor.coalesce().values()
    if tensor.untyped_storage().size() == 0:
        return []
    flat = (torch.view_as_real(tensor) if tensor.is_complex() else tensor).flatten()
    if len(flat) <= 2 * PARTS:
        return [float(each) for each in flat.tolist()]
    # Samples show a change of order, and sums a change in any one element.
    width = -(-len(flat) // PARTS)
    sums = [part.float().nan_to_num(1.0, 2.0, -2.0).sum() for part in flat.split(width)]
    return [*map(float, flat[::width].tolist()), *(torch.stack(sums) / width**0.5).tolist()]


def _parts_of(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Mapping):
        yield from ((f"[{key!r}]", each) for key, each in value.items() if type(key) in (str, int))
    elif isinstance(value, (list, tuple)):
        yield from ((f"[{index}]", each) for index, each in enumerate(value))
    elif dataclasses.is_dataclass(value) or isinstance(value, torch.distributions.Distribution):
        named = {} if isinstance(value, type) else getattr(value, "__dict__", {})
        yield from ((f".{name}", each) for name, each in named.items())
