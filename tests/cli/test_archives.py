"""Logs in zip and tar files, and in the folders that tlparse writes."""

import gzip
import io
import shutil
import tarfile
import zipfile

import pytest
from harness import answer, only_log, output, run, text_of

LOG = text_of("2.14/graph_breaks")
OTHER_LOG = text_of("2.14/export")
GRAPH = "0_0_1/dynamo_output_graph_0.txt"
LONG_NAME = "a" * 90 + "/" + "b" * 60 + "/trace.log"
INDEX = b"<html><body><h2>Stack trie</h2></body></html>"
OUTPUT_CODE = b"# AOT ID: ['0_inference']\nfrom ctypes import c_void_p, c_long\nimport torch\n"
REPORT = {
    "-_0_0_0/inductor_output_code_3.txt": OUTPUT_CODE,
    "-_0_0_0/error_4.txt": b"[rank0]:W1225 04:05:16.279000 7 torch/_dynamo/a.py:1] [0/0] x\n",
    "compile_directory.json": b"{}",
    "index.html": INDEX,
    "raw.jsonl": b'{"string_table":[null]}\n',
}


class Pipe(io.BytesIO):
    """Makes a zip's writer give each size after its file."""

    def seek(self, *_):
        raise OSError


def zipped(files, method=zipfile.ZIP_DEFLATED, sink=io.BytesIO, zip64=False):
    packed = sink()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            with archive.open(name, "w", force_zip64=zip64) as entry:
                entry.write(content)
    return packed.getvalue()


def tarred(files, mode="w", dialect=tarfile.PAX_FORMAT):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode, format=dialect) as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def names(summary):
    return [file["name"].removeprefix("(standard input)/") for file in summary["files"]]


def refusal(content):
    result = run("-", input=content)
    assert result.returncode == 2
    return result.stderr.decode()


PACKERS = {
    "deflated": zipped,
    "stored": lambda files: zipped(files, zipfile.ZIP_STORED),
    "zip64": lambda files: zipped(files, zip64=True),
    "deflated in a pipe": lambda files: zipped(files, sink=Pipe),
    "stored in a pipe": lambda files: zipped(files, zipfile.ZIP_STORED, Pipe),
    "zip64 in a pipe": lambda files: zipped(files, sink=Pipe, zip64=True),
    "pax": tarred,
    "gnu": lambda files: tarred(files, dialect=tarfile.GNU_FORMAT),
    "ustar": lambda files: tarred(files, dialect=tarfile.USTAR_FORMAT),
    "tar.gz": lambda files: tarred(files, "w:gz"),
}
each_packer = pytest.mark.parametrize("pack", PACKERS.values(), ids=PACKERS.keys())


@each_packer
def test_an_archive_reads_as_the_log_in_it(pack, tmp_path):
    litter = {"__MACOSX/._trace.log": b"\0\5\26\7", "logs/.DS_Store": b"\0"}
    (tmp_path / "packed").write_bytes(pack({**litter, LONG_NAME: LOG, "empty": b""}))
    summary = answer("summary", tmp_path / "packed", "--strict")
    assert names(summary) == [f"{tmp_path}/packed/{LONG_NAME}"]
    assert summary["fingerprint"] == answer("summary", "-", input=LOG)["fingerprint"]
    assert summary["notes"] == ["Passed over, as not logs: `empty`."]
    assert output("cat", tmp_path / "packed", GRAPH) == output("cat", "-", GRAPH, input=LOG)


@each_packer
def test_a_cut_off_archive_gives_what_it_has(pack):
    whole = pack({"first.log": OTHER_LOG, "second.log": LOG})
    summary = answer("summary", "-", input=whole[: len(whole) * 3 // 4])
    assert names(summary) == ["first.log", "second.log"]
    assert summary["compile_ids"]
    assert any("cut off in `second.log`" in each["message"] for each in summary["problems"])


def test_archives_nest():
    inner = tarred({"trace.log.gz": gzip.compress(LOG)}, "w:gz")
    summary = answer("summary", "-", "--strict", input=zipped({"job.tar.gz": inner}))
    assert names(summary) == ["job.tar.gz/trace.log.gz"]


def test_a_changed_byte_is_noticed():
    packed = zipped({"trace.log": LOG}, zipfile.ZIP_STORED).replace(b"forward", b"forwerd", 1)
    problems = answer("summary", "-", input=packed)["problems"]
    assert "`trace.log` does not match its checksum" in problems[0]["message"]


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_a_damaged_header_costs_one_file(pack):
    packed = bytearray(pack({"first.log": OTHER_LOG, "second.log": b"lost", "third.log": LOG}))
    name = packed.index(b"second.log")
    packed[name - 30 if pack is zipped else name] ^= 1
    summary = answer("summary", "-", input=bytes(packed))
    assert names(summary) == ["first.log", "third.log"]
    assert "the archive is damaged" in summary["problems"][0]["message"]


def test_an_archive_that_unpacks_without_end_is_stopped():
    bomb = gzip.compress(gzip.compress(tarred({"zeros": bytes(1 << 20)})) * 200)
    assert "unpacks to over 4,000 times its size" in refusal(bomb)


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (zipped({}), "no files in it"),
        (zipped({"trace.log": LOG}, zipfile.ZIP_BZIP2), "method other than deflate"),
        (zipped({"model/data.pkl": b"\x80\2", "model/data/0": LOG}), "checkpoint"),
        (INDEX, "front page of a tlparse report"),
        (OUTPUT_CODE, "code that Inductor generated"),
        (b'<pre style="">\n<span># AOT ID: [0]</span>', "for one graph, not a log"),
        (REPORT["raw.jsonl"], "raw.jsonl, which lacks"),
        (zipped(under("tl_out", REPORT)), "report has no raw.log"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_log_gets_advice(content, advice):
    assert advice in refusal(content)


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_tlparse_report_opens_as_its_log(is_zipped, tmp_path):
    files = under("tl_out", {**REPORT, "raw.log": LOG, "raw.log.gz": gzip.compress(LOG)})
    folder = written(tmp_path, {"report.zip": zipped(files)} if is_zipped else files)
    summary, plain = answer("summary", folder), answer("summary", "-", input=LOG)
    assert len(summary.pop("files")) == len(plain.pop("files"))
    assert summary == plain


def test_so_does_one_of_several_ranks(tmp_path):
    files = {"index.html": b"<html>", "chromium_events.json": b"[]"}
    for rank, log in enumerate([LOG, OTHER_LOG]):
        files |= under(f"rank_{rank}", {**REPORT, "raw.log": log})
    summary = answer("summary", written(tmp_path, files))
    assert names(summary) == [f"{tmp_path}/rank_{rank}/raw.log" for rank in range(2)]
    assert not any("Passed over" in note for note in summary["notes"])


def test_a_report_beside_its_log_is_not_counted_again(tmp_path):
    written(tmp_path, {**under("a_report", {**REPORT, "raw.log": LOG}), "trace.log": LOG})
    assert names(answer("summary", tmp_path)) == [f"{tmp_path}/trace.log"]


def test_a_log_beside_a_lone_index_is_read(tmp_path):
    shutil.copy(only_log("2.14/export").parents[3] / "torch_logs/2.14/breaks.stderr.gz", tmp_path)
    assert answer("summary", written(tmp_path, {"index.html": INDEX}))["format"] == "torch_logs"


def test_redacting_an_archive_is_redacting_its_log(tmp_path):
    archive = written(tmp_path, {"logs.zip": zipped({"trace.log": LOG})}) / "logs.zip"
    output("redact", archive, "-o", tmp_path / "packed.log")
    output("redact", "-", "-o", tmp_path / "plain.log", input=LOG)
    assert (tmp_path / "packed.log").read_bytes() == (tmp_path / "plain.log").read_bytes()
    assert answer("privacy", archive)["findings"][0]["places"][0]["file"] == f"{archive}/trace.log"
    archive = archive.rename(tmp_path / "logs")  # no output may be named .zip in any case
    assert b"is the log being read" in run("redact", archive, "-o", archive, "--force").stderr
