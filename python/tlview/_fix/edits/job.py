"""One remedy to apply at one place, and the files that it may change."""

import ast
import os
from dataclasses import dataclass, field
from functools import cached_property

from tlview._fix.draft import Draft
from tlview._fix.edits.names import writes
from tlview._fix.edits.source import Source, UnfitError, first_line, last_line
from tlview._fix.recording import Compiled, Line, Recording, is_installed


@dataclass
class Job:
    code: str  # the remedy's
    place: Line | None  # the finding's, in the draft's text
    quoted: str  # what the log says is there
    draft: Draft
    recording: Recording  # of that draft's run
    notes: list[str] = field(default_factory=list)  # on what the edit changes besides
    sources: dict[str, Source] = field(default_factory=dict)

    def open(self, path: str) -> Source:
        if path not in self.sources:
            if is_installed(path) or not os.path.isfile(path):
                raise UnfitError("the file is not one of the program's own")
            self.sources[path] = Source(path, self.draft.read(path))
        return self.sources[path]

    @property
    def line(self) -> int:
        return self.place.line if self.place else 0

    @cached_property
    def source(self) -> Source:
        if self.place is None:
            raise UnfitError("the finding has no line")
        source = self.open(self.place.file)
        if self.quoted.strip() not in source.line(self.place.line):
            raise UnfitError("the file no longer has that line")
        return source

    @cached_property
    def statement(self) -> ast.stmt:
        return self.source.statement_at(self.line)

    def compiled_as(self, source: Source, function: ast.FunctionDef) -> list[Compiled]:
        return [
            each
            for each in self.recording.compiled
            if each.definition
            and each.definition.file == source.path
            and source.moved(each.definition.line) == first_line(function)
        ]

    def compiled_around(self) -> list[Compiled]:
        """What was compiled that the finding's line is in or calls; failing that, all of it."""
        found = [each for each in self.recording.compiled if self.place in each.called_at]
        if self.place is not None and not found:
            for function in self.source.on_line(self.line, ast.FunctionDef):
                found = self.compiled_as(self.source, function) or found
        return found or self.recording.compiled


def after_imports(source: Source, needs_torch: bool = True) -> int:
    """The line after the imports that give the file `torch`, which this adds if none does."""
    body = source.tree.body
    imports = [at for at, each in enumerate(body) if isinstance(each, (ast.Import, ast.ImportFrom))]
    of_torch = [at for at in imports if "torch" in writes([body[at]])]
    near = of_torch or [at for at in imports if "torch" in ast.unparse(body[at])] or imports
    if not near:
        raise UnfitError("the file imports nothing")
    at = near[0]
    while at + 1 < len(body) and (at + 1 in imports or body[at + 1].lineno == last_line(body[at])):
        at += 1
    line = last_line(body[at]) + 1
    if needs_torch and not of_torch:
        source.insert_at(line, "import torch")
    return line


def require_torch(source: Source) -> None:
    after_imports(source)
