"""Graphs that are compiled in pieces, and what else hangs on a compile."""

import json

from harness import answer, only_log, output, record

COMPILE = {"frame_id": 0, "frame_compile_id": 0, "attempt": 0}


def artifact(name, payload="text", **envelope):
    return record({"artifact": {"name": name, "encoding": "string"}, **envelope}, payload)


def announce(name, first, last, **envelope):
    start = {"submod_name": name, "compile_range_start": first, "compile_range_end": last}
    return artifact("vllm_piecewise_compile_start", json.dumps(start), **envelope)


def outline(log):
    return [
        (piece["model"], piece["name"], variant["range"], [a["kind"] for a in variant["artifacts"]])
        for piece in answer("pieces", "-", input=log)["pieces"]
        for variant in piece["variants"]
    ]


def test_vllm_is_grouped_by_model_subgraph_and_range():
    start, code = "vllm_piecewise_compile_start", "inductor_output_code"
    log = artifact("vllm_compilation_config", '{"prefix": "backbone"}', **COMPILE)
    for name in ("submod_0", "submod_2"):
        log += announce(name, 9, 2048, **COMPILE) + artifact(code, **COMPILE)
    log += record({"dynamo_cpp_guards_str": {}, **COMPILE}, "guards")
    log += announce("submod_0", 8, 8) + artifact(code)
    log += artifact("vllm_compilation_config", '{"prefix": "draft"}')
    log += artifact("vllm_piecewise_split_graph") + announce("submod_0", 1, 4)
    assert outline(log) == [
        ("backbone", "submod_0", "size 8", [start, code]),
        ("backbone", "submod_0", "sizes 9 to 2048", [start, code]),
        ("backbone", "submod_2", "sizes 9 to 2048", [start, code]),
        ("draft", "submod_0", "sizes 1 to 4", [start]),
    ]
    assert b"inductor_output_code_1.txt" in output("pieces", "-", input=log)
    assert b"submod_2, sizes 9 to 2048" in output("ls", "-", input=log)


def test_regions_are_grouped_by_subgraph_name():
    log = artifact("whole", **COMPILE)
    for name, region in [("a", "fw_0"), ("a", "bw_0"), ("b", "fw_0")]:
        log += artifact(name, subgraph_name=region, **COMPILE)
    assert outline(log) == [(None, "fw_0", None, ["a", "b"]), (None, "bw_0", None, ["a"])]


def test_ddp_children_have_their_names():
    pieces = answer("pieces", only_log("2.14/ddp_split"))["pieces"]
    assert [(each["splitter"], each["name"]) for each in pieces] == [
        ("ddp", f"submod_{number}") for number in range(3)
    ]


def test_links_are_listed_with_their_compile_or_in_the_summary():
    inside, outside = ({"name": name, "url": f"https://example.org/{name}"} for name in "ab")
    log = record({"link": inside, **COMPILE}) + record({"link": outside})
    assert answer("compiles", "-", input=log)["compiles"][0]["links"] == [inside]
    assert b"[0/0] a https://example.org/a" in output("compiles", "-", input=log)
    assert b"b https://example.org/b" in output("summary", "-", input=log)


def test_a_generated_file_is_known_by_the_name_that_frames_use():
    log = only_log("2.14/compiled_autograd")
    dumped, later = answer("summary", log)["dumped_files"]
    assert (dumped["file"], later["file"]) == ("<eval_with_key>.5", "<eval_with_key>.16")
    assert output("cat", log, dumped["artifact"]).splitlines()[4].strip() == b"getitem = inputs[0]"
