"""Tells whether two runs computed and printed the same."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from tlview._fix.recording import FINAL_STATE, GRADIENTS, Process, Recording, Sketch

# Of a tensor's largest value. They allow for sums in another order, and little else.
TOLERANCES = {"torch.bfloat16": 3e-2, "torch.float16": 4e-3, "torch.float32": 1e-4}
FINEST_TOLERANCE = 1e-7
# A gradient that should be zero is rounding error, so it is held to the scale of the others.
SHARE_OF_LARGEST = 1e-2

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
# What a faster program rightly says differently.
_OF_SPEED = re.compile(
    r"(?i)\d ?[mµun]?s\b|\b[mµu]s\b|/s\b|second|\bsecs?\b|time|elapsed|took|latency|speed|throughput"
    r"|\beta\b|memory|compil|graph|dynamo"
)
_HISTORY = re.compile(r",?\s*grad_fn=<\w+>")

Values = dict[str, Sketch]


@dataclass(frozen=True)
class Difference:
    key: tuple[object, ...]  # the same for a value in every comparison
    words: str
    is_printed: bool = False


@dataclass
class Comparison:
    outcome: Literal["same", "different", "not_comparable"]
    reason: str = ""
    notes: list[str] = field(default_factory=list)


def compare(
    reference: Recording,
    trial: Recording,
    repeat: Recording | None = None,
    tensors: tuple[str, ...] = (),
    is_partial: bool = False,
) -> Comparison:
    """`repeat` is the reference run once more, and what differs there is left out. `tensors` are
    names whose numbers may have become tensors. `is_partial`: one of the two ended early."""
    walk = _Walk(reference, trial, tensors, is_partial)
    differences = list(walk.differences())
    unsteady = list(_Walk(reference, repeat, (), is_partial).differences()) if repeat else []
    keys = {each.key for each in unsteady}
    steady = [key for key in walk.compared if key not in keys and key[:2] not in keys]
    # Where a call's results are random, those that happen to agree prove nothing.
    if random := next((each for each in unsteady if each.key[2:3] == (0,) and not each.is_printed and each.key[1] != FINAL_STATE), None):
        return Comparison("not_comparable", f"Between two runs with no edit, {random.words}")
    if first := next((each for each in differences if each.key not in keys), None):
        return Comparison("different", first.words[0].upper() + first.words[1:])
    if not steady:
        return Comparison("not_comparable", "The program gave no result that both runs have")
    notes = walk.notes
    if unsteady:
        notes.append(
            f"Some values could not be compared: between two runs with no edit, {unsteady[0].words}."
        )
    return Comparison("same", notes=notes)


class _Walk:
    def __init__(
        self, first: Recording, second: Recording, tensors: tuple[str, ...], is_partial: bool
    ) -> None:
        self._first, self._second = first, second
        self._tensors = tensors
        self._is_partial = is_partial
        self.compared: list[tuple[object, ...]] = []
        self.notes: list[str] = []
        # A result is no more exact than the coarsest type that it may have passed through.
        self._tolerance = max(
            (
                TOLERANCES.get(sketch["type"], FINEST_TOLERANCE)
                for process in first.processes
                for turns in process.streams.values()
                for sketch in turns[0].values()
            ),
            default=FINEST_TOLERANCE,
        )
        if self._tolerance == FINEST_TOLERANCE and not any(
            sketch["type"] == "torch.float64"
            for process in first.processes
            for turns in process.streams.values()
            for sketch in turns[0].values()
        ):
            self._tolerance = TOLERANCES["torch.float32"]

    def differences(self) -> Iterator[Difference]:
        first, second = self._first.processes, self._second.processes
        if len(first) != len(second) and not self._is_partial:
            yield Difference((), "another number of processes did the work")
        for index, (old, new) in enumerate(zip(first, second, strict=False)):
            where = f" on rank {old.rank}" if len(first) > 2 and index > 0 else ""
            for key, words in self._computed(index, old, new):
                yield Difference(key, words + where)
            if not self._is_partial:
                for key, words in self._said(old, new):
                    yield Difference((index, *key), words + where, is_printed=True)

    def _computed(
        self, index: int, old: Process, new: Process
    ) -> Iterator[tuple[tuple[object, ...], str]]:
        for stream, turns in old.streams.items():
            others = new.streams.get(stream, [])
            if stream == FINAL_STATE and self._is_partial:
                continue
            if len(turns) != len(others) and not self._is_partial:
                yield (index, stream), f"{stream} came {len(others)} times, not {len(turns)}"
            for turn, (before, after) in enumerate(zip(turns, others, strict=False)):
                when = "" if stream == FINAL_STATE else f" in call {turn + 1}"
                for path, words in self._values(stream, before, after):
                    self.compared.append((index, stream, turn, path))
                    if words:
                        what = f" at `{path}`" if path else ""
                        verb = "differ" if stream == GRADIENTS else "differs"
                        yield (index, stream, turn, path), f"{stream} {verb}{when}{what} ({words})"

    def _values(self, stream: str, before: Values, after: Values) -> Iterator[tuple[str, str]]:
        """Each path, with how it differs."""
        if stream == GRADIENTS:
            yield "", self._gradients(before, after)
            return
        for path, sketch in before.items():
            name = re.split(r"[.\[\]']+", path.rstrip("']"))[-1]
            if stream == FINAL_STATE and _OF_SPEED.search(path) and not sketch["shape"]:
                continue
            if path in after:
                yield path, self._contrast(sketch, after[path], may_retype=name in self._tensors)
            elif stream != FINAL_STATE or not path.isidentifier():
                yield path, "it is missing, or of another type"

    def _gradients(self, before: Values, after: Values) -> str:
        """They are matched by value, since another graph gives them in another order."""
        floor = SHARE_OF_LARGEST * max(map(_largest, before.values()), default=0)
        unmatched = defaultdict(list)
        for sketch in after.values():
            unmatched[tuple(sketch["shape"])].append(sketch)
        for sketch in before.values():
            alike = unmatched[tuple(sketch["shape"])]
            match = next((each for each in alike if not self._contrast(sketch, each, floor)), None)
            if match is not None:
                alike.remove(match)
            elif _largest(sketch) != 0:
                return f"one of shape {sketch['shape']} has other values, or is missing"
        extra = [each for alike in unmatched.values() for each in alike if _largest(each) != 0]
        return f"there is a new one of shape {extra[0]['shape']}" if extra else ""

    def _contrast(self, old: Sketch, new: Sketch, floor: float = 0, may_retype: bool = False) -> str:
        if old["type"] != new["type"] and not may_retype:
            return f"{_type_of(old)} became {_type_of(new)}"
        if old["shape"] != new["shape"] or len(old["numbers"]) != len(new["numbers"]):
            return f"shape {old['shape']} became {new['shape']}"
        is_exact = "float" not in old["type"] and "complex" not in old["type"]
        tolerance = FINEST_TOLERANCE if is_exact else self._tolerance
        allowed = tolerance * max(_largest(old), floor, 0 if floor else SHARE_OF_LARGEST)
        for before, after in zip(old["numbers"], new["numbers"], strict=True):
            if repr(before) != repr(after) and not abs(before - after) <= allowed:
                return f"{before:.6g} became {after:.6g}"
        return ""

    def _said(self, old: Process, new: Process) -> Iterator[tuple[tuple[object, ...], str]]:
        """Lines may change places, as one that is deferred does."""
        for verb, before, after in [("printed", old.printed, new.printed), ("logged", old.logged, new.logged)]:
            lines, others = _by_wording(before), _by_wording(after)
            self.compared += [(verb, wording) for wording in lines]
            dropped: Counter[str] = Counter()
            for wording in {**lines, **others}:
                mine, theirs = lines.get(wording, []), others.get(wording, [])
                if verb == "logged" and not theirs:
                    dropped[mine[0]] = len(mine)
                elif len(mine) != len(theirs):
                    example = (mine or theirs)[0]
                    yield (verb, wording), f"`{example}` is {verb} {len(theirs)} times, not {len(mine)}"
                else:
                    for line, other in zip(mine, theirs, strict=True):
                        if not self._has_same_numbers(line, other):
                            yield (verb, wording), f"`{line}` is {verb} as `{other}`"
            self.notes += [f"`{line}` is no longer logged." for line in dropped]

    def _has_same_numbers(self, line: str, other: str) -> bool:
        for old, new in zip(_NUMBER.findall(line), _NUMBER.findall(other), strict=True):
            digits, _, exponent = old.lower().partition("e")
            # Rounding may move the last digit that is shown.
            last = 10.0 ** min(int(exponent or 0) - len(digits.partition(".")[2]), 0) if "." in old else 0
            allowed = 1.01 * last + self._tolerance * abs(float(old)) if last else 0
            if old != new and not abs(float(old) - float(new)) <= allowed:
                return False
        return True


def _by_wording(lines: list[str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for line in (" ".join(_HISTORY.sub("", each).split()) for each in lines):
        if re.search(r"\w", line) and not _OF_SPEED.search(line):
            groups[_NUMBER.sub("", line).replace(" ", "")].append(line)
    return groups


def _largest(sketch: Sketch) -> float:
    return max((abs(each) for each in sketch["numbers"] if math.isfinite(each)), default=0.0)


def _type_of(sketch: Sketch) -> str:
    name = sketch["type"]
    return f"a tensor of {name[6:]}" if name.startswith("torch.") else f"a Python {name}"
