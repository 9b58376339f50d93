"""Records logs with a real PyTorch: the interpreter that TLVIEW_TORCH_PYTHON names.

TLVIEW_ONNX_PYTHON names another, with an older PyTorch and the packages of ONNX.
"""

import contextlib
import functools
import json
import os
import re
import subprocess

import pytest
from harness import PROGRAMS, ROOT, answer


def interpreter(name):
    variable = f"TLVIEW_{name.upper()}_PYTHON"
    return os.environ.get(variable) or pytest.skip(f"{variable} is not set")


@pytest.fixture(scope="session")
def torch_python():
    return interpreter("torch")


@pytest.fixture(scope="session")
def record(torch_python, tmp_path_factory):
    def record_program(program, *arguments, torch_logs=""):
        folder = tmp_path_factory.mktemp("run")
        environment = os.environ | {
            "TORCH_TRACE": str(folder / "trace"),
            "TORCHINDUCTOR_CACHE_DIR": str(folder / "cache"),
            "OMP_NUM_THREADS": "1",
        }
        if torch_logs:  # PyTorch 2.14 cannot start if it is set and empty
            environment["TORCH_LOGS"] = torch_logs
        result = subprocess.run(
            [torch_python, PROGRAMS / program, *arguments],
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        assert result.returncode == 0, result.stderr[-3000:]
        (folder / "console.txt").write_text(result.stderr)
        return folder / "trace"

    return record_program


@pytest.fixture(scope="session")
def run_program(tmp_path_factory):
    """Runs a program's source in a fork of an interpreter that has imported PyTorch."""

    @functools.cache
    def runner_of(python):
        folder = tmp_path_factory.mktemp("examples")
        environment = os.environ | {
            "TORCH_TRACE": str(folder / "unused"),
            "TORCHINDUCTOR_CACHE_DIR": str(folder / "cache"),
            "OMP_NUM_THREADS": "1",
            "GLOO_SOCKET_IFNAME": "lo",
            "HF_HUB_OFFLINE": "1",
            "PYTHONPATH": str(ROOT / "python"),
        }
        command = [interpreter(python), PROGRAMS / "run_examples.py"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return runners.enter_context(subprocess.Popen(command, env=environment, text=True, **pipes))

    def run_source(source, place, python="torch", trial_of=None):
        """Gives the findings, None if there is no log; and the values, None if it raised.

        For a trial, `source` is a draft's folder, and `trial_of` is the place of the first run.
        """
        runner = runner_of(python)
        place.mkdir()
        program = (trial_of or place) / "example.py"
        if not trial_of:
            program.write_text(source)
        draft = source if trial_of else place / "unedited"
        settings = {"program": program, "draft": draft, "first_run": trial_of}
        settings |= {"calls": None, "is_eager": False, "draws_as_eager": False}
        (place / "settings.json").write_text(json.dumps(settings, default=str))
        print(place, file=runner.stdin, flush=True)
        has_raised = int(runner.stdout.readline()) != 0
        errors = (place / "errors.txt").read_text()
        print(errors[-1500:])  # shown when the test fails
        # What is raised or warned of outside a compile is only there.
        logs = [place / "trace"] if (place / "trace").exists() else []
        if has_raised or re.search(r"Warning: |^W\d{4} ", errors, re.MULTILINE):
            logs.append(place / "errors.txt")
        return (
            answer("summary", *logs)["findings"] if logs else None,
            None if has_raised else json.loads((place / "values.json").read_text()),
        )

    with contextlib.ExitStack() as runners:
        yield run_source
