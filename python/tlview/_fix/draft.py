"""The user's files as edited so far. A draft is a folder, and never touches the files."""

import difflib
import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path


@dataclass
class EditedFile:
    original: str  # a copy of it from before the first edit
    edited: str


@dataclass
class Draft:
    files: dict[str, EditedFile] = field(default_factory=dict)  # by real path
    # For each file, the functions that were compiled and now only call what is.
    callers: dict[str, list[str]] = field(default_factory=dict)
    # The variables and attributes that hold a tensor where they held a number.
    tensors: list[str] = field(default_factory=list)

    @staticmethod
    def load(folder: Path) -> "Draft":
        """A folder that does not exist is the draft with no edits."""
        if not folder.exists():
            return Draft()
        stored = json.loads((folder / "draft.json").read_bytes())
        files = {path: EditedFile(**each) for path, each in stored["files"].items()}
        return Draft(files, stored["callers"], stored["tensors"])

    def read(self, path: str) -> bytes:
        return Path(self.files[path].edited if path in self.files else path).read_bytes()

    def save(self, folder: Path, contents: dict[str, bytes]) -> None:
        """Writes itself to a new folder, with these files changed."""
        folder.mkdir(parents=True)
        for number, (path, content) in enumerate(contents.items()):
            if path not in self.files:
                original = folder / f"{number}.original"
                original.write_bytes(self.read(path))
                self.files[path] = EditedFile(str(original), "")
            self.files[path].edited = str(folder / f"{number}.edited")
            Path(self.files[path].edited).write_bytes(content)
        (folder / "draft.json").write_text(json.dumps(asdict(self)))

    def original_line(self, path: str, number: int) -> int | None:
        """Which line of the user's file this is, however edits have moved it."""
        if path not in self.files:
            return number
        file = self.files[path]
        old, new = ([e.strip() for e in _lines_of(each)] for each in (file.original, file.edited))
        matches = difflib.SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
        for was, now, size in matches:
            if now < number <= now + size:
                return was + number - now
        closest = difflib.get_close_matches("".join(new[number - 1 : number]), old, n=1)
        return old.index(closest[0]) + 1 if closest else None

    def patch(self) -> str:
        """A unified diff, for `patch -p1` or `git apply` in the current directory."""
        lines: list[str] = []
        for path, file in sorted(self.files.items()):
            name = Path(os.path.relpath(path)).as_posix()
            end = "\t" if " " in name else ""
            lines += difflib.unified_diff(
                _lines_of(file.original), _lines_of(file.edited), f"a/{name}{end}", f"b/{name}{end}"
            )
        return "".join(
            line if line.endswith("\n") else line + "\n\\ No newline at end of file\n"
            for line in lines
        )


def _lines_of(path: str) -> list[str]:
    with open(path, encoding="utf-8", errors="replace", newline="\n") as file:
        return file.readlines()
