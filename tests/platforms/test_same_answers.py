"""A binary for another system answers as this machine's does. `./dev platforms` runs it."""

import subprocess

import pytest
from harness import BINARY, FIXTURES, ROOT

NATIVE = ROOT / "build/native/tlview"
QUESTIONS = {
    "trace/2.14/graph_breaks": "summary breaks time ls records privacy source compiles",
    "trace/2.14/recompiles": "summary recompiles guards shapes environment",
    "trace/2.14/failure_kinds": "summary failures",
    "trace/2.14/provenance": "provenance cache",
    "trace/2.14/export_issues": "export",
    "trace/2.14/secrets": "privacy",
    "trace/2.4/recompile_limit": "summary recompiles",
    "trace/2.9/multi_rank_diverge": "summary ranks",
    "torch_logs/2.14": "summary lines",
    "pastes": "summary failures",
    "packed": "summary",
    "digest/1": "summary",
    "profiled/cpu/broadcast": "summary runtime",
    "comm/2.14/odd_layer/noise_3.json.gz": "comm",
    "op_trace/1": "ops",
    "xla/2.14": "ops",
}


def printed(binary, *words):
    return subprocess.run([binary, *words], cwd=FIXTURES.parent, capture_output=True, check=True)


@pytest.mark.parametrize(
    ("log", "command"), [(log, each) for log in QUESTIONS for each in QUESTIONS[log].split()]
)
def test_an_answer_is_the_same(log, command):
    assert BINARY != NATIVE
    theirs, ours = (printed(each, command, log, "--json").stdout for each in (BINARY, NATIVE))
    assert theirs.splitlines() == ours.splitlines()


@pytest.mark.parametrize("level", ["identity", "source"])
def test_a_redacted_copy_is_the_same(level, tmp_path):
    for binary, name in (BINARY, "theirs"), (NATIVE, "ours"):
        printed(binary, "redact", "trace/2.14/secrets", "--level", level, "-o", tmp_path / name)
    assert (tmp_path / "theirs").read_bytes().splitlines() == (
        (tmp_path / "ours").read_bytes().splitlines()
    )
