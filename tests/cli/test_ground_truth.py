"""The answers equal what PyTorch itself reported while each log was recorded."""

import pytest
from harness import answer, recorded_runs


def runs_with(key):
    cases = [
        pytest.param(log, facts, id=name) for name, log, facts in recorded_runs() if key in facts
    ]
    assert cases, key
    return pytest.mark.parametrize(("log", "facts"), cases)


def places(items):
    return {(item["file"], item["line"]) for item in items}


@runs_with("compile_ids")
def test_compile_ids(log, facts):
    summary = answer("summary", *log)
    assert summary["format"] == "torch_trace"
    assert sorted(summary["compile_ids"]) == sorted(facts["compile_ids"])
    assert summary["problems"] == []


@runs_with("functions")
def test_functions(log, facts):
    named = {each["id"]: each["function"] for each in answer("compiles", *log)["compiles"]}
    assert {key: named.get(key) for key in facts["functions"]} == facts["functions"]


@runs_with("graph_breaks")
def test_break_locations(log, facts):
    assert places(answer("breaks", *log)["breaks"]) == places(facts["graph_breaks"])
