"""Writes what TORCH_TRACE would, while a block runs, in a process that is already going."""

import hashlib
import importlib
import json
import logging
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any


def _write(handler: logging.Handler, record: dict[str, object], payload: str | None = None) -> None:
    """To this handler alone, since a TORCH_TRACE log has it already."""
    if payload is not None:
        record["has_payload"] = hashlib.md5(payload.encode(), usedforsecurity=False).hexdigest()
    entry = logging.LogRecord("torch.__trace", logging.DEBUG, "torch/__init__.py", 1, "", (), None)
    vars(entry).update(metadata=record, payload=payload)
    handler.handle(entry)


def remove_if_own(path: Path, owner: int) -> None:
    """A forked process leaves it to its parent."""
    if os.getpid() == owner:
        path.unlink(missing_ok=True)


@contextmanager
def tracing_to(path: Path, reset: bool) -> Iterator[None]:
    torch: Any = importlib.import_module("torch")
    logs: Any = importlib.import_module("torch._logging._internal")
    if not hasattr(logs, "trace_log"):
        raise RuntimeError(
            f"Recording takes PyTorch 2.3 or later, and this is {torch.__version__}."
        )
    if reset:
        torch.compiler.reset()
    pid = os.getpid()
    with closing(logging.FileHandler(path, encoding="utf-8")) as handler:
        handler.setFormatter(logs.TorchLogsFormatter(trace=True))
        handler.addFilter(lambda entry: entry.process == pid)  # a forked worker inherits it
        version = json.dumps({"pytorch_version": str(torch.__version__)})
        _write(handler, {"artifact": {"name": "torch_version", "encoding": "json"}}, version)
        # PyTorch writes each file name once in a process, and from then on its number.
        for name in (
            importlib.import_module("torch._logging.structured").INTERN_TABLE.copy().items()
        ):
            _write(handler, {"str": name})
        # First, because PyTorch's own removes itself while it is called, and the next is skipped.
        logs.trace_log.handlers.insert(0, handler)
        try:
            yield
        finally:
            logs.trace_log.removeHandler(handler)
