"""Python runs this at start-up, because `tlview record` and `fix` put its folder on PYTHONPATH."""

import importlib.machinery
import importlib.util
import os
import sys


def run_hidden_sitecustomize() -> None:
    here = os.path.dirname(__file__)
    elsewhere = [folder for folder in sys.path if os.path.abspath(folder) != here]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", elsewhere)
    if spec and spec.loader:
        sys.modules["sitecustomize"] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)


# The command may run other, older interpreters on its way.
if sys.version_info >= (3, 10):  # noqa: UP036
    from tlview._startup.torch_watcher import TorchWatcher

    sys.meta_path.insert(0, TorchWatcher())
run_hidden_sitecustomize()
