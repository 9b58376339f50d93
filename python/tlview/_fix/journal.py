"""Starts a process of a run: its draft, its seeds, and the files for what it prints and logs."""

import json
import logging
import os
import random
import sys
import time
from pathlib import Path
from typing import Any

from tlview._fix.draft import Draft
from tlview._fix.overlay import lay_over

MOST_MESSAGES = 10_000


class Journal:
    """`folder` is the run's. Each process has files of its own there, so that none interleave."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.settings: dict[str, Any] = json.loads((folder / "settings.json").read_bytes())
        self._open()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._open)
        lay_over(Draft.load(Path(self.settings["draft"])))
        random.seed(0)
        self._keep_messages()

    def write(self, event: str, **fields: object) -> None:
        with open(self._stem.with_suffix(".events"), "a") as file:
            file.write(json.dumps({"event": event, **fields}) + "\n")

    def on_torch(self) -> None:
        (self.folder / "interpreter").write_bytes(os.fsencode(sys.executable))
        sys.modules["torch"].manual_seed(0)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(0)

    def _open(self) -> None:
        self._stem = self.folder / f"{time.time_ns()}_{os.getpid()}"
        self._messages = 0
        # Output that the program sends elsewhere, as into a pipe, must still get there.
        shared = [self.folder / "output.txt", *self.folder.glob("*.printed")]
        is_ours = any(os.path.samestat(os.fstat(1), each.stat()) for each in shared)
        with open(self._stem.with_suffix(".printed"), "ab") as printed:
            if is_ours:
                os.dup2(printed.fileno(), 1)

    def _keep_messages(self) -> None:
        call_handlers = logging.Logger.callHandlers

        def call_and_keep(logger: logging.Logger, record: logging.LogRecord) -> None:
            call_handlers(logger, record)
            if record.name.partition(".")[0] != "torch" and self._messages < MOST_MESSAGES:
                self._messages += 1
                self.write("logged", text=getattr(record, "message", str(record.msg)))

        logging.Logger.callHandlers = call_and_keep  # type: ignore[assignment]
