"""One file that is read on several threads gives what it gives on one."""

import os
import random

import pytest
from harness import run, text_of

CHUNK = 256 << 10


def damaged(log, seed):
    """With cuts and other output on and around the ends of chunks."""
    choose = random.Random(seed)
    for end in range(CHUNK, len(log), CHUNK):
        at = end - choose.choice([0, 1, 2, 40])
        insert = choose.choice([b"\n", b"\nepoch 3\n", b"\n\t", b'"', b"", b"x" * (CHUNK + 9)])
        log = log[:at] + insert + log[at + choose.choice([0, 0, 70]) :]
    return log[: len(log) // CHUNK * CHUNK] if seed % 2 else log


@pytest.mark.parametrize("seed", [None, 1, 2, 3, 4])
def test_threads_change_no_answer(tmp_path, seed):
    log = text_of("2.14/graph_breaks") + text_of("2.14/recompiles")
    assert len(log) > 8 * CHUNK
    (tmp_path / "a.log").write_bytes(log if seed is None else damaged(log, seed))
    for command in "summary", "ls", "time", "records":
        one, *others = (
            run(command, tmp_path / "a.log", "--json", env=os.environ | {"TLVIEW_THREADS": count})
            for count in ("1", "2", "4")
        )
        assert one.returncode == 0
        assert all((each.stdout, each.stderr) == (one.stdout, one.stderr) for each in others)
