"""Runs programs as `tlview fix` does, and prints how each ended.

Importing PyTorch takes far longer than any of them, so it is done once and each runs in a fork.
A line of standard input names a run's folder, whose settings name the program and the draft.
The folder gets the log in trace/, the probe's notes, and the program's results in values.json.
"""

import contextlib
import functools
import importlib
import json
import os
import runpy
import sys
import traceback
from pathlib import Path
from types import SimpleNamespace

import torch
import torch._dynamo.backends.debugging
import torch._inductor.compile_fx
from tlview._fix.journal import Journal
from tlview._fix.probe import Probe
from torch.utils._pytree import tree_leaves

SLOW_IMPORTS = {
    "import lightning": ["lightning"],
    "import transformers": ["transformers.trainer", "transformers.models.llama.modeling_llama"],
    "torch.onnx.export": ["onnxscript.function_libs.torch_lib.ops"],
}


def values_of(variables):
    """The program's `result`, and the gradient of everything that has one."""
    leaves = [each for each in variables.values() if isinstance(each, torch.Tensor)]
    modules = [each for each in variables.values() if isinstance(each, torch.nn.Module)]
    leaves += [parameter for module in modules for parameter in module.parameters()]
    gradients = [each.grad for each in dict.fromkeys(leaves) if each.is_leaf]
    return [
        number
        for value in tree_leaves([variables["result"], gradients])
        if value is not None
        for number in torch.as_tensor(value).detach().double().flatten().tolist()
    ]


def run(folder, program):
    os.chdir(folder)
    with open("output.txt", "w") as output, open("errors.txt", "w") as errors:
        os.dup2(output.fileno(), 1)
        os.dup2(errors.fileno(), 2)
    torch._logging._internal.LOG_TRACE_HANDLER.root_dir = "trace"
    # Inductor would only add time, unless a program asks for it.
    torch.compile = functools.wraps(torch.compile)(
        functools.partial(torch.compile, backend="aot_eager")
    )
    journal = Journal(folder)
    journal.on_torch()
    probe = Probe(journal)
    probe.install()
    variables = runpy.run_path(str(program), run_name="__main__")
    sys.modules["__main__"] = SimpleNamespace(**variables)
    probe.ledger.close()
    sys.stdout.flush()
    Path("values.json").write_text(json.dumps(values_of(variables)))


def main():
    for line in sys.stdin:
        folder = Path(line.strip())
        program = Path(json.loads((folder / "settings.json").read_text())["program"])
        for sign, modules in SLOW_IMPORTS.items():
            for module in modules if sign in program.read_text() else []:
                with contextlib.suppress(ImportError):  # the program will meet it itself
                    importlib.import_module(module)
        if os.fork() == 0:
            try:
                run(folder, program)
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)
        print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)


if __name__ == "__main__":
    main()
