"""digest, spread over the ranks by a real torchrun."""

import subprocess

from harness import BINARY, FIXTURES, answer


def test_torchrun_spreads_the_digests(torch_python, tmp_path):
    job = FIXTURES / "2.9/multi_rank_diverge"
    torchrun = [torch_python, "-m", "torch.distributed.run", "--nproc-per-node", "3"]
    meeting = ["--rdzv-backend", "c10d", "--rdzv-endpoint", "127.0.0.1:0"]
    script = '"$0" digest "$1"/*_rank_${RANK}_* -o "$2/$RANK.digest"'
    task = ["--no-python", "sh", "-c", script, BINARY, job, tmp_path]
    subprocess.run([*torchrun, *meeting, "--local-addr", "127.0.0.1", *task], check=True)

    assert len(list(tmp_path.iterdir())) == 3
    assert answer("ranks", tmp_path) == answer("ranks", job)
