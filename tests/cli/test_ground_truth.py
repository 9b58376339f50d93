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
    assert summary["format"] == ("torch_trace" if log[0].is_dir() else "torch_logs")
    assert sorted(summary["compile_ids"]) == sorted(facts["compile_ids"])
    assert summary["problems"] == []


@runs_with("functions")
def test_functions(log, facts):
    named = {each["id"]: each["function"] for each in answer("compiles", *log)["compiles"]}
    assert {key: named.get(key) for key in facts["functions"]} == facts["functions"]


@runs_with("graph_breaks")
def test_break_locations(log, facts):
    assert places(answer("breaks", *log)["breaks"]) == places(facts["graph_breaks"])


@runs_with("recompiles")
def test_recompiles(log, facts):
    found = {each["compile_id"]: each for each in answer("recompiles", *log)["recompiles"]}
    assert sorted(found) == sorted(each["compile_id"] for each in facts["recompiles"])
    # Where PyTorch logged no reason, the cause is inferred, and must still be the true one.
    # Console output without the option may have nothing to infer it from.
    unlogged = [
        each
        for each in facts.get("not_in_log", {}).get("recompile_reasons", [])
        if log[0].is_dir() or found[each["compile_id"]]["causes"][0]["kind"] != "unknown"
    ]
    for expected in facts["recompiles"] + [
        each for each in unlogged if each["compile_id"] in found
    ]:
        recompile = found[expected["compile_id"]]
        seen = {
            "function": recompile["function"],
            "source": recompile["causes"][0]["source"],
            "call_site": {key: (recompile["call_site"] or {}).get(key) for key in ("file", "line")},
        }
        keys = seen.keys() & expected.keys()
        assert {key: seen[key] for key in keys} == {key: expected[key] for key in keys}


@runs_with("failures")
def test_failures(log, facts):
    found = answer("failures", *log)
    assert sorted((each["compile_id"], each["type"]) for each in found["failures"]) == sorted(
        (each["compile_id"], each["type"]) for each in facts["failures"]
    )
    assert found["unfinished"] == facts.get("unfinished_compile_ids", [])
    located = places(each["place"] for each in found["incidents"])
    assert places(facts.get("failure_sites", [])) <= located


@runs_with("recompile_limit")
def test_recompile_limit(log, facts):
    summary = answer("summary", *log)
    said = [each["message"] for each in summary["findings"] if each["kind"] == "recompile_limit"]
    said = said if facts.get("failures") != [] else summary["notes"]
    limit = facts["recompile_limit"]
    assert any(f"`{limit['function']}`" in text and f" {limit['limit']} " in text for text in said)


@runs_with("cache")
def test_cache_counts(log, facts):
    cache = answer("cache", *log)
    assert cache["fx_graph"] == facts["cache"]
    assert cache["aot_autograd"] == facts.get("aot_autograd_cache", cache["aot_autograd"])


@runs_with("miss_cause")
def test_cache_miss_cause(log, facts):
    (miss,) = answer("cache", *log, "--against", log[0].with_name(facts["baseline"]))["misses"]
    cause = facts["miss_cause"]
    assert [(each["name"], each["was"], each["now"]) for each in miss["differences"]] == [
        (cause["name"], str(cause["from"]), str(cause["to"]))
    ]


@runs_with("shape_env")
def test_shapes(log, facts):
    shapes = answer("shapes", *log)
    symbols = {each["compile"]["id"]: each["symbols"] for each in shapes["compiles"]}
    for compile_id, expected in facts["shape_env"].items():
        guards = {guard["expression"] for each in symbols[compile_id] for guard in each["guards"]}
        assert set(expected["guards"]) <= guards
        fixed = [each for each in shapes["specializations"] if each["compile_id"] == compile_id]
        assert {each["symbol"]: each["value"] for each in fixed} == expected["replacements"]
    assert places(shapes["specializations"]) == places(facts["specializations"])


@runs_with("data_dependent_sites")
def test_data_dependent_conditions(log, facts):
    found = answer("shapes", *log)["data_dependent"]
    assert places(each["place"] for each in found) == places(facts["data_dependent_sites"])


@runs_with("functions")
def test_time_is_counted_once(log, facts):
    time = answer("time", *log)
    total = pytest.approx(time["seconds"], abs=1e-3)
    assert sum(each["seconds"] for each in time["functions"]) == total
    assert sum(each["seconds"] for each in time["phases"]) == total
    assert time["forward_seconds"] + time["backward_seconds"] == total
    if facts["compile_ids"]:
        assert answer("summary", *log)["compile_seconds"] == total
