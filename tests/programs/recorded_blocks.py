"""Records blocks in a process that has compiled before, and asserts what their logs say."""

import gc
import os
from pathlib import Path

import tlview
import torch


def branchy(x):
    if x.sum() > 0:
        return x * 2
    return x


def smooth(x):
    return x.sin() + 1


def failure_of(log, **limits):
    try:
        log.assert_within(**limits)
    except AssertionError as error:
        return str(error)
    return None


compiled = torch.compile(branchy, backend="eager")
compiled(torch.ones(2))  # names this file to the log that PyTorch keeps, if it keeps one

for _ in range(2):
    with tlview.record() as log:
        compiled(torch.ones(2))
        torch._logging.set_logs()  # sets PyTorch's own handlers up again
    summary = log.summary()
    assert summary["problem_count"] == 0, summary["problems"]
    assert summary["torch_version"] == torch.__version__
    assert summary["counts"]["compiles"] == 2
    assert summary["findings"][0]["user_place"]["file"] == __file__
    assert Path(__file__).name in failure_of(log, breaks=0)

temporary = log.paths[0]
size = temporary.stat().st_size
steady = torch.compile(smooth, backend="eager")
steady(torch.ones(2))
assert temporary.stat().st_size == size
del log
gc.collect()
assert not temporary.exists()

with tlview.record(reset=False) as warm:
    steady(torch.ones(2))
assert failure_of(warm, compiles=0) is None
assert "no compile" in failure_of(warm, breaks=0)

with tlview.record(reset=False) as later:
    steady(torch.ones(3))
assert "smooth" in failure_of(later, compiles=0)

try:
    with tlview.record("kept") as failed:
        torch.compile(branchy, backend="eager", fullgraph=True)(torch.ones(2))
except Exception:
    assert "FAILED 1 failure" in failure_of(failed)
assert len(os.listdir("kept")) == 1
print("done")
