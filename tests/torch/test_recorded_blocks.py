"""tlview.record, in a process that is already going."""

import os
import subprocess

import pytest
from harness import BINARY, PROGRAMS, ROOT, answer


@pytest.mark.parametrize("trace", [None, pytest.param("own", marks=pytest.mark.exhaustive)])
def test_blocks_are_recorded(torch_python, tmp_path, trace):
    environment = os.environ | {"PYTHONPATH": str(ROOT / "python"), "TLVIEW_BINARY": str(BINARY)}
    ended = subprocess.run(
        [torch_python, PROGRAMS / "recorded_blocks.py"],
        env=environment | ({"TORCH_TRACE": trace} if trace else {}),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert ended.stdout == "done\n", ended.stderr[-3000:]
    if trace:
        assert answer("summary", tmp_path / trace, "--strict")["counts"]["failures"] == 1
