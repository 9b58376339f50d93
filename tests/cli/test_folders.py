"""Logs among a project's other files, beside their copies, and in a report without its log."""

import gzip
import io
import json
import os
import shutil
import struct
import subprocess
import zipfile

import pytest
from harness import BINARY, ROOT, answer, only_log, output, run, text_of
from test_archives import Pipe, tarred, written, zipped

LOG = text_of("2.14/graph_breaks")
CRASH = (ROOT / "tests/fixtures/pastes/fullgraph-branch.txt").read_bytes()


def diagnosis(*paths, **options):
    summary = answer("summary", *paths, **options)
    findings = [(each["rule"], each["user_place"], each["count"]) for each in summary["findings"]]
    return sorted(findings, key=repr), summary["counts"]["compiles"], summary["problems"]


@pytest.fixture(scope="module")
def clean():
    return diagnosis("-", input=LOG)


def test_a_projects_code_and_environment_are_no_logs(tmp_path, clean):
    files = {
        "trace/run.log": LOG,
        "venv/pyvenv.cfg": b"home = /usr/bin\n",
        "venv/share/notes.txt": CRASH,
        "libs/site-packages/torch/notes.txt": CRASH,
        "train.py": b'"""\n' + CRASH + b'"""\n',
        "README.md": CRASH,
        "requirements.txt": b"torch\ntriton\n",
    }
    written(tmp_path, files)
    assert diagnosis(tmp_path) == clean
    assert len(answer("summary", tmp_path)["processes"]) == 1


def test_a_log_beside_its_copies_counts_once(tmp_path, clean):
    written(tmp_path, {"a.log": LOG, "a.log.gz": gzip.compress(LOG), "old/renamed.txt": LOG})
    assert diagnosis(tmp_path) == clean


ROW = b'{"step": 12, "sample": "It ends in ValueError: too few rows"}\n'


@pytest.mark.parametrize("line", [b"step 12 loss 0.25\n", ROW], ids=["text", "JSON"])
@pytest.mark.parametrize("log", [LOG, CRASH], ids=["trace", "crash"])
def test_a_log_may_follow_any_amount_of_other_output(line, log):
    above = line * (17_000_000 // len(line))
    assert diagnosis("-", input=above + log) == diagnosis("-", input=log)


def test_a_crash_may_follow_a_few_json_lines():
    above = b'{"step": 1, "loss": 0.5}\n' * 3
    assert diagnosis("-", input=above + CRASH) == diagnosis("-", input=CRASH)


def test_a_large_data_set_is_no_log(tmp_path, clean):
    written(tmp_path, {"run.log": LOG, "train.jsonl": ROW * (17_000_000 // len(ROW))})
    assert diagnosis(tmp_path) == clean


@pytest.mark.skipif(os.geteuid() == 0 and not shutil.which("setpriv"), reason="root reads all")
def test_a_folder_that_cannot_be_read_is_named(tmp_path):
    written(tmp_path, {"run.log": LOG, "locked/other.log": LOG})
    (tmp_path / "locked").chmod(0)
    as_mortal = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)

    def read(path):
        command = [*as_mortal, BINARY, "summary", path, "--json"]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    alone, beside = read(tmp_path / "locked"), read(tmp_path)
    (tmp_path / "locked").chmod(0o700)
    assert "locked: Permission denied" in alone.stderr
    (problem,) = json.loads(beside.stdout)["problems"]
    assert (problem["kind"], problem["file"]) == ("unreadable", str(tmp_path / "locked"))


def without_descriptor_marks(packed):
    """Only what stands before the directory is read, so its offsets may go stale."""
    for entry in reversed(zipfile.ZipFile(io.BytesIO(packed)).infolist()):
        mark = b"PK\x07\x08" + struct.pack("<I", entry.CRC)
        packed = packed.replace(mark, mark[4:])
    return packed


@pytest.mark.parametrize(
    "packed",
    [
        tarred({"home/.cache/trace/run.log": LOG}),
        zipped({"results/data.pkl": b"\x80\4.", "results/run.log": LOG}),
        without_descriptor_marks(zipped({"notes": b"none", "run.log": LOG}, sink=Pipe)),
        without_descriptor_marks(zipped({"run.log": LOG}, sink=Pipe, zip64=True)),
    ],
    ids=["dotted folder", "pickle first", "bare descriptor", "bare zip64 descriptor"],
)
def test_an_unusual_archive_reads_as_its_log(packed, clean):
    assert diagnosis("-", input=packed) == clean


def reversed_keys(text):
    return json.dumps(json.loads(text, object_pairs_hook=lambda pairs: dict(reversed(pairs))))


def test_the_order_of_keys_does_not_matter():
    def first(pattern):
        data = min((ROOT / "tests/fixtures").glob(pattern)).read_bytes()
        return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data

    dump, ops = first("comm/*/*/*1.json.gz"), first("op_trace/*/*")
    turned = reversed_keys(dump).encode()
    assert (
        answer("comm", "-", input=turned)["collectives"]
        == answer("comm", "-", input=dump)["collectives"]
    )
    turned = "".join(reversed_keys(line) + "\n" for line in ops.splitlines()).encode()
    assert answer("ops", "-", input=turned) == answer("ops", "-", input=ops)


@pytest.mark.parametrize("margin", ["      ", "\t"])
def test_an_indented_table_is_read(margin):
    table = "Global\n  FORWARD PASS\n    *c10d.allreduce_: 2\n    Net\n"
    text = "Expected:\n" + "".join(f"{margin}{line}\n" for line in table.splitlines())
    assert answer("comm", "-", input=text.encode())["collectives"] == {"c10d.allreduce_": 2}


@pytest.mark.parametrize("is_packed", [False, True])
def test_a_report_without_its_log_gives_the_same_findings(tmp_path, clean, is_packed):
    report = tmp_path / "tl_out"
    output("extract", only_log("2.14/graph_breaks"), "-o", report, "--no-browser")
    for log in report.glob("raw.log*"):
        log.unlink()
    assert diagnosis(shutil.make_archive(report, "zip", report) if is_packed else report) == clean


def test_a_report_with_only_its_pages_keeps_its_failures(tmp_path):
    log, report = only_log("2.14/failure"), tmp_path / "tl_out"
    output("extract", log, "-o", report, "--no-browser")
    for raw in report.glob("raw.*"):
        raw.unlink()
    failures = answer("summary", log)["counts"]["failures"]
    assert answer("summary", report)["counts"]["failures"] == failures > 0


def test_an_early_report_has_only_its_pages_to_go_by(tmp_path):
    page = (
        "<h2>Stack</h2><ul><li>/home/user/a.py:9 in &lt;module&gt;<br>step(x)</li>"
        "<li>/home/user/a.py:3 in step<br></li></ul><h2>Compile Time(seconds)</h2>"
        "<p>Entire Frame <abbr>[?]</abbr>: 1.5</p><p>Guard Count: 4</p><p>Graph Ops: 2</p>"
    )
    reason = "0/0: tensor 'x' dtype mismatch. expected Float, actual Half"
    files = {
        "index.html": b"<html><h2>Stack trie</h2></html>",
        "-_0_0_0/compilation_metrics_0.html": page.encode(),
        "-_0_1_0/recompile_reasons_1.json": json.dumps([reason]).encode(),
        "-_0_1_0/compilation_metrics_2.html": page.encode(),
    }
    written(tmp_path, files)
    summary = answer("summary", tmp_path)
    (finding,) = summary["findings"]
    assert finding["message"].startswith("`step` recompiled once: `x` dtype")
    assert summary["compile_seconds"] == 3


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("size", [20_000, 700_000])
def test_a_log_may_follow_any_amount_of_data(pack, size):
    data = ROW * (size // len(ROW))
    late = answer("breaks", "-", input=pack(data + LOG))["breaks"]
    assert [each["line"] for each in late] == [
        each["line"] for each in answer("breaks", "-", input=LOG)["breaks"]
    ]
    assert late
    assert b"This is JSON" in run("summary", "-", input=pack(data)).stderr
