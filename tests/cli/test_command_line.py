"""Inputs, exit statuses and terminal output."""

import gzip
import os
import pty
import re
import subprocess

import pytest
from harness import BINARY, FIXTURES, answer, only_log, output, run, text_of

BREAKS = "2.14/graph_breaks"
RANKS = FIXTURES / "2.9/multi_rank_diverge"
BREAK_REASON = "0_0_0/dynamo_graph_break_reason_0.txt"


def on_terminal(*arguments, **environment):
    leader, follower = pty.openpty()
    with subprocess.Popen([BINARY, *arguments], stdout=follower, env=environment):
        os.close(follower)
        shown = b""
        try:
            while chunk := os.read(leader, 65536):
                shown += chunk
        except OSError:  # how Linux says that the other end has closed
            pass
    os.close(leader)
    return shown


@pytest.fixture
def damaged(tmp_path):
    lines = text_of(BREAKS).splitlines(keepends=True)
    lines.insert(12, b"Epoch 1 \x1b]0;title\x07\n")
    path = tmp_path / "damaged.log"
    path.write_bytes(b"".join(lines))
    return path


def test_a_path_alone_means_summary():
    assert output(only_log(BREAKS)) == output("summary", only_log(BREAKS))


def test_file_directory_and_standard_input_agree():
    log = only_log(BREAKS)
    expected = answer("breaks", log)
    assert len(expected["breaks"]) == 7
    assert answer("breaks", log.parent) == expected
    assert answer("breaks", log.parent, log) == expected
    assert answer("breaks", "-", input=log.read_bytes()) == expected
    assert answer("breaks", "/dev/stdin", input=text_of(BREAKS)) == expected


def test_payloads_can_be_read_back_from_a_pipe():
    text = output("cat", "-", BREAK_REASON, input=only_log(BREAKS).read_bytes())
    assert text.startswith(b"Graph break in user code at /home/user/project/graph_breaks.py:9\n")
    assert text.decode() == answer("cat", only_log(BREAKS), BREAK_REASON)["text"]


def test_breaks_are_printed_where_an_editor_can_follow():
    assert b"/home/user/project/graph_breaks.py:21 in with_branch" in output(
        "breaks", FIXTURES / BREAKS
    )


def test_several_files_are_one_log_in_any_order():
    logs = sorted(RANKS.glob("*.gz"))
    summary = answer("summary", *logs)
    assert [each["rank"] for each in summary["processes"]] == [0, 1, 2]
    assert answer("summary", *reversed(logs))["fingerprint"] == summary["fingerprint"]
    assert answer("summary", logs[0])["fingerprint"] != summary["fingerprint"]


def test_an_artifact_of_several_ranks_must_be_chosen():
    name = "0_0_0/dynamo_output_graph_0.txt"
    ambiguous = run("cat", RANKS, name)
    assert ambiguous.returncode == 2
    assert f"rank_1/{name}".encode() in ambiguous.stderr
    assert output("cat", RANKS, name, "--rank", 1) == output("cat", RANKS, f"rank_1/{name}") != b""


def test_damage_is_listed_and_fails_only_when_strict(damaged):
    assert b"damaged.log:13: This line is not a record" in output(damaged)
    assert b"damaged.log:13: " in run("ls", damaged).stderr
    assert answer("breaks", damaged) == answer("breaks", only_log(BREAKS))
    assert run("breaks", damaged, "--strict").returncode == 1
    assert run("breaks", only_log(BREAKS), "--strict").returncode == 0


def test_log_text_cannot_drive_the_terminal(damaged, tmp_path):
    hostile = tmp_path / "hostile.log"
    hostile.write_bytes(damaged.read_bytes().replace(b"halfway", "\x1b[2J\x9b\u202e".encode()))
    for arguments in (["summary"], ["breaks"], ["breaks", "--json"], ["cat", BREAK_REASON]):
        shown = on_terminal(arguments[0], hostile, *arguments[1:], NO_COLOR="1").decode()
        assert "[2J" in shown
        assert not re.search("[\x1b\x07\x9b\u202e]", shown)


def test_colour_is_for_terminals_only():
    assert b"\x1b[" in on_terminal(only_log(BREAKS))
    assert b"\x1b[" not in output(only_log(BREAKS))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], b"Usage:"),
        (["summary"], b"Name a log"),
        (["brakes", "x"], b"no such file or command"),
        (["summary", "missing.log"], b"missing.log: No such file"),
        (["summary", RANKS, "--jsn"], b"no option --jsn"),
        (["summary", RANKS, "--rank"], b"needs a value"),
        (["summary", RANKS, "--rank", "x"], b"takes a number"),
        (["summary", RANKS, "--rank=9"], b"no rank 9. It has rank_0, rank_1 and rank_2"),
        (["summary", RANKS / "expected.json"], b"TORCH_TRACE=dir"),
        (["cat", RANKS, "0_0_0/nothing_0.txt"], b"no artifact"),
    ],
)
def test_bad_usage_is_explained(arguments, message):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (2, b"")
    assert message in result.stderr


def test_a_cut_archive_gives_what_it_holds(tmp_path):
    packed = gzip.compress(text_of(BREAKS))
    (tmp_path / "cut").write_bytes(packed[: len(packed) // 2])
    summary = answer("summary", tmp_path / "cut")
    assert "0/0" in summary["compile_ids"]
    assert "cut off" in summary["problems"][0]["message"]


def test_a_full_disk_is_an_error():
    with open("/dev/full", "wb") as full:
        result = subprocess.run(
            [BINARY, "ls", RANKS], stdout=full, stderr=subprocess.PIPE, check=False
        )
    assert result.returncode == 2
    assert b"No space left" in result.stderr


def test_every_command_has_help_with_examples():
    assert re.fullmatch(rb"tlview \d+\.\d+\.\d+\n", output("--version"))
    listed = output("--help").decode().split("Commands:\n")[1].split("\n\n")[0]
    commands = [line.split()[0] for line in listed.splitlines()]
    assert {"summary", "breaks", "ls", "cat"} <= set(commands)
    for command in commands:
        assert f"tlview {command}" in output(command, "--help").decode().split("Examples:")[1]
