"""tlview.load, and that its answers are of the types that it promises."""

import html
import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import types
import typing
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import tlview
from harness import BINARY, FIXTURES, ROOT, answer, bytes_read_by, only_log, output, text_of
from tlview.log import DamageWarning, Error, Log

LOGS = {
    "guards": "trace/2.9/recompile_limit",
    "recompiles": "trace/2.9/recompile_limit",
    "failures": "trace/2.14/failure",
    "cache": "trace/2.14/cache_changed_config",
    "shapes": "trace/2.14/dynamic_shapes",
    "ranks": "trace/2.9/multi_rank_diverge",
    "export": "trace/2.14/export_issues",
    "comm": "comm/2.14/odd_layer/noise_3.json.gz",
    "runtime": "profiled/cpu/broadcast",
    "ops": "op_trace/1/transformer.jsonl.gz",
}
RELEASED = [*LOGS, "summary", "breaks", "time", "compiles", "environment", "privacy", "ls"]
ARGUMENTS = {
    "guards": ["0/1"],
    "diff": [Log([FIXTURES / "2.6/recompiles"])],
    "compile": ["0/0"],
    "search": ["Graph break"],
    "explain": ["logging"],
}
LATER = ["diff", "compile", "search", "explain", "roots", "check", "source_files", "records"]


def log_for(name):
    return FIXTURES.parent / LOGS.get(name, "trace/2.6/graph_breaks")


@pytest.fixture(autouse=True)
def built_binary(monkeypatch):
    monkeypatch.setenv("TLVIEW_BINARY", str(BINARY))


def mismatches(value, kind, path):
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.NotRequired:
        yield from mismatches(value, arguments[0], path)
    elif origin in (typing.Union, types.UnionType):
        yield from min((list(mismatches(value, each, path)) for each in arguments), key=len)
    elif typing.is_typeddict(kind) and isinstance(value, dict):
        fields = typing.get_type_hints(kind, include_extras=True)
        for name, field in fields.items():
            if name in value:
                yield from mismatches(value[name], field, f"{path}.{name}")
            elif typing.get_origin(field) is not typing.NotRequired:
                yield f"{path} lacks {name}"
    elif origin in (list, dict) and isinstance(value, origin):
        for each in value.values() if origin is dict else value:
            yield from mismatches(each, arguments[-1], f"{path}[]")
    elif origin is typing.Literal:
        if value not in arguments:
            yield f"{path} is {value!r}"
    elif type(value) is not kind and (type(value), kind) != (int, float):
        yield f"{path} is {type(value).__name__}, not {kind}"


@pytest.mark.parametrize("name", RELEASED + LATER)
def test_an_answer_has_its_declared_type(name):
    method = getattr(tlview.load(log_for(name)), name)
    kind = typing.get_type_hints(method, localns={"Log": Log})["return"]
    assert typing.is_typeddict(kind)
    assert set(mismatches(method(*ARGUMENTS.get(name, [])), kind, name)) == set()


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_method_gives_what_its_command_prints(name):
    given, options = ({"compile_id": "0/1"}, ["--compile=0/1"]) if name == "guards" else ({}, [])
    printed = answer(name, log_for(name), *options)
    assert getattr(tlview.load(log_for(name)), name)(**given) == printed


def test_every_query_about_a_log_is_a_method():
    queries = json.loads(output("schema"))["queries"]
    assert [name for name in queries if queries[name]["needs_log"] and not hasattr(Log, name)] == []


def test_a_log_is_read_once_and_again_when_it_changes(tmp_path):
    text = text_of("2.14/graph_breaks")
    growing = tmp_path / "trace.log"
    growing.write_bytes(text[: text.rindex(b"\nV", 0, len(text) // 2) + 1])
    log = tlview.load(tmp_path)
    before = log.compiles()["compiles"]
    (batch,) = children()
    read = bytes_read_by(batch)
    assert log.compiles()["compiles"] == before == log.query("compiles")["compiles"]
    assert bytes_read_by(batch) - read < len(text) / 10
    growing.write_bytes(text)
    assert len(log.compiles()["compiles"]) > len(before)


def test_threads_forks_and_a_killed_reader_all_get_their_answers():
    logs = [tlview.load(FIXTURES / name) for name in ("2.6/graph_breaks", "2.6/recompiles")] * 8
    expected = [answer("summary", *log.paths) for log in logs]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(Log.summary, logs)) == expected
    with multiprocessing.get_context("fork").Pool(2) as forks:
        assert forks.map(Log.summary, logs) == expected
    (batch,) = children()
    os.kill(batch, signal.SIGKILL)
    os.waitid(os.P_PID, batch, os.WEXITED | os.WNOWAIT)
    assert logs[0].summary() == expected[0]


def children():
    pids = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    return [int(pid) for pid in pids if b"batch" in Path(f"/proc/{pid}/cmdline").read_bytes()]


def test_an_assertion_fails_with_the_findings(tmp_path, monkeypatch):
    log = tlview.load(FIXTURES / "2.14/before_after_before")
    with pytest.raises(AssertionError, match=r"(?s)FAILED 2 graph breaks.*before.py:20.*Next"):
        log.assert_within(breaks=0)
    with pytest.raises(AssertionError, match=r"(?s)compiles, of 2 allowed.*before.py:20"):
        log.assert_within(compiles=2)
    log.assert_within(breaks=2, compiles=log.summary()["counts"]["compiles"])
    with pytest.raises(Error, match="no-such-rule"):
        log.assert_within(ignore=["no-such-rule"])
    monkeypatch.chdir(tmp_path)
    Path("base.json").write_bytes(log.baseline())
    log.assert_within(baseline="base.json")


def test_a_notebook_that_drops_the_viewer_has_the_findings_as_text():
    log = tlview.load(FIXTURES / "2.14/before_after_before")
    kept = re.sub(r"(?s)<(iframe|style).*?</\1>", "", log._repr_html_())
    assert html.escape(output("summary", *log.paths).decode()) in kept
    assert "Trust this notebook" in kept


def test_answers_are_the_command_lines():
    job = FIXTURES / "2.9/multi_rank_diverge"
    log = tlview.load(job, rank=2)
    assert log.recompiles() == answer("recompiles", job, "--rank", 2)
    assert log.recompiles() != tlview.load(job, rank=0).recompiles()
    name = log.ls()["artifacts"][0]["name"]
    assert log.cat(name) == output("cat", job, name)


def test_errors_and_damage_are_reported(tmp_path, monkeypatch):
    with pytest.raises(Error, match="missing: No such file"):
        tlview.load(tmp_path / "missing")
    with pytest.raises(Error, match="no rank 5"):
        tlview.load(only_log("2.4/failure"), rank=5)
    (tmp_path / "--cut").write_bytes(text_of("2.4/graph_breaks")[:-20])
    monkeypatch.chdir(tmp_path)
    with pytest.warns(DamageWarning):
        assert tlview.load("--cut").breaks()["breaks"]
    monkeypatch.setenv("TLVIEW_BINARY", str(tmp_path / "none"))
    with pytest.raises(Error, match="Cannot run"):
        tlview.load("--cut")


def test_a_log_too_large_for_a_notebook_says_so(monkeypatch):
    monkeypatch.setattr("tlview.log.MAX_NOTEBOOK_BYTES", 1000)
    assert "tlview open" in tlview.load(only_log("2.4/failure"))._repr_html_()


def test_the_import_needs_only_the_standard_library():
    subprocess.run(
        [sys.executable, "-S", "-c", "import tlview.log"], cwd=ROOT / "python", check=True
    )
