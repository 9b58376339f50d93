"""Reads PyTorch's debug logs, and records which lines of Python and C++ call each op."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

# `tlview record --ops` imports this package into every process, so the rest waits until it is used.
if TYPE_CHECKING:
    from tlview.log import Log

__all__ = ["load", "record_ops"]


def load(*paths: str | os.PathLike[str], rank: int | None = None) -> "Log":
    """Opens files, directories or archives as one log, narrowed to `rank` if that is given.

    Raises tlview.log.Error if nothing in them can be read.
    """
    from tlview.log import Log

    log = Log(paths, rank)
    log.summary()
    return log


@contextmanager
def record_ops(path: str | os.PathLike[str], ops: Iterable[str] | None = None) -> Iterator[None]:
    """Writes the ops that the block calls to `path`, for `tlview ops` or the page to read.

    `ops` names those to record, such as `["size", "aten.add.Tensor"]`; the default is all.
    A forked process writes beside `path`, with its process id in the name.

    Raises ValueError if a name is no op.
    """
    from tlview._ops.session import recording  # imports torch

    first = Path(path).absolute()
    first_pid = os.getpid()

    def path_for(pid: int) -> Path:
        return first if pid == first_pid else first.with_stem(f"{first.stem}.{pid}")

    with recording(path_for, ops, whole_process=False):
        yield
