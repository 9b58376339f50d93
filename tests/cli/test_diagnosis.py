"""What the commands that explain a log print."""

import json

import pytest
from harness import FIXTURES, ROOT, SHARED, answer, output, run

RECOMPILES = FIXTURES / "2.14/recompiles"


@pytest.mark.parametrize(
    ("words", "folder", "expected"),
    [
        (["recompiles"], "2.14/recompiles", "`batch` dimension 0 went from 4 to 6"),
        (["recompiles", "--all"], "2.14/recompile_limit", "hit the limit: `label`"),
        (["recompiles"], "2.14/cache_cold", "No recompiles."),
        (["guards"], "2.14/recompiles", "by_shape"),
        (["guards", "--compile", "3/1", "--filter", "RELU"], "2.14/recompiles", "relu == False"),
        (["failures", "--stacks"], "2.14/failure", "failure.py:8 in broken_backend"),
        (["failures"], "2.14/killed", "backend_compile > create_aot_dispatcher_function"),
        (["time"], "2.14/train_inductor", "36.7 s, 4.5 s of it for backward"),
        (["time"], "2.4/recompiles", "no timing events"),
        (["cache"], "2.14/cache_warm", "10.7 s"),
        (["cache"], "2.14/cache_bypass", "Unsupported post grad custom pass"),
        (["cache"], "2.5/caches", "`epilogue_fusion`: True to False"),
        (["shapes"], "2.14/dynamic_shapes", "tokens.size()[0]: 2 to 16 (was 10)"),
        (["source"], "2.14/recompiles", "/home/user/project/recompiles.py"),
        (["source", "--file", "recompiles.py"], "2.14/recompiles", "16  return x * steps"),
        (["environment"], "2.14/cache_changed_config", "config.epilogue_fusion = False"),
        (["summary"], "2.14/before_after_after", "This run looks healthy"),
        (["summary", "--markdown"], "2.14/failure", r"no lowering for \<sin\> \& friends"),
    ],
)
def test_text_output(words, folder, expected):
    assert expected in output(*words, FIXTURES / folder).decode()


@pytest.mark.parametrize(
    "command",
    [
        "recompiles",
        "guards",
        "failures",
        "time",
        "cache",
        "shapes",
        "source",
        "environment",
        "export",
        "pieces",
    ],
)
def test_every_command_answers_for_every_release(command):
    for folder in sorted(FIXTURES.glob("*/*")):
        result = run(command, folder)
        assert (result.returncode, result.stderr) == (0, b""), folder
        assert result.stdout.strip(), folder


def test_the_real_source_fills_in_the_rest(tmp_path):
    quoted = answer("source", RECOMPILES, "--file", "recompiles.py")["lines"]
    lines = [f"# line {number}" for number in range(1, 70)]
    for each in quoted:
        lines[each["line"] - 1] = "    " + (each["code"] or "")
    lines[15] = "    return x + steps"
    real = tmp_path / "recompiles.py"
    real.write_text("\r\n".join(lines), encoding="utf-8-sig")
    filled = answer("source", RECOMPILES, "--with", real)
    assert [each["code"] for each in filled["lines"]] == lines
    assert filled["mismatches"] == [16]
    assert [each["kind"] for each in filled["lines"][15]["annotations"]] == ["recompile"]


def test_the_perfetto_export_has_a_track_for_each_rank():
    events = json.loads(output("time", FIXTURES / "2.9/multi_rank_diverge", "--perfetto"))[
        "traceEvents"
    ]
    tracks = {each["pid"]: each["args"]["name"] for each in events if each["ph"] == "M"}
    assert tracks == {0: "rank_0", 1: "rank_1", 2: "rank_2"}
    for pid in tracks:
        phases = [each["ph"] for each in events if each["pid"] == pid]
        assert phases.count("B") == phases.count("E") > 0


@pytest.mark.skipif(not SHARED, reason="needs the large log")
def test_hundreds_of_recompiles_become_a_few_causes():
    found = answer("recompiles", SHARED / "corpus/trace/2.14/large")
    assert len(found["recompiles"]) == 177
    assert len(found["causes"]) <= 6
    # Six models share one wrapper, but it is the sequence length that keeps changing.
    assert found["causes"][0]["kind"] == "size"
    assert found["reasons"]["understood"] == found["reasons"]["total"]


def test_a_verbose_log_has_its_breaks_on_the_users_lines():
    findings = answer("summary", ROOT / "site/public/samples/language_model.log.gz")["findings"]
    breaks = [each for each in findings if each["kind"] == "graph_break"]
    assert {(each["rule"], each["user_place"]["line"]) for each in breaks} == {
        ("tensor-branch", 26),
        ("recorded-number", 47),
    }
