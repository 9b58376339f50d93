"""Records tests/fixtures/op_trace again, with this machine's paths replaced by neutral ones.

Usage: record_op_fixtures.py TLVIEW, under the Python that has PyTorch.
"""

import gzip
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent
FIXTURES = PROGRAMS.parent / "fixtures/op_trace/1"

for program, fixture in ("lazy_step", "lazy_step"), ("tiny_transformer", "transformer"):
    with tempfile.TemporaryDirectory() as home:
        record = [sys.argv[1], "record", "--quiet", "--ops", "all", "--"]
        command = [*record, sys.executable, PROGRAMS / f"{program}.py"]
        subprocess.run(command, env=os.environ | {"TLVIEW_HOME": home}, check=True)
        (trace,) = Path(home).glob("runs/*/trace/*")
        text = trace.read_text().replace(str(PROGRAMS), "/home/user/project")
    text = text.replace(sys.prefix, "/home/user/venv")
    text = re.sub(r"/usr/local/src/conda/[^/]*", "/usr/src/python", text)
    FIXTURES.mkdir(parents=True, exist_ok=True)
    (FIXTURES / f"{fixture}.jsonl.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
