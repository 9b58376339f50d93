"""Tells whether what two runs computed is the same, but for rounding."""

import math
from collections import defaultdict
from collections.abc import Iterable

from tlview._fix.recording import Sketch

# Of a tensor's largest value, from the coarsest. They allow for sums in another order.
TOLERANCES = {
    "torch.bfloat16": 3e-2,
    "torch.float16": 4e-3,
    "torch.float32": 1e-4,
    "torch.float64": 1e-7,
}
# What should be zero is all rounding error, so it is held to a share of a larger scale.
LEAST_SCALE = 1e-2


def tolerance_for(sketches: Iterable[Sketch]) -> float:
    """A result is no more exact than the coarsest type that it may have passed through."""
    types = {each["type"] for each in sketches}
    return TOLERANCES[next((each for each in TOLERANCES if each in types), "torch.float32")]


def contrast(old: Sketch, new: Sketch, tolerance: float, least_scale: float = LEAST_SCALE) -> str:
    """How they differ, if they do."""
    if old["type"] != new["type"]:
        return f"{_type_of(old)} became {_type_of(new)}"
    if old["shape"] != new["shape"] or len(old["numbers"]) != len(new["numbers"]):
        return f"shape {old['shape']} became {new['shape']}"
    is_rounded = "float" in old["type"] or "complex" in old["type"]
    share = tolerance if is_rounded else TOLERANCES["torch.float64"]
    allowed = share * max(_largest(old), least_scale)
    for before, after in zip(old["numbers"], new["numbers"], strict=True):
        if repr(before) != repr(after) and not abs(before - after) <= allowed:
            return f"{before:.6g} became {after:.6g}"
    return ""


def contrast_gradients(old: list[Sketch], new: list[Sketch], tolerance: float) -> str:
    """They are matched by value, since another graph gives them in another order."""
    scale = LEAST_SCALE * max(map(_largest, old), default=0)
    unmatched = defaultdict(list)
    for sketch in new:
        unmatched[tuple(sketch["shape"])].append(sketch)
    for sketch in old:
        alike = unmatched[tuple(sketch["shape"])]
        match = next((each for each in alike if not contrast(sketch, each, tolerance, scale)), None)
        if match is not None:
            alike.remove(match)
        elif _largest(sketch) != 0:
            return f"one of shape {sketch['shape']} has other values, or is missing"
    extra = [each for alike in unmatched.values() for each in alike if _largest(each) != 0]
    return f"there is a new one of shape {extra[0]['shape']}" if extra else ""


def _largest(sketch: Sketch) -> float:
    return max((abs(each) for each in sketch["numbers"] if math.isfinite(each)), default=0.0)


def _type_of(sketch: Sketch) -> str:
    name = sketch["type"]
    return f"a tensor of {name[6:]}" if name.startswith("torch.") else f"a Python {name}"
