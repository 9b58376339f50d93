"""record and runs."""

import json
import os
import shutil
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest
from harness import BINARY, FIXTURES, answer, only_log, output, run
from terminal import Terminal

BREAKS = only_log("2.4/graph_breaks")
RANKS = FIXTURES / "2.9/multi_rank_diverge"
STORED_RUNS = FIXTURES.parent / "runs/1"

COUNT_INTERRUPTS = """
import signal, sys, time
interrupts = []
signal.signal(signal.SIGINT, lambda *_: interrupts.append(1))
print("ready", file=sys.stderr)
while not interrupts:
    time.sleep(0.01)
time.sleep(0.5)
sys.exit(len(interrupts))
"""


def tracing(then=""):
    """A command that leaves a log, as PyTorch would."""
    return ["sh", "-c", f'cp "$0" "$TORCH_TRACE"; {then}', str(BREAKS)]


def start(then):
    process = subprocess.Popen(
        [BINARY, "record", "--", *tracing(then)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    assert process.stdout.readline() == b"ready\n"
    return process


def listed(field):
    return [each[field] for each in answer("runs")["runs"]]


def test_streams_and_status_pass_through_and_the_summary_follows():
    result = run("record", "--", *tracing("cat; echo oops >&2; exit 7"), input=b"\x00\xffdata")
    assert (result.returncode, result.stdout) == (7, b"\x00\xffdata")
    assert result.stderr.startswith(b"oops\n\n" + output(BREAKS))

    (recorded,) = answer("runs")["runs"]
    summary = answer("summary", *recorded["paths"])
    assert (recorded["state"], recorded["exit_status"]) == ("finished", 7)
    assert recorded["command"] == tracing("cat; echo oops >&2; exit 7")
    assert recorded["bytes"] == BREAKS.stat().st_size
    assert recorded["findings"] == len(summary["findings"]) > 0
    assert abs(recorded["time"] - time.time()) < 600
    assert f"tlview rage --run {recorded['id']}".encode() in result.stderr


def test_the_commands_options_are_its_own():
    result = run("record", "-q", "printf", "%s|", "--help", "--", "-q", "$HOME")
    assert (result.stdout, result.stderr) == (b"--help|--|-q|$HOME|", b"")


def test_runs_are_private_whatever_the_umask(home):
    output("record", "--", *tracing(), umask=0)
    (folder,) = (home / "runs").iterdir()
    for path in (home, home / "runs", folder, folder / "trace"):
        assert stat.S_IMODE(path.stat().st_mode) == 0o700
    assert stat.S_IMODE((folder / "run.json").stat().st_mode) == 0o600


def test_the_store_follows_xdg(tmp_path, monkeypatch):
    def trace_directory():
        return Path(output("record", "printenv", "TORCH_TRACE", cwd=tmp_path).decode().strip())

    monkeypatch.setenv("TLVIEW_HOME", "relative")
    assert trace_directory().parents[1] == tmp_path / "relative/runs"
    monkeypatch.delenv("TLVIEW_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    assert trace_directory().parents[1] == tmp_path / "state/tlview/runs"
    monkeypatch.delenv("XDG_STATE_HOME")
    assert trace_directory().parents[1] == tmp_path / ".local/state/tlview/runs"


def test_a_command_that_compiles_nothing():
    result = run("record", "--", "true")
    assert result.returncode == 0
    assert b"left no log" in result.stderr
    assert listed("findings") == [None]


@pytest.mark.parametrize(("program", "status"), [("no-such-program", 127), (BREAKS, 126)])
def test_a_command_that_cannot_start_leaves_no_run(program, status, home):
    result = run("record", "--", program)
    assert result.returncode == status
    assert f"Cannot run {program}".encode() in result.stderr
    assert list((home / "runs").iterdir()) == []


@pytest.mark.parametrize("sent", [signal.SIGTERM, signal.SIGUSR1])
def test_a_signal_reaches_the_command_and_ends_both(sent):
    process = start("echo ready; exec sleep 60")
    process.send_signal(sent)
    _, errors = process.communicate(timeout=30)
    assert process.returncode == -sent
    assert output(BREAKS) in errors
    assert listed("exit_status") == [128 + sent]


def test_ctrl_c_reaches_the_command_once():
    with Terminal("record", "--", sys.executable, "-c", COUNT_INTERRUPTS) as terminal:
        terminal.wait_for("ready")
        terminal.type("\x03")
        assert terminal.finish() == (1, "")


def test_nohup_still_protects_the_command():
    command = ["nohup", BINARY, "record", "--", "sh", "-c", "kill -HUP $$; echo alive"]
    assert subprocess.run(command, capture_output=True, check=True).stdout == b"alive\n"


def test_concurrent_recordings_and_prunes_keep_the_list_whole():
    recorders = [[BINARY, "record", "-q", *tracing(f"exit {n}")] for n in range(12)]
    pruner = [BINARY, "runs", "--prune", "--keep", "12"]
    processes = [subprocess.Popen(each) for words in recorders for each in (words, pruner)]
    assert [process.wait() for process in processes] == [s for n in range(12) for s in (n, 0)]
    assert sorted(listed("exit_status")) == list(range(12))


def test_a_run_is_kept_while_its_command_lives_even_if_tlview_is_killed():
    process = start("echo ready; read line")
    for _ in ("while tlview lives", "and after"):
        assert listed("state") == ["recording"]
        assert answer("runs", "--prune", "--keep", 0)["removed"] == []
        assert b"still being recorded" in run("runs", "--remove", *listed("id")).stderr
        process.kill()
        process.wait()
    process.communicate()
    deadline = time.monotonic() + 30
    while listed("state") != ["killed"]:
        assert time.monotonic() < deadline
    assert listed("findings") == [len(answer("summary", BREAKS)["findings"])]
    output("runs", "--prune", "--keep", 0)
    assert listed("id") == []


def test_pruning_keeps_the_newest_and_what_is_not_a_run(home):
    for status in range(4):
        run("record", "-q", *tracing(f"exit {status}"))
    (home / "runs/notes").mkdir()
    removed = answer("runs", "--prune", "--keep", 2)["removed"]
    assert [each["exit_status"] for each in removed] == [1, 0]
    assert listed("exit_status") == [3, 2]
    assert (home / "runs/notes").exists()


def test_logs_in_torch_trace_are_listed_and_removed_only_by_name(tmp_path, monkeypatch):
    for log in [*RANKS.glob("*.gz"), BREAKS, RANKS / "expected.json"]:
        shutil.copy(log, tmp_path)
    earlier_job = tmp_path / "dedicated_log_torch_trace_rank_0_earlier.log"
    shutil.copy(BREAKS, earlier_job)
    os.utime(earlier_job, (1000, 1000))
    os.utime(tmp_path / BREAKS.name, (2000, 2000))
    monkeypatch.setenv("TORCH_TRACE", str(tmp_path))

    assert [len(paths) for paths in listed("paths")] == [3, 1, 1]
    assert listed("findings")[0] == len(answer("summary", RANKS)["findings"])
    assert answer("runs", "--prune", "--keep", 0)["removed"] == []
    output("runs", "--remove", listed("id")[0])
    assert {path.name for path in tmp_path.iterdir()} == {
        BREAKS.name,
        earlier_job.name,
        "expected.json",
    }


def test_version_1_of_the_run_file(home):
    shutil.copytree(STORED_RUNS, home / "runs")
    (folder,) = (home / "runs").iterdir()
    (folder / "trace").mkdir()
    shutil.copy(only_log("2.4/failure"), folder / "trace")
    assert answer("runs")["runs"] == [
        {
            "id": "20250131-142501-k3XbQ9",
            "state": "finished",
            "time": 1738333501,
            "command": ["python", "train.py"],
            "working_directory": "/home/user/project",
            "exit_status": 1,
            "paths": [str(folder / "trace")],
            "bytes": 2110,
            "findings": 3,
            "verdict": "The verdict at the time.",
        }
    ]
    row = output("runs", env=os.environ | {"TZ": "UTC"}).decode().splitlines()[1]
    assert " ".join(row.split()[1:]) == "2025-01-31 14:25 exit 1 2.1 kB 3 python train.py"


@pytest.mark.parametrize(
    "change", [{"version": 2}, {"command": [1]}, {"started_ms": 2**63}, {"started_ms": "x"}, None]
)
def test_a_run_file_that_cannot_be_read_is_listed_and_never_pruned(change, home):
    output("record", "-q", *tracing())
    (path,) = home.glob("runs/*/run.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | change) if change else '{"vers')
    output("runs", "--prune", "--keep", 0)
    assert listed("state") == ["unknown"]
    assert listed("bytes") == [BREAKS.stat().st_size]


def test_a_command_line_cannot_drive_the_terminal():
    output("record", "-q", "true", "\x1b]0;title\x07\nforged row")
    shown = output("runs")
    assert b"\x1b" not in shown
    assert b"\nforged" not in shown


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["record"], "Name the command"),
        (["runs", "--keep", "1"], "goes with --prune"),
        (["runs", "--prune", "--keep", "-1"], "takes a number"),
        (["runs", "--remove", "../.."], "There is no run"),
    ],
)
def test_bad_usage(arguments, message):
    result = run(*arguments)
    assert result.returncode == 2
    assert message.encode() in result.stderr
