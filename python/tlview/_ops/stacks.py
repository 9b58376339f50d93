"""Turns captured tracebacks into frames. Capturing is cheap; this is done in batches."""

import functools
import os
from typing import Any, NamedTuple

from torch._C._profiler import gather_traceback, symbolize_tracebacks

# As PyTorch gives them: `filename`, `line` and `name`, innermost first.
RawStack = list[dict[str, Any]]

_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep


class Frame(NamedTuple):
    file: str
    line: int
    function: str
    cpp: bool


@functools.cache
def why_cpp_frames_are_missing() -> str | None:
    # PyTorch reads this once. Its default runs addr2line, which takes seconds.
    is_set = "TORCH_SYMBOLIZE_MODE" in os.environ
    os.environ.setdefault("TORCH_SYMBOLIZE_MODE", "fast")
    try:
        (stack,) = symbolize_tracebacks([gather_traceback(False, False, True)])
    except RuntimeError as error:
        return f"PyTorch cannot unwind C++ stacks here: {error}".splitlines()[0]
    finally:
        if not is_set:
            del os.environ["TORCH_SYMBOLIZE_MODE"]
    if not any(map(_is_interpreter, stack)):
        return "PyTorch finds no names for the C++ frames of this Python"
    return None


def python_frames(stack: RawStack) -> list[Frame]:
    """Outermost first, as the stack would be with no recorder."""
    frames: list[Frame] = []
    for raw in reversed(stack):
        if not raw["filename"].startswith(_PACKAGE):
            frames.append(Frame(raw["filename"], raw["line"], raw["name"], cpp=False))
        elif frames and frames[-1].function == "handle_torch_function":
            del frames[-2:]  # the function that was diverted to us, which we then call again
    return frames


def cpp_frames(stack: RawStack) -> list[Frame]:
    """Outermost first, from the interpreter frame that made the call to that of the hook."""
    run: list[Frame] = []
    is_above_hook = False
    for raw in stack:
        if _is_interpreter(raw):
            if run:
                break
            is_above_hook = True
        elif is_above_hook:
            file = os.path.normpath(raw["filename"])
            run.append(Frame(file, raw["line"] if _is_source(file) else 0, raw["name"], cpp=True))
    return run[::-1]


def _is_interpreter(raw: dict[str, Any]) -> bool:
    return "PyEval_EvalFrame" in raw["name"] or "_TAIL_CALL_" in raw["name"]


def _is_source(file: str) -> bool:
    """Without debug information the file is a library, and the line an offset into it."""
    return file.endswith((".c", ".cc", ".cpp", ".cu", ".cuh", ".cxx", ".h", ".hpp", ".inc", ".tcc"))
