"""Answers the command line's requests, in the program's own Python. Each is JSON, in a file."""

import hashlib
import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tlview._fix import edits
from tlview._fix.comparison import compare
from tlview._fix.draft import Draft
from tlview._fix.edits.job import Job
from tlview._fix.edits.source import UnfitError
from tlview._fix.recording import Line, Recording

Message = dict[str, Any]


def measure(run: str) -> Message:
    recording = Recording.read(Path(run))
    return {"work": recording.work, "step_seconds": recording.step_seconds}


def edit(run: str, draft: str, into: str, remedy: Message, place: Message | None) -> Message:
    line = Line(os.path.realpath(place["file"]), place["line"]) if place and place["line"] else None
    quoted = (place and place["code"]) or ""
    base = Draft.load(Path(draft))
    job = Job(remedy["code"] or "", line, quoted, base, Recording.read(Path(run)))
    original = line and base.original_line(line.file, line.line)
    try:
        edits.apply(remedy["placement"], job, Path(into))
    except UnfitError as unfit:
        return {"unfit": str(unfit)}
    fingerprint = hashlib.sha256(job.draft.patch().encode()).hexdigest()
    written = [line for source in job.sources.values() for line in source.new_lines()]
    made = {"draft": into, "fingerprint": fingerprint, "notes": job.notes}
    return made | {"written": written, "line": original}


def compare_runs(reference: str, run: str, repeat: str, draft: str, is_partial: bool) -> Message:
    first, second, *again = [
        Recording.read(Path(each)) for each in (reference, run, repeat) if each
    ]
    tensors = Draft.load(Path(draft)).tensors
    return asdict(compare(first, second, again[0] if again else None, tensors, is_partial))


def patch(draft: str) -> Message:
    loaded = Draft.load(Path(draft))
    files = [{"path": path, **asdict(each)} for path, each in loaded.files.items()]
    return {"text": loaded.patch(), "files": files}


def answer(path: str) -> None:
    request = json.loads(Path(path).read_bytes())
    answers: dict[str, Any] = {
        "measure": measure,
        "edit": edit,
        "compare": compare_runs,
        "patch": patch,
    }
    print(json.dumps(answers[request.pop("query")](**request)))
