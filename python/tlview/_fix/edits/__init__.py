"""Applies a remedy's code to the program, in the way that its placement names."""

from collections.abc import Callable
from pathlib import Path

from tlview._fix.edits import (
    boundary,
    branches,
    compile_calls,
    deferral,
    extraction,
    loops,
    models,
    statements,
    values,
)
from tlview._fix.edits.job import Job
from tlview._fix.edits.source import UnfitError

EDITS: dict[str, Callable[[Job], None]] = {
    "line": statements.replace_line,
    "start": statements.add_at_start,
    "deleted": statements.delete,
    "check": statements.assert_in_graph,
    "branch": branches.select,
    "deferred": deferral.defer,
    "own_function": extraction.leave_uncompiled,
    "function": extraction.mark_function,
    "outside": boundary.move_outside,
    "loop_body": loops.compile_body,
    "option": compile_calls.set_option,
    "model": models.change_model,
    "wrapped": models.compile_inside_wrapper,
    "value": values.convert,
}


def apply(placement: str, job: Job, folder: Path) -> None:
    """Saves the edited draft in `folder`, or raises UnfitError."""
    try:
        EDITS[placement](job)
        contents = {path: source.content() for path, source in job.sources.items()}
    except (SyntaxError, UnicodeError) as error:
        raise UnfitError(f"the result would not be valid Python: {error}") from error
    changed = {path: each for path, each in contents.items() if each != job.draft.read(path)}
    if not changed:
        raise UnfitError("the program has that already")
    job.draft.save(folder, changed)
