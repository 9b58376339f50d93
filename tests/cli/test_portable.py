"""What differs between systems: paths, files, processes and the server. It runs on each of them."""

import json
import os
import shutil
import sys

import pytest
import try_wheel
from harness import BINARY, FIXTURES, answer, output, run, text_of

# Under Wine, the drive that is the root of this machine's files.
DRIVE = os.environ.get("TLVIEW_TEST_DRIVE")
IS_WINDOWS = bool(DRIVE) or os.name == "nt"


def spelt(path):
    """As the system's own users would type it."""
    return DRIVE + str(path).replace("/", "\\") if DRIVE else str(path)


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(FIXTURES / "2.9/multi_rank_diverge", tmp_path / "my runs/née 模型")
    return tmp_path / "my runs/née 模型"


def test_a_folder_and_its_files_are_read_by_any_name(folder):
    expected = answer("ranks", FIXTURES / "2.9/multi_rank_diverge")
    assert answer("ranks", spelt(folder)) == expected
    assert answer("ranks", *map(spelt, folder.glob("*.gz"))) == expected
    assert answer("ranks", ".", cwd=folder) == expected
    assert all("née 模型/" in each["name"] for each in answer("summary", spelt(folder))["files"])
    assert "née 模型" in run("summary", spelt(folder / "absent")).stderr.decode()


def test_bytes_pass_through_the_standard_streams_unchanged():
    log = text_of("2.14/graph_breaks")
    name = answer("ls", "-", input=log)["artifacts"][1]["name"]
    assert (
        output("cat", "-", name, input=log).decode() == answer("cat", "-", name, input=log)["text"]
    )


@pytest.mark.parametrize("command", ["redact", "digest", "html"])
def test_a_file_is_written_and_replaced_only_if_asked(folder, command):
    target = folder.parent / "côpy.gz"
    output(command, spelt(folder), "-o", spelt(target))
    assert run(command, spelt(folder), "-o", spelt(target)).returncode == 2
    output(command, spelt(folder), "-o", spelt(target), "--force")
    assert set(folder.parent.iterdir()) == {folder, target}
    if command != "html":
        assert answer("ranks", spelt(target))["divergences"]


def test_a_report_is_written_and_replaced(folder):
    report = folder.parent / "repört"
    for _ in range(2):
        output(
            "extract",
            spelt(folder),
            "--all-ranks-html",
            "--no-browser",
            "--overwrite",
            "-o",
            spelt(report),
        )
    assert (report / "rank_1/index.html").exists()
    assert not list(report.glob(".*"))


def test_the_page_is_served():
    try_wheel.try_binary(BINARY, spelt(FIXTURES / "2.6/graph_breaks"))


def test_an_agent_and_a_batch_are_served(folder):
    assert "findings" in try_wheel.summary_by_mcp(BINARY, spelt(folder))
    request = json.dumps({"words": ["ranks", ".", "--json"], "directory": spelt(folder)})
    heading, _, printed = output("batch", input=request.encode()).partition(b"\n")
    assert json.loads(heading)["bytes"] == len(printed)
    assert json.loads(printed)["divergences"]


def test_a_command_is_recorded_and_listed(folder, home, monkeypatch):
    monkeypatch.setenv("TLVIEW_HOME", spelt(home))
    (log,) = (FIXTURES / "2.6/graph_breaks").glob("*.gz")
    shutil.copy(log, folder / "made.log.gz")
    copy = "import os, shutil; shutil.copy('made.log.gz', os.environ['TORCH_TRACE']); exit(3)"
    (folder / "copy it.bat").write_text(
        '@cd /d "%TORCH_TRACE%"\n@copy "%~dp0made.log.gz" .\n@exit 3\n'
    )
    command = ["cmd", "/c", "copy it.bat"] if IS_WINDOWS else [sys.executable, "-c", copy]
    ended = run("record", "--", *command, cwd=folder)
    assert (ended.returncode, b"Graph break" in ended.stderr) == (3, True), ended.stderr
    (listed,) = answer("runs")["runs"]
    assert (listed["state"], listed["exit_status"]) == ("finished", 3)
    assert run("record", "--", "no-such-program").returncode == 127
