"""Dumps that are made now, on four ranks with gloo, give CommDebugMode's own counts."""

import subprocess

from harness import PROGRAMS, assert_counts_are_pytorchs

PLANS = ["fsdp2", "mesh_2d", "checkpointed"]


def test_sharded_models(torch_python, tmp_path):
    launcher = ["-m", "torch.distributed.run", "--standalone", "--local-addr", "127.0.0.1"]
    program = [PROGRAMS / "sharded_models.py", tmp_path, *PLANS]
    subprocess.run([torch_python, *launcher, "--nproc-per-node", "4", *program], check=True)
    for plan in PLANS:
        assert_counts_are_pytorchs(tmp_path / plan)
