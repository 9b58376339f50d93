"""What `torch.compile` does during a recording."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import torch

from tlview._ops.dispatch import OpMode
from tlview._ops.older_tensors import OlderTensorMode


class OldCompilerError(RuntimeError):
    pass


@contextmanager
def compiler_off() -> Iterator[None]:
    """Compiled code calls few ops to record."""
    with ExitStack() as undo:
        if "torch._dynamo" in sys.modules and hasattr(torch.compiler, "set_stance"):
            undo.enter_context(torch.compiler.set_stance("force_eager"))
        if "TORCHDYNAMO_DISABLE" not in os.environ:
            os.environ["TORCHDYNAMO_DISABLE"] = "1"
            undo.callback(os.environ.pop, "TORCHDYNAMO_DISABLE", None)
        yield


def hide_hooks_from_compiler() -> None:
    """Dynamo would leave a frame under a dispatch mode uncompiled, and try to compile the hooks."""
    if not hasattr(OpMode, "ignore_compile_internals"):
        raise OldCompilerError(
            f"PyTorch {torch.__version__} cannot compile while ops are recorded. "
            "Leave out --compiles, and record the compiles in a run of their own."
        )
    from torch._dynamo.types import FrameAction, FrameExecStrategy

    with_its_callees = FrameExecStrategy(FrameAction.SKIP, FrameAction.SKIP)
    for hook in (OpMode.__torch_dispatch__, OlderTensorMode.__torch_function__):
        torch._C._dynamo.eval_frame.set_code_exec_strategy(hook.__code__, with_its_callees)
    OpMode.ignore_compile_internals = classmethod(lambda _: True)
