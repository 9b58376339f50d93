"""record, around a real torchrun."""

from harness import ROOT, answer, run


def test_every_rank_of_a_torchrun_is_recorded(torch_python, tmp_path, monkeypatch):
    monkeypatch.setenv("TLVIEW_HOME", str(tmp_path))
    torchrun = [torch_python, "-m", "torch.distributed.run", "--nproc-per-node", 2]
    meeting = ["--rdzv-backend", "c10d", "--rdzv-endpoint", "127.0.0.1:0"]
    program = ROOT / "tests/programs/two_ranks.py"
    result = run("record", "--", *torchrun, *meeting, "--local-addr", "127.0.0.1", program)
    assert result.returncode == 0, result.stderr[-3000:]
    assert result.stdout.count(b"rank") == 2
    assert b"two_ranks.py:10" in result.stderr

    (recorded,) = answer("runs")["runs"]
    processes = answer("summary", *recorded["paths"])["processes"]
    assert {0, 1} <= {process["rank"] for process in processes}
    assert recorded["findings"] > 0
