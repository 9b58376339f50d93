"""Installs tlview in a new environment, and uses it as a user would: try_wheel.py WHEEL_OR_URL.

It needs only Python, so that it can vouch for a release on any system. `fix` is tried too where
TLVIEW_TORCH_PYTHON names a Python that has PyTorch.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

FIXTURE = Path(__file__).resolve().parents[2] / "tests/fixtures/trace/2.6/graph_breaks"
PROGRAM = """import torch

@torch.compile(backend="eager")
def step(x):
    y = x.sin()
    if y.sum() > 0:
        y = y * 2
    return y.cos()

print(step(torch.ones(4)))
"""


def expect(wanted: str, text: str) -> None:
    if wanted not in text:
        sys.exit(f"Expected {wanted!r} in:\n{text[:2000]}")


def output(*words: str | Path) -> str:
    return subprocess.run(words, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def served_page(tlview: Path, log: str) -> str:
    words = [str(tlview), "open", log, "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = next(line for line in server.stdout or [] if re.match(r"\s*http://", line))
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address.strip(), timeout=60) as response:
                return str(response.read(), "utf-8")
        finally:
            server.terminate()


def summary_by_mcp(tlview: Path, log: str) -> str:
    call = {"name": "summary", "arguments": {"paths": [log]}}
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call})
    ended = subprocess.run([tlview, "mcp"], input=request.encode(), capture_output=True, check=True)
    return str(json.loads(ended.stdout)["result"]["content"][0]["text"])


def try_binary(tlview: Path, log: str) -> None:
    expect("Graph break", output(tlview, log))
    expect('data-url="files/0"', served_page(tlview, log))
    expect("Graph break", summary_by_mcp(tlview, log))


def try_fix(tlview: Path, torch_python: str, folder: Path) -> None:
    (folder / "train.py").write_text(PROGRAM)
    expect("torch.where(", output(tlview, "fix", "--yes", "--", torch_python, folder / "train.py"))


def wheel_of(source: str, folder: Path) -> Path:
    if source.endswith(".whl"):
        return Path(source).resolve()
    output(sys.executable, "-m", "pip", "wheel", "--no-build-isolation", "-w", folder, source)
    return next(folder.glob("*.whl"))


def try_wheel(wheel: Path, folder: Path) -> None:
    venv.create(folder / "venv", symlinks=os.name != "nt")
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python = scripts / ("python.exe" if os.name == "nt" else "python")
    output(sys.executable, "-m", "pip", "--python", python, "install", "--no-index", wheel)
    log = str(shutil.copytree(FIXTURE, folder / "a log, née trace"))
    try_binary(scripts / "tlview", log)
    program = "import sys, tlview; print(tlview.load(sys.argv[1]).summary()['format'])"
    expect("torch_trace", output(python, "-I", "-c", program, log))
    if torch_python := os.environ.get("TLVIEW_TORCH_PYTHON"):
        try_fix(scripts / "tlview", torch_python, folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        try_wheel(wheel_of(sys.argv[1], Path(scratch)), Path(scratch))
    print("The wheel works.")
