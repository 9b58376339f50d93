"""`extract` writes what tlparse does, without its defects."""

import gzip
import hashlib
import json
import os
import re
import resource
import signal
import subprocess
import urllib.error
import urllib.parse
import urllib.request
from html import unescape

import pytest
from harness import BINARY, FIXTURES, SHARED, only_log, output, run, text_of

PUBLIC = SHARED / "corpus-public/tlparse" if SHARED else None
GOLDENS = sorted(PUBLIC.glob("*.expected.json")) if PUBLIC else []
LOG = only_log("2.14/graph_breaks")
COMPILE = {"frame_id": 0, "frame_compile_id": 0, "attempt": 0}
MARKUP = "<img src=x onerror=alert(1)></script>"


def record(payload=None, **members):
    lines = ""
    if payload is not None:
        members["has_payload"] = hashlib.md5(payload.encode()).hexdigest()
        lines = "".join(f"\t{line}\n" for line in payload.split("\n"))
    return f"V0102 03:04:05.678000 42 torch/a.py:7] {json.dumps(members)}\n{lines}"


def artifact(name, payload, encoding="string", **members):
    return record(payload, artifact={"name": name, "encoding": encoding}, **COMPILE | members)


def files_in(folder):
    return {str(path.relative_to(folder)): path for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def extract(out):
    def extract(log, *options):
        """`log` is a path, or the text of a log."""
        stdin = log.encode() if isinstance(log, str) else None
        return run(
            "extract", "-" if stdin else log, "-o", out, "--no-browser", *options, input=stdin
        )

    return extract


def compile_ids(index):
    return re.findall(r'<h3 id="([^"]+)"', index.read_text())


def table_under(heading, page):
    table = re.search(rf"<h2>{heading}</h2><table>(.*?)</table>", page, re.S)
    rows = re.findall(r"<tr>(<td>.*?)</tr>", table[1]) if table else []
    return [re.findall(r"<td>(.*?)</td>", row) for row in rows]


def divergence_in(out, ranks):
    page = (out / "index.html").read_text()
    found = {"ranks": [int(rank) for rank in re.findall(r'href="rank_(\d+)/index.html"', page)]}
    for name in ("compile_ids", "cache", "collectives", "tensor_meta"):
        cell = re.search(rf'<div id="{name}">(.*?)</div>', page)[1]
        groups = [json.loads(f"[{ranks}]") for ranks in re.findall(r"Ranks: ([\d, ]+)", cell)]
        found[name] = {"diverged": cell.startswith("diverged"), "groups": groups}
    del found["compile_ids"]["groups"]
    keys = "delta_ms", "fastest_rank", "fastest_ms", "slowest_rank", "slowest_ms"
    found["runtime"] = [
        {
            "graph": graph,
            **dict(zip(keys, map(float, re.findall(r"[\d.]+", " ".join(cells))), strict=True)),
        }
        for graph, *cells in table_under("Estimated run time", page)
    ] or ("graph_counts_differ" if "different numbers of graphs" in page else None)
    order = [value for _, value in table_under("Execution order", page)]
    found["execution_order"] = None
    if order:
        found["execution_order"] = {
            "order_differs": order[0] == "differs",
            "schedule_mismatch_ranks": [int(rank) for rank in re.findall(r"\d+", order[1])],
            "cache_mismatch_ranks": [int(rank) for rank in re.findall(r"\d+", order[2])],
        }
    found["collectives_parity"] = {
        str(rank): json.loads((out / f"rank_{rank}/collectives_parity.json").read_text())["graphs"]
        for rank in ranks
    }
    return found | {"warning_box": 'class="warning-box"' in page}


def without_timing_defect(name, divergence):
    """tlparse splits ranks 0 to 3 of this job by their estimates of time alone."""
    if name == "multi_rank_runtime.ranks0-3":
        return divergence | {"tensor_meta": {"diverged": False, "groups": []}, "warning_box": False}
    if name == "multi_rank_runtime":
        return divergence | {
            "tensor_meta": {"diverged": True, "groups": [[0, 1, 2, 3], [4], [5, 6]]}
        }
    return divergence


@pytest.mark.parametrize("path", GOLDENS, ids=lambda path: path.name)
def test_golden(path, out):
    golden = json.loads(path.read_text())
    stem = path.name.split(".")[0]
    (source,) = [PUBLIC / stem] if (PUBLIC / stem).is_dir() else PUBLIC.glob(f"{stem}.*.gz")
    inputs = [PUBLIC / name for name in golden.get("inputs", [])]
    output("extract", *(inputs or [source]), "-o", out, "--no-browser", *golden["args"])

    files = files_in(out)
    assert {
        name: hashlib.sha256(file.read_bytes()).hexdigest() if name.endswith(".txt") else None
        for name, file in files.items()
    } == golden["files"]
    for name, mappings in golden.get("lineMappings", {}).items():
        script = r'<script id="lineMappings" type="application/json">(.*?)</script>'
        assert json.loads(re.search(script, files[name].read_text())[1]) == mappings
    if "export_issues" in golden:
        types = re.findall(r"<tr><td>(.*?)</td>", files["index.html"].read_text())
        assert types == golden["export_issues"]
    elif "divergence" in golden:
        for rank, ids in golden["compile_ids"].items():
            assert compile_ids(files[f"rank_{rank}/index.html"]) == ids
        expected = without_timing_defect(
            path.name.removesuffix(".expected.json"), golden["divergence"]
        )
        assert divergence_in(out, expected["ranks"]) == expected
    else:
        assert compile_ids(files["index.html"]) == golden["compile_ids"]


def test_the_raw_files_hold_the_whole_log(extract, out):
    assert extract(LOG, "--strict").returncode == 0
    text = gzip.decompress(LOG.read_bytes())
    assert (out / "raw.log").read_bytes() == text
    records = [
        json.loads(line.split(b"] ", 1)[1]) for line in text.splitlines() if line[:1] != b"\t"
    ]
    table, *lines = map(json.loads, (out / "raw.jsonl").read_text().splitlines())
    assert table == {"string_table": [each["str"][0] for each in records if "str" in each]}
    kept = [each for each in records if not {"str", "chromium_event"} & each.keys()]
    assert len(lines) == len(kept)
    for line, logged in zip(lines, kept, strict=True):
        assert logged.items() <= line.items()
        assert ("payload_filename" in line) == ("has_payload" in logged)
        if line.get("payload_filename", "").endswith(".txt"):
            payload = (out / line["payload_filename"]).read_bytes()
            assert hashlib.md5(payload).hexdigest() == logged["has_payload"]
    events = json.loads((out / "chromium_events.json").read_text())
    assert len(events) == sum("chromium_event" in each for each in records)


def test_a_line_of_raw_jsonl(extract, out):
    extract(record(dynamo_start={"stack": []}, **COMPILE))
    table, line = (out / "raw.jsonl").read_text().splitlines()
    assert table == '{"string_table":[null]}'
    assert re.sub(r'"\d{4}-', '"YEAR-', line) == (
        '{"attempt":0,"dynamo_start":{"stack":[]},"frame_compile_id":0,"frame_id":0,"lineno":7,'
        '"pathname":" torch/a.py","thread":42,"timestamp":"YEAR-01-02T03:04:05.678000Z"}'
    )


def test_json_is_sorted_and_indented_or_else_left_alone(extract, out):
    value = {"b": [1, 2.5, {}, [], None], "a": {"é\x01": "\U0001f600\n\\u"}, "": True}
    payloads = [json.dumps(value), "[1e-05, -1.5e-07, 1e+16]", "[NaN]", "plain words"]
    extract("".join(artifact("j", payload, "json") for payload in payloads))
    assert [(out / f"-_0_0_0/j_{n}.json").read_text() for n in range(4)] == [
        json.dumps(value, indent=2, sort_keys=True, ensure_ascii=False),
        "[\n  0.00001,\n  -1.5e-7,\n  1e16\n]",
        *payloads[2:],
    ]


@pytest.mark.parametrize(
    "options",
    [
        ("2.14/graph_breaks", "-i"),
        ("2.14/failure", "-p"),
        ("2.9/multi_rank_diverge", "--all-ranks-html"),
    ],
)
def test_every_link_leads_somewhere(options, extract, out):
    assert extract(FIXTURES / options[0], options[1]).returncode == 0
    for page in out.rglob("*.html"):
        for address in re.findall(r'href="([^"]*)"', page.read_text()):
            path, _, anchor = urllib.parse.unquote(unescape(address)).partition("#")
            target = page.parent / path if path else page
            assert target.is_file(), (page, address)
            assert not anchor or f'id="{anchor}"' in target.read_text(), (page, address)


def test_log_text_stays_text_and_names_stay_inside(extract, out, tmp_path):
    metrics = {"restart_reasons": [MARKUP], "fail_type": MARKUP, "co_name": MARKUP}
    log = "".join(
        [
            *(
                artifact(name, "x")
                for name in ("../../up", str(tmp_path / "root"), "n" * 5000, MARKUP)
            ),
            record(MARKUP, dump_file={"name": "../../dumped"}),
            record(MARKUP, inductor_output_code={"filename": MARKUP}, **COMPILE),
            record(link={"name": MARKUP, "url": "javascript:alert(1)"}, **COMPILE),
            record(compilation_metrics=metrics, **COMPILE),
            record("x", unknown={}).replace('"has_payload": "', '"has_payload": "../../'),
        ]
    )
    assert extract(log, "-i", "--custom-header-html", "<b>mine</b>").returncode == 0
    assert list(tmp_path.iterdir()) == [out]
    assert len(list(out.glob("-_0_0_0/*.txt"))) == 4
    pages = "".join(page.read_text() for page in out.rglob("*.html"))
    assert "<img" not in pages
    assert 'href="javascript' not in pages
    assert "&lt;img" in (out / "failures_and_restarts.html").read_text()
    assert "<b>mine</b>" in (out / "index.html").read_text()


def test_a_directory_is_replaced_only_when_asked_and_only_by_a_whole_report(extract, out):
    out.mkdir()
    (out / "mine").write_text("kept")
    assert b"--overwrite" in extract(LOG).stderr
    assert extract("no log", "--overwrite").returncode == 2

    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    full = run("extract", LOG, "-o", out, "--overwrite", preexec_fn=fill_the_disk)
    assert (full.returncode, b"Cannot write" in full.stderr) == (2, True)
    assert os.listdir(out) == ["mine"]
    assert extract(LOG, "--overwrite").returncode == 0
    assert not (out / "mine").exists()
    assert not list(out.glob(".*"))


def test_the_input_is_never_deleted(extract, out, tmp_path):
    extract(LOG)
    (tmp_path / "link.log").symlink_to(out / "raw.log")
    for path in (out / "raw.log", out, tmp_path / "link.log"):
        assert b"would delete the log" in extract(path, "--overwrite").stderr
    assert (out / "raw.log").exists()


def test_latest_reads_the_newest_log(extract, out, tmp_path):
    logs = tmp_path / "logs"
    logs.mkdir()
    for name, text, time in [
        ("a", artifact("new", "x"), 2),
        ("b", artifact("old", "x"), 1),
        ("c", "", 3),
    ]:
        (logs / name).write_text(text)
        os.utime(logs / name, (time, time))
    assert b"--latest" in extract(logs).stderr
    assert not out.exists()
    assert extract(logs, "--latest").returncode == 0
    assert (out / "-_0_0_0/new_0.txt").exists()


@pytest.mark.parametrize(
    ("log", "option", "status"),
    [
        (artifact("a", "x") + record(new_kind={}), "--strict", 0),
        (artifact("a", "x").replace("\tx", "\ty") + artifact("b", "x"), "--strict", 1),
        (artifact("a", "x") + "other output\n", "--strict", 1),
        (artifact("a", "x", rank=0) + artifact("a", "x", rank=1), "--strict", 1),
        (artifact("a", "x", "yaml"), "--strict", 1),
        (record(str=["a.py", 0]) + artifact("a", "x"), "--strict-compile-id", 0),
        (artifact("a", "x") + record(new_kind={}), "--strict-compile-id", 1),
    ],
)
def test_strictness(log, option, status, extract):
    assert extract(log, option).returncode == status
    assert extract(log, "--overwrite").returncode == 0


def test_ranks_may_share_a_file_or_have_several(extract, out, tmp_path):
    ranks = sorted((FIXTURES / "2.9/multi_rank_diverge").glob("*.gz"))
    extract(
        "".join(gzip.decompress(path.read_bytes()).decode() for path in ranks), "--all-ranks-html"
    )
    assert (out / "rank_1/raw.log").read_bytes() == gzip.decompress(ranks[1].read_bytes())
    assert "warning-box" in (out / "index.html").read_text()

    for name in "ab":
        (tmp_path / f"dedicated_log_torch_trace_rank_0_{name}.log").write_text(artifact(name, "x"))
    assert extract(tmp_path, "--all-ranks-html", "--overwrite").returncode == 0
    assert sorted(os.listdir(out / "rank_0/-_0_0_0")) == ["a_0.txt", "b_1.txt"]


def test_the_failures_page_has_the_recompile_limit(extract, out):
    extract(text_of("2.14/recompile_limit").decode())
    assert "status-error" in (out / "index.html").read_text().split("</style>")[1]
    assert "limit" in (out / "failures_and_restarts.html").read_text().split("</style>")[1]


def test_under_the_name_tlparse_it_extracts(tmp_path):
    (tmp_path / "tlparse").symlink_to(BINARY)
    subprocess.run(["./tlparse", LOG, "-pi", "--no-browser"], cwd=tmp_path, check=True)
    assert (tmp_path / "tl_out/provenance_tracking_-_0_0_0.html").exists()


def test_serve(out):
    command = [BINARY, "extract", LOG, "-o", out, "--serve", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert direct.open(address).read() == (out / "index.html").read_bytes()
            assert direct.open(address + "raw.log").read() == (out / "raw.log").read_bytes()
            with pytest.raises(urllib.error.HTTPError, match="404"):
                direct.open(address + "../out/raw.log")
        finally:
            server.terminate()
