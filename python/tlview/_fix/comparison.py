"""Tells whether two runs computed and printed the same."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tlview._fix.messages import by_wording, contrast_lines, is_in_same_order, is_of_speed
from tlview._fix.recording import FINAL_STATE, GRADIENTS, Process, Recording, Sketch
from tlview._fix.tolerance import contrast, contrast_gradients, tolerance_for

Values = dict[str, Sketch]

_ZERO_GRADIENT = (
    "Some weights now get a gradient of zero, not None, so momentum and decay move them."
)


@dataclass
class Comparison:
    outcome: Literal["same", "different", "not_comparable"]
    reason: str = ""
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Subject:
    """Something that is compared, under the same name in every pair of runs."""

    process: int
    stream: str
    turn: int | None = None
    path: str = ""


def compare(
    reference: Recording,
    trial: Recording,
    repeat: Recording | None = None,
    tensors: Sequence[str] = (),
    is_partial: bool = False,
) -> Comparison:
    """`repeat` is the reference run once more, and what differs there is left out. `tensors` are
    names whose numbers may have become tensors. `is_partial`: one of the two ended early."""
    if len(reference.processes) != len(trial.processes) and not is_partial:
        return Comparison("different", "Another number of processes did the work")
    pair = _Pair(reference, trial, tensors, is_partial)
    compared = dict(pair.contrasts())
    repeated = _Pair(reference, repeat, (), is_partial).contrasts() if repeat else []
    unsteady = {subject: words for subject, words in repeated if words}
    # Where a call's results are random, those that happen to agree prove nothing.
    for subject, words in unsteady.items():
        if subject.turn == 0 and subject.stream != FINAL_STATE:
            return Comparison("not_comparable", f"Between two runs with no edit, {words}")
    steady = [words for subject, words in compared.items() if subject not in unsteady]
    if words := next(filter(None, steady), ""):
        return Comparison("different", words[0].upper() + words[1:])
    if not steady:
        return Comparison("not_comparable", "The program gave no result that both runs have")
    notes = [*dict.fromkeys(pair.notes)]
    if words := next(iter(unsteady.values()), ""):
        notes.append(f"Some values could not be compared: between two runs with no edit, {words}.")
    return Comparison("same", notes=notes)


class _Pair:
    def __init__(
        self, first: Recording, second: Recording, tensors: Sequence[str], is_partial: bool
    ) -> None:
        self._processes = [*zip(first.processes, second.processes, strict=False)]
        self._tensors = tensors
        self._is_partial = is_partial
        self._tolerance = tolerance_for(
            sketch
            for process in first.processes
            for turns in process.streams.values()
            for sketch in turns[0].values()
        )
        self.notes: list[str] = []  # on changes that are allowed

    def contrasts(self) -> Iterator[tuple[_Subject, str]]:
        """All that is compared, each with how it differs if it does."""
        for index, (old, new) in enumerate(self._processes):
            where = f" on rank {old.rank}" if len(self._processes) > 2 and index > 0 else ""
            said = [] if self._is_partial else self._said(index, old, new)
            for subject, words in [*self._computed(index, old, new), *said]:
                yield subject, words and words + where

    def _computed(self, index: int, old: Process, new: Process) -> Iterator[tuple[_Subject, str]]:
        for stream, turns in old.streams.items():
            others = new.streams.get(stream, [])
            if stream == FINAL_STATE and self._is_partial:
                continue
            if len(turns) != len(others) and not self._is_partial:
                words = f"{stream} came {len(others)} times, not {len(turns)}"
                yield _Subject(index, stream), words
            verb = "differ" if stream == GRADIENTS else "differs"
            for turn, (before, after) in enumerate(zip(turns, others, strict=False)):
                when = "" if stream == FINAL_STATE else f" in call {turn + 1}"
                for path, how in self._values(stream, before, after):
                    words = f"{stream} {verb}{when}{path and f' at `{path}`'} ({how})"
                    yield _Subject(index, stream, turn, path), how and words

    def _values(self, stream: str, before: Values, after: Values) -> Iterator[tuple[str, str]]:
        if stream == GRADIENTS:
            if len(after) > len(before):
                self.notes.append(_ZERO_GRADIENT)
            yield "", contrast_gradients([*before.values()], [*after.values()], self._tolerance)
            return
        for path, old in before.items():
            if stream == FINAL_STATE and is_of_speed(path) and not old["shape"]:
                continue
            if path in after:
                new = after[path].copy()
                if re.split(r"[.\[\]']+", path.rstrip("']"))[-1] in self._tensors:
                    new["type"] = old["type"]
                yield path, contrast(old, new, self._tolerance)
            # An edit may move a variable of the script into a function.
            elif stream != FINAL_STATE or not path.isidentifier():
                yield path, "it is missing, or of another type"

    def _said(self, index: int, old: Process, new: Process) -> Iterator[tuple[_Subject, str]]:
        for verb in ("printed", "logged"):
            before, after = by_wording(getattr(old, verb)), by_wording(getattr(new, verb))
            if verb == "printed" and index > 0 and not is_in_same_order(old.printed, new.printed):
                self.notes.append("Some lines are printed in another order.")
            for wording in before | after:
                lines, others = before.get(wording, []), after.get(wording, [])
                if verb == "logged" and not others:
                    self.notes.append(f"`{lines[0]}` is no longer logged.")
                else:
                    words = contrast_lines(lines, others, verb, self._tolerance)
                    yield _Subject(index, verb, path=wording), words
