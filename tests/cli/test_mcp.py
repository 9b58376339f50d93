"""tlview mcp, line by line. tests/mcp has it under the protocol's own client."""

import json
import os
import subprocess

import jsonschema
import pytest
from harness import (
    BINARY,
    FIXTURES,
    SHARED,
    answer,
    bytes_read_by,
    many_breaks,
    only_log,
    output,
    record,
    text_of,
)

BREAKS = FIXTURES / "2.14/graph_breaks"
MOST_BYTES = 12_000


class Server:
    def __init__(self, process):
        self.process = process

    def send(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def exchange(self, line):
        self.send(line)
        self.last_line = self.process.stdout.readline()
        return json.loads(self.last_line)

    def request(self, method, params=None):
        message = {"jsonrpc": "2.0", "id": 7, "method": method, "params": params or {}}
        return self.exchange(json.dumps(message, default=str).encode())

    def attempt(self, tool, arguments):
        result = self.request("tools/call", {"name": tool, "arguments": arguments})["result"]
        assert len(self.last_line) < MOST_BYTES
        return result["isError"], json.loads(result["content"][0]["text"])

    def call(self, tool, log, **arguments):
        has_failed, given = self.attempt(tool, {"paths": [log], **arguments})
        assert not has_failed, given
        return given

    def pages(self, tool, log, key, step="from", **arguments):
        start = 0
        while start is not None:
            page = self.call(tool, log, **arguments, **{step: start})
            yield page[key]
            start = page["page"]["next"]
            assert start is None or f"`{step}` {start}" in page["more"]


@pytest.fixture
def server():
    with subprocess.Popen(
        [BINARY, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        yield Server(process)
    assert process.returncode == 0


def test_the_tools_are_few_and_have_the_apis_fields(server):
    tools = {tool["name"]: tool for tool in server.request("tools/list")["result"]["tools"]}
    assert len(tools) <= 12
    for tool in tools.values():
        jsonschema.Draft202012Validator.check_schema(tool["inputSchema"])
        assert tool["inputSchema"]["properties"]["paths"]["type"] == "array"
        assert tool["annotations"]["readOnlyHint"]
    guards = json.loads(output("schema"))["$defs"]["GuardsRequest"]["properties"]
    assert guards.items() <= tools["guards"]["inputSchema"]["properties"].items()


LOGS = sorted(FIXTURES.glob("2.14/*")) + sorted(FIXTURES.parent.glob("profiled/*/*"))
LOGS += sorted(SHARED.glob("corpus/casebook/*/trace*")) if SHARED else []


def test_a_summary_has_each_root_with_its_line_and_first_remedies(server):
    for log in LOGS:
        roots = [each for each in answer("summary", log)["findings"] if not each["caused_by"]]
        given = [each for page in server.pages("summary", log, "findings") for each in page]
        assert [each["message"] for each in given] == [each["message"] for each in roots], log
        for brief, whole in zip(given, roots, strict=True):
            assert brief.get("user_place", {}).get("line") == (whole["user_place"] or {}).get(
                "line"
            )
            for key in "text", "code", "effect":
                first = [
                    [each.get(key) for each in side["remedies"][:2]] for side in (brief, whole)
                ]
                assert first[0] == first[1]


@pytest.mark.parametrize("text", ["Unsupported", '\x1b\u202e\U0001f600"' * 3000], ids=len)
def test_a_summary_is_short_whatever_the_log(server, tmp_path, text):
    log = many_breaks(tmp_path, 60, reason=text, file="/home/user/" + text[:2000].replace('"', ""))
    lines = [
        each["user_place"] for page in server.pages("summary", log, "findings") for each in page
    ]
    assert [place["function"] for place in lines] == [f"f{n}" for n in range(60)]
    assert server.last_line.isascii()


@pytest.mark.parametrize(
    ("name", "log", "key"),
    [
        ("breaks", "trace/2.14/graph_breaks", "breaks"),
        ("recompiles", "trace/2.9/recompile_limit", "recompiles"),
        ("failures", "trace/2.14/failure", "incidents"),
        ("compiles", "trace/2.14/graph_breaks", "compiles"),
        ("artifacts", "trace/2.14/graph_breaks", "artifacts"),
        ("source_files", "trace/2.14/graph_breaks", "files"),
        ("runtime", "profiled/cpu/broadcast", "kernels"),
        ("cache", "trace/2.14/cache_changed_config", "misses"),
        ("shapes", "trace/2.14/dynamic_shapes", "compiles"),
        ("export", "trace/2.14/export_issues", "issues"),
        ("provenance", "trace/2.14/cache_changed_config", "outputs"),
        ("comm", "comm/2.14/odd_layer/noise_3.json.gz", "modules"),
        ("ops", "op_trace/1/transformer.jsonl.gz", "ops"),
    ],
)
@pytest.mark.parametrize("limit", [1, 1000])
def test_pages_add_up_to_the_list(server, name, log, key, limit):
    log = FIXTURES.parent / log
    whole = json.loads(output("ask", json.dumps({"query": name}), log))[key]
    has_tool = name in ("breaks", "recompiles", "failures")
    tool, more = (name, {}) if has_tool else ("query", {"name": name})
    assert sum(map(len, server.pages(tool, log, key, limit=limit, **more))) == len(whole) > 0


def test_an_artifact_and_a_search_come_whole_in_pages(server):
    largest = max(answer("ls", BREAKS)["artifacts"], key=lambda each: each["size"])["name"]
    pages = list(server.pages("excerpt", BREAKS, "lines", name=largest, limit=20))
    expected = output("cat", BREAKS, largest).decode().split("\n")
    assert [line for page in pages for line in page] == [line[:2000] for line in expected]
    assert len(pages) > 1
    pages = list(server.pages("search", BREAKS, "rows", pattern="Graph break"))
    found = [(row["name"], row["line"]) for page in pages for row in page]
    lines = answer("grep", "Graph break", BREAKS)["lines"]
    assert found == [(row["name"], row["line"]) for row in lines]


def test_a_row_of_a_search_shows_its_match_and_can_be_opened(server, tmp_path):
    long_line = record({"note": {"text": "x" * 5000 + " needle"}})
    (tmp_path / "a.log").write_bytes(text_of("2.4/failure") + long_line)
    (row,) = server.call("search", tmp_path, pattern="needle")["rows"]
    assert "needle" in row["text"]
    at = {"name": row["name"], "from": row["line"] - 1}
    assert server.call("excerpt", tmp_path, **at)["lines"] == [long_line[:2000].decode()]


def test_a_diff_names_every_root_briefly(server):
    before, after = FIXTURES / "2.14/graph_breaks", FIXTURES / "2.14/before_after_after"
    fixed = server.call("diff", after, against=[before])["roots"]["fixed"]
    whole = answer("diff", before, after)["roots"]["fixed"]
    assert [each["message"] for each in fixed] == [each["message"] for each in whole]


def test_what_was_cut_or_left_out_can_be_had(server, tmp_path):
    text = "é😀 " * 9000
    (tmp_path / "a.log").write_bytes(record({"artifact": {"name": "note"}}, text))
    name = answer("ls", tmp_path)["artifacts"][0]["name"]
    assert server.call("excerpt", tmp_path, name=name)["cut"] == {"/lines/0": len(text.encode())}
    pieces = server.pages("excerpt", tmp_path, "value", "part_from", name=name, part="/lines/0")
    assert "".join(pieces) == text

    log = FIXTURES / "2.14/recompiles"
    assert "/causes" in server.call("recompiles", log)["left_out"]
    causes = [
        c["id"]
        for p in server.pages("recompiles", log, "value", "part_from", part="/causes")
        for c in p
    ]
    assert causes == [cause["id"] for cause in answer("recompiles", log)["causes"]]


def test_a_log_is_read_once_until_it_changes(server, tmp_path):
    log = tmp_path / "a.log"
    log.write_bytes(
        text_of("2.14/before_after_before") + record({"artifact": {"name": "pad"}}, "x" * 10**7)
    )
    assert server.call("summary", tmp_path)["counts"]["break_sites"] == 2
    read = bytes_read_by(server.process.pid)
    assert len(server.call("breaks", tmp_path)["breaks"]) == 2
    assert "fixed" in server.call("diff", tmp_path, against=[tmp_path])["roots"]
    assert bytes_read_by(server.process.pid) - read < log.stat().st_size / 4

    with log.open("ab") as growing:
        growing.write(record({"artifact": {"name": "last"}}, "a new word"))
    assert server.call("search", tmp_path, pattern="a new word")["rows"]
    log.write_bytes(text_of("2.14/before_after_after"))
    assert server.call("summary", tmp_path)["counts"]["break_sites"] == 0
    (tmp_path / "b.log").write_bytes(text_of("2.14/graph_breaks"))
    assert len(server.call("summary", tmp_path)["processes"]) == 2


def test_damage_is_mentioned(server, tmp_path):
    (tmp_path / "cut.log").write_bytes(text_of("2.14/graph_breaks")[:-20])
    assert "problems" in server.call("breaks", tmp_path)["damage"]
    assert server.call("query", tmp_path, name="problems")["problems"]


def test_only_files_are_read(server, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in "-", tmp_path / "pipe", "/dev/stdin", f"{only_log('2.4/failure')}\0":
        has_failed, refusal = server.attempt("summary", {"paths": [path]})
        assert has_failed
        assert "is not a file or a directory" in refusal["message"]
    (tmp_path / "secret.txt").write_text("hunter2\n")
    (tmp_path / "a.log").write_bytes(text_of("2.4/failure"))
    assert server.call("search", tmp_path, pattern="hunter2")["rows"] == []


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("summary", {}, "`paths` must list"),
        ("summary", {"paths": "trace"}, "`paths` must be an array"),
        ("summary", {"paths": ["missing"]}, "missing: No such file"),
        ("summary", {"paths": [BREAKS], "form": 1}, "`form` is not known"),
        ("summary", {"paths": [BREAKS], "from": -1}, "`from` must be a whole number"),
        ("summary", {"paths": [BREAKS], "part": "findings"}, "has no part"),
        ("summary", {"paths": [BREAKS], "rank": 3}, "no rank 3"),
        ("guards", {"paths": [BREAKS]}, "`compile` is missing"),
        ("compile", {"paths": [FIXTURES / "2.9/multi_rank_diverge"], "key": "0/0"}, "`rank_1/0/0`"),
        ("query", {"paths": [BREAKS], "name": "source"}, "`name` is missing"),
        ("diff", {"paths": [BREAKS]}, "`against` must list"),
        ("query", {"paths": [BREAKS], "name": "redact"}, "`name` must be one of"),
        ("query", {"paths": [BREAKS], "name": "ops", "request": {"query": "redact"}}, "not known"),
    ],
)
def test_the_agent_is_told_what_is_wrong_with_a_call(server, tool, arguments, words):
    has_failed, refusal = server.attempt(tool, arguments)
    assert has_failed
    assert words in refusal["message"]


def message(**members):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "ping", **members}).encode()


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (b"{", -32700),
        (b"\xff\xfe", -32700),
        (b"[" * 200_000 + b"]" * 200_000, -32700),
        (b" " * 10 + b"1" * 2_000_000, -32600),
        (b"[]", -32600),
        (b"3", -32600),
        (message(jsonrpc="1.0"), -32600),
        (message(id={}), -32600),
        (message(method="resources/list"), -32601),
        (message(params=[]), -32602),
        (message(method="tools/call", params={"name": "rm"}), -32602),
        (message(method="tools/call", params={"name": "summary", "arguments": 1}), -32602),
        (message(params={"_meta": {"io.modelcontextprotocol/protocolVersion": "1900"}}), -32022),
    ],
    ids=lambda value: str(value)[-40:],
)
def test_a_bad_request_gets_the_protocols_error_and_the_server_lives_on(server, line, code):
    assert server.exchange(line)["error"]["code"] == code
    for unanswered in b"", b'{"jsonrpc": "2.0", "method": "notifications/cancelled"}':
        server.send(unanswered)
    assert server.exchange(message(id="next") + b"\r") == {
        "jsonrpc": "2.0",
        "id": "next",
        "result": {},
    }


def test_a_known_revision_is_agreed_to(server):
    for asked, agreed in ("2024-11-05", "2024-11-05"), ("2099-01-01", "2025-11-25"):
        assert (
            server.request("initialize", {"protocolVersion": asked})["result"]["protocolVersion"]
            == agreed
        )
