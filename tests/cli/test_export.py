"""The report on a torch.export run. tests/programs/export_issues.py wrote the main log."""

import json

import pytest
from harness import SHARED, answer, only_log, output, record, recorded_runs

ISSUES = only_log("2.14/export_issues")
RUNS = {name: (log, facts) for name, log, facts in recorded_runs() if "export_failures" in facts}


def issue_of(log, title, **options):
    (issue,) = (
        each for each in answer("export", log, **options)["issues"] if each["type"] == title
    )
    return issue


def steps(issue):
    return [(step["depth"], step["result"]) for step in issue["tree"]]


@pytest.mark.parametrize(("log", "facts"), RUNS.values(), ids=RUNS.keys())
def test_the_issues_are_those_that_pytorch_reported(log, facts):
    found = [
        (each["type"].upper().replace(" ", "_"), each["op"] or each["expression"])
        for each in answer("export", *log)["issues"]
    ]
    reported = facts["export_failures"]
    assert found == [(each["type"], each.get("op") or each["expr"]) for each in reported]


def test_each_type_of_issue_has_its_line_and_leads_the_summary():
    issues = answer("export", ISSUES)["issues"]
    assert {each["type"]: each["place"]["code"] for each in issues} == {
        "Guard Evaluated": "total = rows * 2 if rows.shape[0] == 3 else rows",
        "Data Dependent Error": "if half + 1 > 2:",
        "Missing Fake Kernel": "smoothed = smooth(table)",
        "Mismatched Fake Kernel": "return total, smoothed, flip(table)",
    }
    summary = answer("summary", ISSUES, "--strict")
    assert summary["verdict"].startswith("This export has 4 issues")
    assert [each["target"] for each in summary["findings"]] == [
        {"view": "export", "item": each["id"]} for each in issues
    ]
    assert summary["notes"] == []


def test_a_condition_has_the_tree_of_its_expressions():
    issue = issue_of(ISSUES, "Data Dependent Error")
    assert steps(issue) == [
        (0, "((u0//2)) + 1 > 2"),
        (1, "((u0//2)) + 1"),
        (2, "(u0//2)"),
        (3, "u0"),
    ]
    assert issue["tree"][-1]["place"]["code"] == "half = count.item() // 2"
    assert b"half = count.item() // 2" in output("export", ISSUES)


def test_a_guard_names_the_size_that_it_fixes():
    issue = issue_of(ISSUES, "Guard Evaluated")
    (symbol,) = issue["symbols"]
    assert f"This fixes `{symbol['value']}`" in issue["next_step"]


def test_a_failed_export_names_the_condition_that_ended_it():
    log = only_log("2.14/export_fails")
    issue = issue_of(log, "Data Dependent Error")
    assert (issue["severity"], issue["assumed"]) == ("error", None)
    assert steps(issue) == [(0, "2*u0 > 4"), (1, "2*u0"), (2, "u0")]
    assert answer("summary", log)["verdict"].startswith("This export failed")


def test_a_log_without_the_records_says_how_to_get_them():
    log = record({"artifact": {"name": "make_fx_fail_partial", "encoding": "string"}}, "graph")
    for command in ("summary", "export"):
        assert "TORCH_DTRACE=dir" in answer(command, "-", input=log)["notes"][0]
    assert output("cat", "-", "-_-_-/make_fx_fail_partial_0.txt", input=log) == b"graph"


def test_repeats_are_one_issue_and_an_id_means_its_latest_node():
    stack = [{"filename": "model.py", "line": 3, "name": "forward"}]
    log = b""
    for symbol in ("u0", "u1"):
        log += record({"create_unbacked_symbol": {"symbol": symbol, "node_id": 1}})
        doubled = {"result": f"2*{symbol}", "result_id": 2, "argument_ids": [1, 1, 2, 9]}
        log += record({"expression_created": doubled})
        assumed = {"expr": f"2*{symbol}", "result": "4", "expr_node_id": 2, "user_stack": stack}
        log += record({"propagate_real_tensors_provenance": assumed})
    issue = issue_of("-", "Data Dependent Error", input=log)
    assert (issue["count"], steps(issue)) == (2, [(0, "2*u0"), (1, "u0")])


def test_records_that_lack_their_fields_are_still_listed():
    kinds = ["propagate_real_tensors_provenance", "missing_fake_kernel", "mismatched_fake_kernel"]
    log = b"".join(record({kind: {}}) for kind in kinds)
    assert len(answer("export", "-", input=log)["issues"]) == len(kinds)


def test_the_guards_of_a_compile_are_no_issues():
    guard = {"guard_added": {"expr": "Eq(s0, 3)", "prefix": "eval"}}
    log = record({**guard, "frame_id": 0, "frame_compile_id": 0, "attempt": 0})
    assert answer("export", "-", input=log)["issues"] == []


@pytest.mark.skipif(not SHARED, reason="needs TLVIEW_SHARED")
def test_the_issues_are_tlparses():
    folder = SHARED / "corpus-public/tlparse"
    (issue,) = answer("export", folder / "export.log.gz")["issues"]
    assert [issue["type"]] == json.loads((folder / "export.expected.json").read_text())[
        "export_issues"
    ]
    assert [each["name"] for each in issue["locals"]] == ["z", "a"]
    assert issue["tree"][-1]["result"] == "u0"
