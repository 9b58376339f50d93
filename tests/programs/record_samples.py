"""Records the page's samples of a trace and of an error. Run it under the Python that has PyTorch.

The sample of a profile is a copy of tests/fixtures/profiled/cpu/loop_break.
"""

import gzip
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from neutral_paths import neutral, with_new_checksums

PROGRAM = Path(__file__).resolve().with_name("language_model.py")
SAMPLES = PROGRAM.parents[2] / "site/public/samples"


def run(*flags, **variables):
    """Gives what the program printed on standard error."""
    environment = os.environ | variables | {"TORCHINDUCTOR_CACHE_DIR": str(scratch / "cache")}
    command = [sys.executable, PROGRAM, *flags]
    return subprocess.run(
        command, env=environment, cwd=scratch, capture_output=True, text=True
    ).stderr


def save(name, text):
    text = with_new_checksums(neutral(text, scratch / "cache", PROGRAM))
    (SAMPLES / name).write_bytes(gzip.compress(text.encode(), mtime=0))


with tempfile.TemporaryDirectory() as temporary:
    scratch = Path(temporary)
    # This puts a line between a break's callers and its traced frames, which a test reads.
    run(TORCH_TRACE=str(scratch / "trace"), TORCHDYNAMO_VERBOSE="1")
    (log,) = scratch.glob("trace/*.log")
    save("language_model.log.gz", log.read_text())
    save("error.txt.gz", run("--fullgraph"))
