"""Logs of several formats, opened together or joined in one file."""

import gzip
import re
import shutil

import pytest
from harness import FIXTURES, answer, only_log, output, run, text_of

ALL_FACETS = ["compiles", "console", "modules", "ops", "lazy"]
FILES = FIXTURES.parent
TRACE = only_log("2.14/graph_breaks")
CONSOLE = FILES / "torch_logs/2.14/breaks.stderr.gz"  # another run of the trace's program
LIMIT = FILES / "torch_logs/2.14/limit.stderr.gz"
TABLE = FILES / "comm/2.14/fsdp2/noise_3.txt.gz"
DUMP = FILES / "comm/2.14/fsdp2/noise_3.json.gz"
OP_TRACE = FILES / "op_trace/1/transformer.jsonl.gz"
XLA = FILES / "xla/2.14/save_tensors.txt.gz"


def unpacked(path):
    return gzip.decompress(path.read_bytes())


def saved(path, *texts):
    path.write_bytes(b"".join(texts))
    return path


def as_pid(text, pid):
    return re.sub(rb"(?m)^([VIWE]\d{4} [\d:.]+) \d+ ", rb"\1 %d " % pid, text)


def pid_of(log):
    return answer("summary", log)["processes"][0]["pid"]


def essence(*paths):
    """What each facet's command says, without what depends on the names of files."""
    ops = answer("ops", *paths)
    return {
        "breaks": [(each["line"], each["count"]) for each in answer("breaks", *paths)["breaks"]],
        "collectives": answer("comm", *paths)["collectives"],
        "ops": {each["name"]: each["count"] for each in ops["ops"]},
        "runs": ops["graphs"]["total"],
    }


@pytest.fixture(params=["folder", "archive", "one file", "one file, backwards"])
def everything(request, tmp_path):
    folder = tmp_path / "run"
    folder.mkdir()
    if request.param.startswith("one file"):
        texts = [unpacked(each) for each in (TRACE, CONSOLE, TABLE, OP_TRACE, XLA)]
        return saved(folder / "all.log", *texts[:: -1 if "backwards" in request.param else 1])
    for path in (TRACE, CONSOLE, DUMP, OP_TRACE, XLA):
        shutil.copy(path, folder)
    return folder if request.param == "folder" else shutil.make_archive(folder, "zip", folder)


def test_each_facet_answers_as_it_does_alone(everything):
    summary, alone = answer("summary", everything), answer("summary", TRACE)
    assert summary["has"] == ALL_FACETS
    assert summary["problems"] == []
    for key in ("format", "fingerprint", "compile_ids"):
        assert summary[key] == alone[key]
    assert essence(everything) == essence(TRACE, DUMP, OP_TRACE, XLA)
    assert answer("breaks", everything)["breaks"] == answer("breaks", TRACE)["breaks"]
    assert answer("comm", everything)["collectives"] == answer("comm", DUMP)["collectives"]
    assert answer("ops", everything)["graphs"]["total"] == answer("ops", XLA)["graphs"]["total"]


def test_every_artifact_can_be_read(everything):
    listed = answer("ls", everything)["artifacts"]
    assert len(listed) == len(answer("ls", TRACE)["artifacts"] + answer("ls", XLA)["artifacts"])
    graph = answer("ls", XLA)["artifacts"][-1]["name"]
    assert output("cat", everything, listed[-1]["name"]) == output("cat", XLA, graph)
    name = "0_0_1/dynamo_output_graph_0.txt"
    assert output("cat", everything, name) == output("cat", TRACE, name)


@pytest.mark.parametrize("level", ["identity", "source", "structure"])
def test_redaction_keeps_every_facet_once(everything, level, tmp_path):
    redacted = tmp_path / "redacted.log.gz"
    output("redact", everything, "-o", redacted, "--level", level)
    summary, before = answer("summary", redacted), answer("summary", everything)
    assert summary["has"] == ALL_FACETS
    assert summary["problems"] == []
    for count in ("compiles", "graph_breaks"):
        assert summary["counts"][count] == before["counts"][count]
    assert answer("comm", redacted)["collectives"] == answer("comm", DUMP)["collectives"]
    assert answer("ops", redacted)["graphs"]["total"] == answer("ops", XLA)["graphs"]["total"]
    assert level == "identity" or b"inner_helper" not in unpacked(redacted)


def test_an_empty_op_trace_hides_nothing(tmp_path):
    header = unpacked(OP_TRACE).split(b"\n")[0]
    empty = saved(tmp_path / "ops.jsonl", header, b'\n{"end": true}\n')
    summary = answer("summary", empty, TRACE)
    assert summary["has"] == ["compiles", "ops"]
    assert summary["verdict"] == answer("summary", TRACE)["verdict"]
    assert answer("summary", empty)["verdict"] == "No calls were recorded."


def test_a_warning_in_the_middle_of_xla_text_hides_nothing(tmp_path):
    lines = unpacked(XLA).splitlines(keepends=True)
    middle = lines.index(b"## END_GRAPH\n") + 1
    log = saved(tmp_path / "out.log", *lines[:middle], unpacked(LIMIT), *lines[middle:])
    kinds = [
        sorted(each["kind"] for path in paths for each in answer("summary", path)["findings"])
        for paths in ([log], [XLA, LIMIT])
    ]
    assert kinds[0] == kinds[1]
    assert len(answer("summary", log)["processes"]) == 1


def test_a_table_is_found_however_late_it_comes(tmp_path):
    chatter = b"step done, and all is well\n" * 40_000
    log = saved(tmp_path / "out.log", unpacked(CONSOLE), chatter, unpacked(TABLE))
    assert answer("comm", log)["collectives"] == answer("comm", TABLE)["collectives"]
    assert answer("grep", "-c", "all is well", log)["total"] == 40_000


def test_output_that_only_looks_like_another_format_changes_nothing(tmp_path):
    log = saved(tmp_path / "out.log", unpacked(CONSOLE), b"FORWARD PASS\nMetric: accuracy\n")
    summary = answer("summary", log)
    assert summary["has"] == ["compiles", "console"]
    assert summary["counts"] == answer("summary", CONSOLE)["counts"]


@pytest.mark.parametrize("same_pid", [False, True])
def test_console_output_of_another_program_is_a_process_of_its_own(same_pid, tmp_path):
    text = unpacked(LIMIT)
    if same_pid:  # as in a container, a month later
        text = re.sub(rb"(?m)^([VIWE])12", rb"\g<1>01", as_pid(text, pid_of(TRACE)))
    summary = answer("summary", TRACE, saved(tmp_path / "out.log", text))
    alone = [answer("summary", each)["counts"]["compiles"] for each in (TRACE, LIMIT)]
    assert [each["compiles"] for each in summary["processes"]] == alone


def test_stray_warnings_do_not_spoil_a_healthy_trace(tmp_path):
    warning = b"W0101 00:00:00.000000 5 torch/distributed/run.py:774] Setting OMP_NUM_THREADS\n"
    healthy = only_log("2.14/cache_warm")
    summary = answer("summary", healthy, saved(tmp_path / "err.log", warning))
    assert summary["healthy"]
    assert summary["has"] == ["compiles", "console"]


def test_the_console_gives_an_old_trace_its_recompile_reasons():
    trace = only_log("2.4/recompiles")
    console = FILES / "torch_logs/2.4/recompile_causes.stderr.gz"

    def inferred(*paths):
        return [
            each["causes"][0]["inferred"] for each in answer("recompiles", *paths)["recompiles"]
        ]

    assert inferred(trace) == [True] * 6
    assert inferred(trace, console) == [False] * 6


def test_an_exception_is_added_only_where_the_trace_lacks_it(tmp_path):
    text = unpacked(FILES / "torch_logs/2.14/backend_fails.stderr.gz")
    crash = saved(tmp_path / "err.log", text[text.index(b"Traceback (most") :])
    kind = answer("failures", crash)["failures"][0]["type"]

    def count(*paths):
        return [each["type"] for each in answer("failures", *paths)["failures"]].count(kind)

    assert count(only_log("2.14/cache_warm"), crash) == 1
    failed = only_log("2.14/failure_kinds")
    assert count(failed, crash) == count(failed) > 0


def test_the_console_tells_of_compiles_after_a_cut(tmp_path):
    text = text_of("2.14/graph_breaks")
    start = (
        text.rindex(b"\n", 0, text.index(b'"dynamo_output_graph"', text.index(b'"frame_id": 8,')))
        + 1
    )
    cut = saved(tmp_path / "cut.log", text[:start])
    time = re.match(rb"V(\d{4} [\d:.]+)", text)[1]
    console = re.sub(rb"(?m)^([VIWE])\d{4} [\d:.]+", rb"\g<1>" + time, unpacked(CONSOLE), count=1)
    console = saved(tmp_path / "out.log", as_pid(console, pid_of(TRACE)))

    def lines(*paths):
        return sorted(each["line"] for each in answer("breaks", *paths)["breaks"])

    assert answer("failures", cut)["unfinished"] != []
    assert answer("failures", cut, console)["unfinished"] == []
    assert lines(cut) != lines(TRACE)
    assert lines(cut, console) == lines(TRACE)


def test_a_digest_covers_the_compiles_of_mixed_input(everything, tmp_path):
    digest = tmp_path / "all.digest"
    output("digest", everything, "-o", digest)
    assert answer("summary", digest)["has"] == ["compiles"]
    for command in ("breaks", "recompiles", "failures", "compiles"):
        assert answer(command, digest) == answer(command, everything)


def test_console_output_beside_a_digest_is_neither_counted_nor_dropped_in_silence(tmp_path):
    digest = tmp_path / "trace.digest"
    output("digest", TRACE, "-o", digest)
    summary = answer("summary", digest, CONSOLE)
    assert summary["counts"] == answer("summary", TRACE)["counts"]
    assert any("not added to a digest" in note for note in summary["notes"])


def test_extract_and_digest_take_the_trace(everything, tmp_path):
    output("extract", everything, "-o", tmp_path / "report", "--no-browser")
    assert (tmp_path / "report/index.html").exists()
    output("digest", everything, "-o", tmp_path / "digest")
    digested = answer("summary", tmp_path / "digest")
    assert digested["compile_ids"] == answer("summary", TRACE)["compile_ids"]
    assert output("check", everything, "--max-breaks", 13, "--max-failures", 1)


def test_each_answer_names_the_file_that_it_is_from():
    paths = (TRACE, CONSOLE, DUMP, XLA)
    assert answer("comm", *paths)["dumps"][0]["file"] == str(DUMP)
    assert answer("ops", *paths)["graphs"]["runs"][0]["file"] == str(XLA)
    assert {each["file"] for each in answer("ls", *paths)["artifacts"]} == {str(TRACE), str(XLA)}
    assert output("lines", *paths, "--bare") == output("lines", CONSOLE, "--bare")
    shown = answer("lines", *paths)["lines"]
    assert {each["compile"] for each in shown} - {None} <= set(
        answer("summary", TRACE)["compile_ids"]
    )
    assert any(each["compile"] for each in shown)


def test_a_digest_hides_nothing_that_is_beside_it(tmp_path):
    digest = tmp_path / "digest"
    output("digest", TRACE, "-o", digest)
    assert essence(digest, CONSOLE, DUMP, XLA) == essence(TRACE, DUMP, XLA)
    assert output("lines", digest, CONSOLE, "--bare") == output("lines", CONSOLE, "--bare")
    for command in ("time", "guards", "ls", "shapes", "records"):
        refused = run(command, digest, DUMP)
        assert b"A digest cannot tell this" in refused.stdout + refused.stderr, command


def test_console_output_of_another_process_does_not_hide_the_traces_times():
    assert answer("summary", TRACE, LIMIT)["not_logged"] == []
    assert answer("time", TRACE, LIMIT)["seconds"] == answer("time", TRACE)["seconds"]


def test_an_artifact_of_a_log_can_be_read_among_digests(tmp_path):
    digest = tmp_path / "digest"
    output("digest", only_log("2.14/recompiles"), "-o", digest)
    name = "0_0_1/dynamo_output_graph_0.txt"
    assert output("cat", digest, TRACE, f"pid_{pid_of(TRACE)}/{name}") == output("cat", TRACE, name)


def test_a_printed_table_does_not_take_the_ranks_from_dumps(tmp_path):
    torchrun = unpacked(FILES / "torch_logs/2.14/torchrun.stderr.gz")
    saved(tmp_path / "console.txt", torchrun, unpacked(TABLE))
    for rank in (0, 1):
        saved(tmp_path / f"comm_rank{rank}.json", unpacked(DUMP))
    (dump,) = answer("comm", tmp_path, "--rank", 1)["dumps"]
    assert dump["file"].endswith("comm_rank1.json")


def test_xla_text_stays_with_the_console_that_it_is_in(tmp_path):
    metrics = unpacked(FILES / "xla/2.14/metrics_report.txt.gz")
    console = saved(tmp_path / "console.txt", unpacked(LIMIT), metrics)
    processes = answer("summary", XLA, console)["processes"]
    assert [each["has"] for each in processes] == [
        ["compiles", "console", "ops", "lazy"],
        ["ops", "lazy"],
    ]


def test_extract_finds_the_trace_below_the_console_output(tmp_path):
    (tmp_path / "run/trace").mkdir(parents=True)
    shutil.copy(TRACE, tmp_path / "run/trace")
    shutil.copy(CONSOLE, tmp_path / "run")
    output("extract", tmp_path / "run", "-o", tmp_path / "report", "--no-browser")
    assert (tmp_path / "report/raw.log").read_bytes() == unpacked(TRACE)


def test_a_digest_says_what_it_leaves_out(tmp_path):
    result = run("digest", TRACE, DUMP, OP_TRACE, "-o", tmp_path / "digest")
    assert b"for 1 process." in result.stdout
    assert b"dumps and ops are left out" in result.stderr
