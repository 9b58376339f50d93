"""Keeps the probe out of PyTorch's stacks, and finds the program in them."""

import importlib
import os
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from tlview._fix.recording import is_installed
from tlview._fix.sketches import torch

Function = Callable[..., Any]
Place = tuple[str, int] | None

_UNSEEN = "tlview_probe"

eval_frame: Any = importlib.import_module("torch._dynamo.eval_frame")


def unseen(function: Function) -> Function:
    """Makes a function one of PyTorch's own, which is not compiled, nor shown in an error."""
    function.__code__ = function.__code__.replace(co_filename=eval_frame.__file__, co_name=_UNSEEN)
    return function


def hide_from_logs() -> None:
    """A logged stack would otherwise seem to enter compiled code where it enters the probe."""
    structured = torch._logging.structured
    describe = structured.from_traceback
    structured.from_traceback = lambda stack: describe([f for f in stack if f.name != _UNSEEN])


def users_place(file: str, line: int) -> Place:
    return None if is_installed(file) else (os.path.abspath(file), line)


def calling_frame() -> FrameType:
    """The innermost that is not PyTorch's, the probe's, or of a wrapper of `torch.compile`."""
    ours = (os.path.dirname(torch.__file__) + os.sep, os.path.dirname(__file__) + os.sep)
    wrappers, function = set(), torch.compile  # Lightning has one
    while function is not None:
        wrappers.add(getattr(function, "__code__", None))
        function = getattr(function, "__wrapped__", None)
    frame = sys._getframe()
    while frame.f_back and (frame.f_code.co_filename.startswith(ours) or frame.f_code in wrappers):
        frame = frame.f_back
    return frame
