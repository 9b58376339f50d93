"""Records tests/fixtures/profiled again, with neutral paths, and tries each program's cure.

Usage: record_profiles.py TLVIEW [--device cuda] [NAME...], under the Python that has PyTorch.
"""

import argparse
import gzip
import json
import math
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from neutral_paths import neutral, with_new_checksums

PROGRAM = Path(__file__).resolve().with_name("profiled.py")
FIXTURES = PROGRAM.parents[1] / "fixtures/profiled"
KERNEL_EVENTS = {"TORCHINDUCTOR_CPP_ENABLE_KERNEL_PROFILE": "1", "INDUCTOR_PROVENANCE": "1"}
CASES = {
    "cpu": "loop_break skipped_whole skipped_whole_stacks past_limit late_size broadcast "
    "broadcast_eager sorting special many_guards tiny_calls eager_loss "
    "skipped_in_training python_op",
    "cuda": "loop_break broadcast broadcast_eager small_layers reads_loss graph_skipped "
    "graph_recorded_again autotuned",
}
HAVE_CURES = {"late_size", "broadcast", "many_guards", "tiny_calls", "small_layers"}


def run(case, folder, *flags):
    """Gives what the program computed, and what it printed on standard error."""
    name, variant = re.fullmatch(r"(.*?)(?:_(eager|stacks))?", case).groups()
    folder.mkdir()
    environment = os.environ | {
        "TORCH_TRACE": str(folder / "trace"),
        "TORCHINDUCTOR_CACHE_DIR": str(folder.parents[1] / "cache"),
        "TORCH_LOGS": "graph_breaks,recompiles,perf_hints",
        "OMP_NUM_THREADS": "1",
    }
    command = [sys.executable, PROGRAM, name, "--device", options.device, *flags]
    command += ["--profile", folder / "profile.json", *([f"--{variant}"] if variant else [])]
    if name != "special":  # which is as most people's profiles are
        environment |= KERNEL_EVENTS
    ended = subprocess.run(
        command, env=environment, cwd=folder, capture_output=True, text=True, check=True
    )
    return json.loads(ended.stdout.splitlines()[-1]), ended.stderr


def first_finding(folder):
    printed = subprocess.check_output([options.tlview, "summary", "--json", folder])
    return next((each for each in json.loads(printed)["findings"] if each["step_seconds"]), None)


def try_cure(case, scratch, results):
    cured, _ = run(case, scratch / "cured", "--cured")
    assert all(math.isclose(*pair, rel_tol=1e-3) for pair in zip(results, cured, strict=True))
    before, after = first_finding(scratch / "run"), first_finding(scratch / "cured")
    print(case, before and before["rule"], "is followed by", after and after["rule"])


def record(case, scratch):
    results, console = run(case, scratch / "run")
    texts = {"profile.json": (scratch / "run/profile.json").read_text()}
    for log in scratch.glob("run/trace/*.log"):
        texts["trace.log"] = with_new_checksums(neutral(log.read_text(), scratch, PROGRAM))
    if options.device != "cpu":
        texts["console.txt"] = console
    folder = FIXTURES / options.device / case
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.gz").write_bytes(
            gzip.compress(neutral(text, scratch, PROGRAM).encode(), mtime=0)
        )
    if case in HAVE_CURES:
        try_cure(case, scratch, results)


parser = argparse.ArgumentParser()
parser.add_argument("tlview")
parser.add_argument("cases", nargs="*")
parser.add_argument("--device", choices=CASES, default="cpu")
options = parser.parse_args()
with tempfile.TemporaryDirectory() as temporary:
    for each in options.cases or CASES[options.device].split():
        (Path(temporary) / each).mkdir()
        record(each, Path(temporary) / each)
