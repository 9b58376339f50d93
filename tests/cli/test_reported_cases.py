"""Logs that broke other readers, rebuilt from what their owners reported."""

import json

from harness import answer, output, record, text_of

FIRST = {"frame_id": 0, "frame_compile_id": 0, "attempt": 0}


def start(compile=FIRST, file=0, **more):
    stack = [{"line": 3, "name": "step", "filename": file}]
    return record({"dynamo_start": {"stack": stack}, **compile, **more})


def artifact(name, payload, encoding="string", compile=FIRST):
    return record({"artifact": {"name": name, "encoding": encoding}, **compile}, payload)


def by(pid, records):
    return records.replace(b".000000 7 ", b".000000 %d " % pid)


def compiles(log):
    return answer("compiles", "-", input=log)["compiles"]


def test_a_metric_that_is_null_or_of_a_new_type_costs_only_itself():
    metrics = {"restart_reasons": None, "guard_count": {"new": 1}, "entire_frame_compile_time_s": 2}
    (compile,) = compiles(start() + record({"compilation_metrics": metrics, **FIRST}))
    assert compile["seconds"] == 2


def test_records_without_a_rank_and_then_with_one_are_one_process():
    log = record({"str": ["/a.py", 0]}) + start() + start({**FIRST, "frame_id": 1}, rank=0)
    (process,) = answer("-", input=log)["processes"]
    assert (process["rank"], process["compiles"]) == (0, 2)


def test_a_record_without_an_attempt_is_of_the_same_compile():
    metrics = record({"compilation_metrics": {}, "frame_id": 0, "frame_compile_id": 0})
    (compile,) = compiles(start() + metrics)
    assert compile["outcome"] != "unfinished"


def test_an_artifact_labelled_json_is_shown_as_it_is():
    log = artifact("note", "bare text", "json") + artifact("note", '{"a": NaN}', "json")
    assert output("cat", "-", "0_0_0/note_0.json", input=log) == b"bare text"
    assert output("cat", "-", "0_0_0/note_1.json", input=log) == b'{"a": NaN}'
    assert answer("-", input=log)["problems"] == []


def test_an_event_that_lost_its_last_line_is_the_only_one_missing(tmp_path):
    def events(log, name):
        output("extract", "-", "-o", tmp_path / name, "--no-browser", input=log)
        return json.loads((tmp_path / name / "chromium_events.json").read_text())

    log = text_of("2.14/failure")
    whole, damaged = events(log, "a"), events(log.replace(b"\n\t}\nV", b"\nV", 1), "b")
    assert damaged == whole[1:]


def test_a_kernels_name_may_have_colons():
    code = "def call(args):\n    # [Provenance debug handles] ns::kernel:3\n    ns::kernel(x)\n"
    mapping = {"cppCodeToPost": {"ns::kernel:3": ["add"]}, "postToCppCode": {}}
    log = start() + record({"inductor_output_code": {"filename": "/a.py"}, **FIRST}, code)
    log += artifact("inductor_provenance_tracking_node_mappings", json.dumps(mapping), "json")
    (generated,) = answer("provenance", "-", input=log)["outputs"]
    assert [(each["name"], each["handle"]) for each in generated["kernels"]] == [("ns::kernel", 3)]


def test_two_pids_in_one_file_keep_their_own_strings():
    log = b"".join(
        by(pid, record({"str": ["/main.py", 0]}) + record({"str": [file, 1]}) + start(file=1))
        for pid, file in ((7, "/a.py"), (8, "/b.py"))
    )
    found = [(each["id"], each["place"]["file"]) for each in compiles(log)]
    assert found == [("0/0", "/a.py"), ("0/0", "/b.py")]


def test_a_forked_childs_file_uses_its_parents_strings(tmp_path):
    (tmp_path / "parent.log").write_bytes(record({"str": ["/a.py", 0]}) + start())
    (tmp_path / "child.log").write_bytes(by(8, start({**FIRST, "frame_id": 1})))
    files = [each["place"]["file"] for each in answer("compiles", tmp_path)["compiles"]]
    assert files == ["/a.py", "/a.py"]


def test_an_export_without_compile_ids_has_its_artifacts_and_advice():
    log = artifact("aot_forward_graph_fw_metadata", "ViewAndMutationMeta()", compile={})
    assert [each["compile_id"] for each in answer("ls", "-", input=log)["artifacts"]] == [None]
    assert b"TORCH_DTRACE" in output("-", input=log)


def test_three_reasons_that_name_one_guard_are_one_cause():
    fourth = {**FIRST, "frame_compile_id": 3}
    reasons = "\n".join(f"0/{n}: step == {n}  # a.py:3 in step" for n in (2, 1, 0))
    log = artifact("recompile_reasons", reasons, compile=fourth) + start(fourth)
    (recompile,) = answer("recompiles", "-", input=log)["recompiles"]
    assert (recompile["compile_id"], [each["source"] for each in recompile["causes"]]) == (
        "0/3",
        ["step"],
    )
