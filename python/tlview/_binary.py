"""Finds and runs the tlview program, which does all the reading."""

import functools
import importlib.metadata
import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

NAME = "tlview.exe" if os.name == "nt" else "tlview"


class Error(Exception):
    """The log cannot be read, or cannot answer the question. The message says why."""


def installed_places() -> Iterator[Path]:
    packages = Path(__file__).parents[1]
    yield packages / "bin" / NAME  # where `pip install --target` puts it, whatever it records
    for wheel in importlib.metadata.distributions(name="tlview"):
        yield from (Path(file.locate()) for file in wheel.files or [] if file.name == NAME)


@functools.cache
def installed_binary() -> str | None:
    return next(filter(None, (shutil.which(str(path)) for path in installed_places())), None)


def run(words: Sequence[str]) -> tuple[bytes, str]:
    """What the command wrote, and what it complained of."""
    binary = os.environ.get("TLVIEW_BINARY") or installed_binary() or NAME
    try:
        ended = subprocess.run([binary, *words], stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        raise Error(
            f"Cannot run {binary}: {error.strerror}. Install tlview's wheel, or name the program "
            "in TLVIEW_BINARY."
        ) from error
    lines = ended.stderr.decode(errors="replace").splitlines()
    complaint = "\n".join(line.removeprefix("tlview: ") for line in lines)
    if ended.returncode != 0:
        raise Error(complaint or f"{binary} ended with status {ended.returncode}.")
    return ended.stdout, complaint
