"""`grep` behaves as the system's does on the same text, and `records` loses no record."""

import json
import subprocess

import pytest
from harness import FIXTURES, answer, only_log, output, run, text_of

LOG = only_log("2.14/graph_breaks")
GRAPH = "0_0_1/dynamo_output_graph_0.txt"


@pytest.mark.parametrize(
    "arguments",
    [
        ["-n", "l_x_"],
        ["-in", "-C1", "GRAPHMODULE"],
        ["-Eo", r"[a-z]+_(x|y)_|f32\[[0-9, ]+\]"],
        ["-wn", "x"],
        ["-F", "f32["],
        ["-vn", "-m", "3", "^ *#"],
        ["-n", "-A", "1", "-e", "def", "-e", r"re\(turn\|lu\)"],
        ["-xc", " *"],
    ],
    ids=" ".join,
)
def test_an_artifacts_lines_are_those_that_grep_finds(arguments):
    text = output("cat", LOG, GRAPH) + b"\n"
    expected = subprocess.run(["grep", *arguments], input=text, capture_output=True, check=True)
    ours = [
        line[len(GRAPH) + 1 :]
        for line in output("grep", *arguments, LOG).splitlines()
        if line.startswith(GRAPH.encode())
    ]
    assert ours == [line for line in expected.stdout.splitlines() if line != b"--"]


@pytest.mark.parametrize("word", ["guard", "chromium_event", "frame_id"])
def test_the_total_is_that_of_the_whole_file(word):
    expected = sum(word.encode() in line for line in text_of("2.14/graph_breaks").splitlines())
    assert int(output("grep", "-ch", word, LOG)) == expected > 0


def test_the_exit_status_is_greps():
    assert (run("grep", "-q", "torch", LOG).returncode, output("grep", "-q", "a", LOG)) == (0, b"")
    assert run("grep", "no such text", LOG).returncode == 1
    refused = run("grep", "-E", "a(b", LOG)
    assert refused.returncode == 2
    assert b"(" in refused.stderr


def test_listed_names_are_those_that_cat_takes():
    names = output("grep", "-l", "class GraphModule", LOG).decode().split()
    assert GRAPH in names
    assert all(b"class GraphModule" in output("cat", LOG, name) for name in names)
    lines = answer("grep", "class GraphModule", LOG)["lines"]
    assert [line["name"] for line in lines] == names


@pytest.mark.parametrize(
    ("log", "word"),
    [
        ("torch_logs/2.14/breaks.stderr.gz", "Graph break"),
        ("comm/2.14/fsdp2/noise_1.json.gz", "allgather"),
        ("op_trace/1/lazy_step.jsonl.gz", "aten"),
        ("xla/2.14/save_tensors.txt.gz", "aten::"),
    ],
)
def test_every_format_can_be_searched(log, word):
    assert word.encode() in output("grep", "-m1", word, FIXTURES.parent / log)


def records(*options):
    return [json.loads(line) for line in output("records", LOG, *options).splitlines()]


def test_records_are_the_logs_own_json_in_order():
    lines = enumerate(text_of("2.14/graph_breaks").split(b"\n")[:-1], 1)
    written = {n: json.loads(line.partition(b"] ")[2]) for n, line in lines if line[:1] != b"\t"}
    listed = records()
    assert [each["line"] for each in listed] == list(written)
    assert all(each["data"] == written[each["line"]][each["kind"]] for each in listed)
    kinds = answer("records", LOG, "--kinds")["kinds"]
    assert sum(each["count"] for each in kinds) == len(listed)


def test_records_are_filtered_by_kind_compile_and_text():
    (graph,) = records("--kind", "dynamo_output_graph", "--compile", "0/0", "--payloads")
    assert graph["payload"].encode() == output("cat", LOG, GRAPH)
    assert "chromium_event" not in {each["kind"] for each in records("--kind=-chromium_event")}
    assert records("--search", "DYNAMO_START") == records("--kind", "dynamo_start") != []
    ranks = FIXTURES / "2.9/multi_rank_diverge"
    found = answer("records", ranks, "--rank", 1, "--kind", "dynamo_start")["records"]
    assert {each["rank"] for each in found} == {1}
