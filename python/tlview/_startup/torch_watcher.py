"""Waits for PyTorch to be imported, then sets up what `tlview record` or `fix` asked for."""

import atexit
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from tlview._startup.export_detail import keep_detail_to_exports

if TYPE_CHECKING:
    from tlview._fix.journal import Journal

# Not left to `atexit` to keep alive: multiprocessing empties that in a forked worker.
_until_exit = ExitStack()


class TorchWatcher:
    """A finder for `sys.meta_path`. It stays there, as a search is not always an import."""

    def __init__(self) -> None:
        # Read now, before the program can change its environment.
        self._ops = os.environ.get("TLVIEW_OPS", "all").split(",")
        self._compiles = os.environ.get("TLVIEW_OPS_COMPILES") == "1"
        self._folder = os.environ.get("TLVIEW_OPS_DIRECTORY")
        self._limits_detail = os.environ.get("TLVIEW_EXPORT_DETAIL") == "1"
        self._profile_folder = os.environ.get("TLVIEW_PROFILE")
        self._eager_folder = os.environ.get("TLVIEW_PROFILE_EAGER")
        self._journal = _open_journal(os.environ.get("TLVIEW_FIX_RUN"))

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        wants_compiler = self._profile_folder or self._journal
        if name != "torch" and not (name == "torch._dynamo" and wants_compiler):
            return None
        others = (f for f in sys.meta_path if f is not self and hasattr(f, "find_spec"))
        spec = next(filter(None, (other.find_spec(name, path, target) for other in others)), None)
        if spec is None or spec.loader is None or spec.origin is None:
            return spec
        execute = spec.loader.exec_module

        def execute_then_record(module: ModuleType) -> None:
            execute(module)
            if module.__name__ == "torch._dynamo" and self._profile_folder:
                _profile_process(Path(self._profile_folder), self._eager_folder)
            if module.__name__ == "torch._dynamo" and self._journal:
                _probe_process(self._journal)
            if module.__name__ != "torch":  # a loader can serve many modules
                return
            if self._journal:
                self._journal.on_torch()
            if self._limits_detail:
                keep_detail_to_exports()
            if self._folder:
                _record_process(Path(self._folder), self._ops, self._compiles)

        spec.loader.exec_module = execute_then_record  # type: ignore[method-assign]
        return spec


def _open_journal(folder: str | None) -> "Journal | None":
    if not folder:
        return None
    from tlview._fix.journal import Journal

    return Journal(Path(folder))


def _probe_process(journal: "Journal") -> None:
    from tlview._fix.probe import Probe

    Probe(journal).install()


def _profile_process(folder: Path, eager_folder: str | None) -> None:
    from tlview._startup.step_profiler import StepProfiler

    StepProfiler(folder, Path(eager_folder) if eager_folder else None).install()


def _record_process(folder: Path, ops: list[str], compiles: bool) -> None:
    from tlview._ops.compiling import OldCompilerError
    from tlview._ops.selection import UnknownOpError
    from tlview._ops.session import recording

    # Process ids repeat across containers, and within a long run.
    def path_for(pid: int) -> Path:
        return folder / f"ops_{pid}_{os.urandom(3).hex()}.jsonl"

    try:
        _until_exit.enter_context(recording(path_for, ops, whole_process=True, compiles=compiles))
    except (UnknownOpError, OldCompilerError) as error:
        print(f"tlview: {error}", file=sys.stderr)
        raise SystemExit(2) from None
    atexit.register(_until_exit.close)
