"""Records logs with a real PyTorch: the interpreter that TLVIEW_TORCH_PYTHON names."""

import os
import subprocess

import pytest
from harness import PROGRAMS


@pytest.fixture(scope="session")
def torch_python():
    return os.environ.get("TLVIEW_TORCH_PYTHON") or pytest.skip("TLVIEW_TORCH_PYTHON is not set")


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
