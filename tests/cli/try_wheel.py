"""Installs a wheel in a new environment, and uses it as a user would: try_wheel.py WHEEL.

It needs only Python, so that it can vouch for a release on any system.
"""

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


def try_binary(tlview: Path, log: str) -> None:
    expect("Graph break", output(tlview, log))
    expect('data-url="files/0"', served_page(tlview, log))


def try_wheel(wheel: Path, folder: Path) -> None:
    venv.create(folder / "venv", symlinks=os.name != "nt")
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python = scripts / ("python.exe" if os.name == "nt" else "python")
    output(sys.executable, "-m", "pip", "--python", python, "install", "--no-index", wheel)
    log = str(shutil.copytree(FIXTURE, folder / "a log, née trace"))
    try_binary(scripts / "tlview", log)
    program = "import sys, tlview; print(tlview.load(sys.argv[1]).summary()['format'])"
    expect("torch_trace", output(python, "-I", "-c", program, log))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        try_wheel(Path(sys.argv[1]).resolve(), Path(scratch))
    print("The wheel works.")
