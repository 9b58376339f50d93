"""`tlview fix` on whole programs, under a real PyTorch."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from harness import run
from terminal import Terminal
from test_schema import validator_of

MODEL = """\
import torch


class Net(torch.nn.Linear):
    def forward(self, x):
        x = super().forward(x).tanh()
        if x.abs().max() > 0.5:  # rare
            x = x / 2
        return x.square().mean()
"""
TRAIN = """\
import torch
from model import Net

if __name__ == "__main__":
    torch.manual_seed(0)
    net = torch.compile(Net(4, 4), backend="aot_eager")
    for _ in range(STEPS):
        loss = net(torch.randn(2, 4))
        loss.backward()
        print(f"loss {loss.item():.4f}")
"""
FIXED = "        # rare\n        x = torch.where(x.abs().max() > 0.5, x / 2, x)\n"


@pytest.fixture
def project(tmp_path, torch_python):
    """Writes the files, and gives the options with which to run a command among them."""

    def write(train=TRAIN, steps=4):
        (folder := tmp_path / "my project").mkdir()
        (folder / "model.py").write_text(MODEL)
        (folder / "train.py").write_text(train.replace("STEPS", str(steps)))
        (tmp_path / "scratch").mkdir()
        environment = {
            "PATH": f"{Path(torch_python).parent}{os.pathsep}{os.environ['PATH']}",
            "TMPDIR": str(tmp_path / "scratch"),
            "TORCHINDUCTOR_CACHE_DIR": str(tmp_path / "cache"),
            "OMP_NUM_THREADS": "1",
            "GLOO_SOCKET_IFNAME": "lo",
        }
        return {"cwd": folder, "env": os.environ | environment}

    return write


def fix(options, *arguments, command=("python", "train.py")):
    result = run("fix", "--yes", "--json", *arguments, "--", *command, **options)
    assert result.stdout, result.stderr
    answer = json.loads(result.stdout)
    validator_of("fix").validate(answer)
    return result, answer


def assert_untouched(options):
    assert sorted(each.name for each in options["cwd"].iterdir()) == ["model.py", "train.py"]
    assert (options["cwd"] / "model.py").read_text() == MODEL
    assert [*Path(options["env"]["TMPDIR"]).glob("tlview*")] == []


def test_a_patch_is_written_once_it_is_agreed_to_and_proved(project):
    options = project()
    printed = subprocess.check_output(["python", "-B", "train.py"], **options)
    with Terminal("fix", "--write", "--", "python", "train.py", **options) as terminal:
        terminal.wait_for("several times")
        terminal.reply("Go ahead?", "y")
        status, report = terminal.finish()
    assert status == 0
    assert "kept: tensor-branch at model.py:7" in report
    assert ["Graph", "breaks", "1", "0"] in [line.split() for line in report.splitlines()]
    assert FIXED in (options["cwd"] / "model.py").read_text()
    assert subprocess.check_output(["python", "train.py"], **options) == printed


def test_an_endless_job_under_torchrun_is_tried_on_its_first_calls(project):
    start = 'torch.distributed.init_process_group("gloo")\n    torch.manual_seed'
    options = project(TRAIN.replace("torch.manual_seed", start), steps=10**12)
    command = ["torchrun", "--standalone", "--nproc-per-node=2", "train.py"]
    result, answer = fix(options, "--calls", 3, command=command)
    assert result.returncode == 0
    assert (answer["before"]["graph_breaks"], answer["after"]["graph_breaks"]) == (2, 0)
    assert not answer["written"]
    assert_untouched(options)
    subprocess.run(["git", "apply"], input=answer["patch"].encode(), check=True, **options)
    assert FIXED in (options["cwd"] / "model.py").read_text()


def test_a_program_that_is_not_repeatable_gets_no_patch(project):
    options = project(TRAIN.replace("manual_seed(0)", "seed()"))
    _, answer = fix(options, "--write")
    assert "could not be compared" in answer["verdict"]
    assert (answer["repeatable"], answer["patch"]) == (False, "")
    assert_untouched(options)


KEEPS_A_NUMBER = """\
import torch

class Net(torch.nn.Linear):
    def forward(self, x):
        x = super().forward(x)
        self.peak = x.max().item()
        return x.tanh()

def main():
    torch.compile(Net(4, 4), backend="eager")(torch.ones(4))

main()
"""


def test_a_remedy_that_changes_what_a_model_keeps_is_not_kept(project):
    _, answer = fix(project(KEEPS_A_NUMBER), "--max-runs", 3)
    assert [each["outcome"] for each in answer["trials"]] == ["results_differ"]
    assert "`Net.peak` (a Python float became a tensor" in answer["trials"][0]["reason"]
    assert "--max-runs" in answer["notes"][0]


def test_a_file_that_changes_meanwhile_is_not_written(project):
    options = project(TRAIN + '    open("model.py", "a").write("# saved again\\n")\n')
    result, answer = fix(options, "--write")
    assert result.returncode == 2
    assert b"model.py has changed" in result.stderr
    assert answer["patch"]
    assert "torch.where" not in (options["cwd"] / "model.py").read_text()


def test_an_interrupt_ends_the_program_and_leaves_nothing(project, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    options = project(
        f"import os, time\nprint(os.getpid(), file=open({str(pipe)!r}, 'w'))\ntime.sleep(600)"
    )
    with Terminal("fix", "--yes", "--", "python", "train.py", **options) as terminal:
        program = int(pipe.read_text())
        terminal.type("\x03")
        assert terminal.finish() == (-signal.SIGINT, "")
    with pytest.raises(ProcessLookupError):
        os.kill(program, 0)
    assert_untouched(options)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--", "python", "train.py"], b"Add --yes"),
        (["--yes", "--calls", "0", "--", "python", "train.py"], b"--calls must be 1 or more"),
        (["--yes", "--", "python", "-c", "pass"], b"did not import PyTorch"),
        (["--yes", "--", "python", "missing.py"], b"can't open file"),
        (["--yes", "--", "no-such-program"], b"no-such-program"),
        (["--yes", "--time-limit", "1", "--", "python", "train.py"], b"Add --calls"),
    ],
)
def test_what_cannot_be_tried_is_refused_with_its_cause(project, arguments, words):
    options = project(steps=10**12)
    result = run("fix", *arguments, stdin=subprocess.DEVNULL, **options)
    assert result.returncode == 2
    assert words in result.stderr
    assert_untouched(options)
