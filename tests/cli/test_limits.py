"""Past a limit the refusal is quick and costs that record alone; below one, cost is linear."""

import json
import resource

import pytest
from harness import answer, record, run, text_of

LOG = text_of("2.4/failure")
PREFIX = b"V0101 00:00:00.000000 7 torch/a.py:1] "
COMPILE = {"frame_id": 9, "frame_compile_id": 0, "attempt": 0}


def capped(megabytes=400, seconds=30):
    """The seconds are of CPU time, and far from what linear work takes."""

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))

    return {"preexec_fn": cap}


def test_a_line_of_200_megabytes():
    line = PREFIX + b'{"note": "' + b"x" * 200_000_000 + b'"}'
    summary = answer("-", input=LOG + line + b"\n" + record({"last": {}}, "kept"), **capped())
    (problem,) = summary["problems"]
    assert (problem["kind"], problem["line"]) == ("too_large", LOG.count(b"\n") + 1)
    assert "128.0 MB" in problem["message"]
    assert summary["counts"]["artifacts"] == answer("-", input=LOG)["counts"]["artifacts"] + 1


def test_json_nested_100_000_deep():
    deep = b"[" * 100_000 + b"]" * 100_000
    summary = answer("-", input=PREFIX + b'{"note": ' + deep + b"}\n" + LOG, **capped())
    (problem,) = summary["problems"]
    assert summary["counts"] == answer("-", input=LOG)["counts"]
    assert "nested more than 200 deep" in problem["message"]


@pytest.mark.parametrize(
    "name", ["fx_graph_cache_miss", "recompile_reasons", "inductor_collective_schedule"]
)
def test_a_payload_nested_as_deep(name, tmp_path):
    deep = "[" * 100_000 + "]" * 100_000
    log = record({"artifact": {"name": name, "encoding": "json"}, **COMPILE}, deep)
    log += record({"chromium_event": {}, **COMPILE}, '{"args": ' + deep + "}")
    for command in (["summary"], ["cache"], ["records", "--payloads"], ["privacy"]):
        assert run(*command, "-", input=log, **capped()).returncode == 0
    assert run("extract", "-", "-o", tmp_path / "out", "--no-browser", input=log).returncode == 0


def test_a_dump_nested_as_deep():
    dump = b'{"fqn": "a", "children": [' * 100_000
    result = run("-", input=dump, **capped())
    assert b"200" in result.stdout + result.stderr
    assert result.returncode in (0, 2)


def test_string_number_4_000_000_000():
    frame = {"line": 3, "name": "f", "filename": 4_000_000_000}
    log = record({"str": ["/home/me/far.py", 4_000_000_000]})
    log += record({"dynamo_start": {"stack": [frame]}, **COMPILE})
    (compile,) = answer("compiles", "-", input=log, **capped(megabytes=60))["compiles"]
    assert compile["place"]["file"] == "/home/me/far.py"


def test_a_stack_of_50_000_frames(tmp_path):
    stack = [{"line": line, "name": f"f{line}", "filename": 0} for line in range(1, 50_001)]
    log = record({"str": ["/home/me/deep.py", 0]})
    log += record({"dynamo_start": {"stack": stack}, **COMPILE})
    (compile,) = answer("compiles", "-", input=log, **capped())["compiles"]
    assert compile["function"] == "f50000"
    out = tmp_path / "out"
    for command in (
        ["summary"],
        ["compiles"],
        ["source"],
        ["privacy"],
        ["digest", "-o", tmp_path / "digest"],
        ["extract", "-o", out, "--no-browser"],
    ):
        assert run(*command, "-", input=log, **capped()).returncode == 0, command
    assert (out / "index.html").stat().st_size < 100 * len(json.dumps(stack))
