"""A log of any format, as people really send it, gives the answers of the clean file."""

import gzip
import io
import json
import lzma
import re
import tarfile
import zipfile

import pytest
from harness import FIXTURES, answer, output, text_of

LOGS = {
    "trace": text_of("2.14/graph_breaks"),
    **{
        name: gzip.decompress((FIXTURES.parent / path).read_bytes())
        for name, path in {
            "console": "torch_logs/2.14/mixed.stderr.gz",
            "comm_json": "comm/2.6/tensor_parallel/noise_1.json.gz",
            "comm_table": "comm/2.6/tensor_parallel/noise_1.txt.gz",
            "op_trace": "op_trace/1/lazy_step.jsonl.gz",
            "lazy": "xla/2.14/save_tensors.txt.gz",
        }.items()
    },
}


def each_line(before, after=b""):
    """`before` may hold a %d, for a number that changes."""
    return lambda log: b"".join(
        before.replace(b"%d", b"%02d" % (number % 60)) + line + after + b"\n"
        for number, line in enumerate(log.removesuffix(b"\n").split(b"\n"))
    )


def crlf(log):
    return log.replace(b"\n", b"\r\n")


def zipped(log):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.mkdir("run")
        archive.writestr("__MACOSX/run/._log.txt", b"\0\5\26\7")
        archive.writestr("run/.DS_Store", b"\0\0\0\1Bud1")
        archive.writestr("run/log.txt", log)
    return packed.getvalue()


def tarred(log):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        entry = tarfile.TarInfo("./run/deep/log")
        entry.size = len(log)
        archive.addfile(entry, io.BytesIO(log))
    return packed.getvalue()


def zstd_frame(block):
    """One raw block, so that the test needs no compressor."""
    return b"\x28\xb5\x2f\xfd\x00\x38" + (len(block) << 3 | 1).to_bytes(3, "little") + block


def notebook(log):
    printed = {"output_type": "stream", "name": "stderr", "text": log.decode().splitlines(True)}
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": ["# Why is it slow?"]},
        {"cell_type": "code", "metadata": {}, "outputs": [printed], "source": ["train()"]},
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1).encode()


FORMS = {
    "crlf": crlf,
    "bom": lambda log: b"\xef\xbb\xbf" + log,
    "powershell": lambda log: crlf(log).decode().encode("utf-16"),
    "utf16_without_bom": lambda log: log.decode().encode("utf-16-le"),
    "utf16_big_endian": lambda log: log.decode().encode("utf-16-be"),
    "no_final_newline": lambda log: log.removesuffix(b"\n"),
    "blank_lines": lambda log: b"\n\n \n" + log + b"\n\n",
    "title_and_prompt": lambda log: b"Run of Tuesday\n\n(env) me@box:~$ cat log\n" + log,
    "legacy_title": lambda log: "Résumé\n".encode("cp1252") + log,
    "fence": lambda log: b"It fails:\n\n```text\n" + log.removesuffix(b"\n") + b"\n```\nThanks!\n",
    "notebook": notebook,
    "gzip_members": lambda log: gzip.compress(log[:999]) + gzip.compress(log[999:]),
    "zip": zipped,
    "tar_gz": tarred,
    "xz": lambda log: lzma.compress(log, preset=0),
    "zstd": lambda log: b"".join(
        zstd_frame(log[at : at + 9999]) for at in range(0, len(log), 9999)
    ),
    "torchrun": each_line(b"[default0]:"),
    "slurm": each_line(b"0: "),
    "ray": each_line(b"\x1b[36m(Worker pid=41)\x1b[0m "),
    "ci": each_line(b"2026-01-02T03:04:%d.1234567Z "),
    "colour": each_line(b"\x1b[32m", b"\x1b[0m"),
    "everything": lambda log: zipped(crlf(each_line(b"0: ")(log)).decode().encode("utf-16")),
}


def gist(log):
    """What a reader would take from the log, without its file's name or line numbers."""
    summary = answer("-", input=log)
    facts = {name: summary[name] for name in ("format", "verdict", "counts", "compile_ids")}
    facts["findings"] = [finding["message"] for finding in summary["findings"]]
    facts["problems"] = summary["problems"]
    if summary["format"] == "comm_debug":
        facts["modules"] = answer("comm", "-", input=log)["modules"]
    elif summary["format"] in ("op_trace", "xla"):
        facts["ops"] = answer("ops", "-", input=log)["ops"]
    else:
        facts["artifacts"] = [
            (each["name"], each["size"]) for each in answer("ls", "-", input=log)["artifacts"]
        ]
    return facts


@pytest.fixture(scope="module", params=LOGS)
def clean(request):
    return LOGS[request.param], gist(LOGS[request.param])


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_reads_as_the_clean_log(form, clean):
    log, expected = clean
    assert gist(FORMS[form](log)) == expected


@pytest.mark.parametrize("width", [1, 2, 4, 8])
def test_payloads_whose_tabs_became_spaces_keep_their_checksums(width):
    log = LOGS["trace"].replace(b"\n\t", b"\n" + b" " * width)
    assert gist(log) == gist(LOGS["trace"])
    assert answer("-", "--strict", input=log)["problems"] == []


@pytest.mark.parametrize("form", ["ci", "ray", "powershell", "notebook", "zstd"])
def test_redacting_a_saved_form_is_redacting_the_clean_log(form, tmp_path):
    output("redact", "-", "-o", tmp_path / "clean", input=LOGS["trace"])
    output("redact", "-", "-o", tmp_path / "saved", input=FORMS[form](LOGS["trace"]))
    assert gist((tmp_path / "saved").read_bytes()) == gist((tmp_path / "clean").read_bytes())


def test_a_name_decides_nothing(clean, tmp_path):
    log, expected = clean
    for name in ("log.zip", "notes (1).json", "a.log.gz", "no_extension"):
        (tmp_path / name).write_bytes(log)
        assert answer(tmp_path / name)["verdict"] == expected["verdict"]


def test_other_output_is_reported_and_costs_nothing():
    log = re.sub(rb"\n(?=\t *return|V.*dynamo_start)", b"\nepoch 3: loss 0.2\n", LOGS["trace"])
    noisy = gist(log)
    assert {problem["kind"] for problem in noisy["problems"]} == {"foreign_line"}
    assert noisy["artifacts"] == gist(LOGS["trace"])["artifacts"]
    verified = answer("summary", "-", input=log)["counts"]
    assert verified["compiles"] == gist(LOGS["trace"])["counts"]["compiles"]


def test_a_legacy_code_page_in_console_output_reads_as_its_characters():
    log = LOGS["console"].decode().replace("/home/user", "/home/zoë")
    assert log != LOGS["console"].decode()
    breaks = answer("breaks", "-", input=log.encode("cp1252", "replace"))["breaks"]
    assert breaks == answer("breaks", "-", input=log.encode())["breaks"]
    assert "zoë" in breaks[0]["file"]


@pytest.mark.parametrize("form", ["gzip_members", "zip", "tar_gz", "xz", "zstd", "notebook"])
def test_a_cut_file_gives_what_it_has_and_says_where_it_ends(form):
    saved = FORMS[form](LOGS["trace"])
    cut, whole = answer("-", input=saved[: len(saved) * 3 // 4]), gist(LOGS["trace"])
    assert cut["compile_ids"]
    assert cut["compile_ids"] == whole["compile_ids"][: len(cut["compile_ids"])]
    damage = next(each for each in cut["problems"] if each["kind"] == "damaged_file")
    assert damage["message"].startswith("Only part is readable")


def test_a_log_cut_inside_a_character_says_so():
    log = LOGS["console"] + "I0101 00:00:00.000000 7 torch/a.py:1] é".encode()[:-1]
    (problem,) = answer("-", input=log)["problems"]
    assert (problem["kind"], problem["line"]) == ("cut_off", log.count(b"\n") + 1)
