"""Reads PyTorch's debug logs, and records a block's compiles or the lines that call each op."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

# `tlview record --ops` imports this package into every process, so the rest waits until it is used.
if TYPE_CHECKING:
    from tlview.log import Log

__all__ = ["load", "record", "record_ops"]


def load(*paths: str | os.PathLike[str], rank: int | None = None) -> "Log":
    """Opens files, directories or archives as one log, narrowed to `rank` if that is given.

    Raises tlview.log.Error if nothing in them can be read.
    """
    from tlview.log import Log

    log = Log(paths, rank)
    log.problems()
    return log


@contextmanager
def record(
    directory: str | os.PathLike[str] | None = None, *, reset: bool = True
) -> "Iterator[Log]":
    """Records what the block compiles, and gives its log, which is there even if the block raises.

    It first calls `torch.compiler.reset()`, since what is already compiled would leave no trace.
    With `reset=False`, the log has only what is compiled anew.

    The log is a new file in `directory`. By default it is a temporary one, and goes with the Log.
    """
    import tempfile
    import weakref

    from tlview._recording import remove_if_own, tracing_to  # imports torch
    from tlview.log import Log

    if directory is not None:
        os.makedirs(directory, exist_ok=True)
    descriptor, name = tempfile.mkstemp(".log", "dedicated_log_torch_trace_", directory)
    os.close(descriptor)
    log = Log([name])
    if directory is None:
        weakref.finalize(log, remove_if_own, log.paths[0], os.getpid())
    with tracing_to(log.paths[0], reset):
        yield log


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
