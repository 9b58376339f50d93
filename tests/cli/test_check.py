"""`check` fails a build that is over a budget, or has something new."""

import json
import os

import jsonschema
import pytest
from harness import FIXTURES, ROOT, answer, many_breaks, output, record, run, text_of

BEFORE = FIXTURES / "2.14/before_after_before"
AFTER = FIXTURES / "2.14/before_after_after"
STORED = FIXTURES.parent / "baseline/1/before.json"


def failed(*arguments, **options):
    result = run("check", *arguments, "--json", **options)
    names = [each["name"] for each in json.loads(result.stdout)["checks"] if not each["passed"]]
    assert result.returncode == (1 if names else 0)
    return names


@pytest.mark.parametrize(
    ("log", "options", "expected"),
    [
        (BEFORE, "--max-breaks 2 --max-recompiles 1 --max-compile-seconds 60", []),
        (BEFORE, "--max-breaks 1", ["breaks"]),
        (BEFORE, "--max-compiles 1", ["compiles"]),
        (AFTER, "--max-compiles 2", []),
        (BEFORE, "--max-recompiles 0", ["recompiles"]),
        (BEFORE, "--max-compile-seconds 0.1", ["compile_seconds"]),
        (FIXTURES / "2.14/failure", "--max-breaks 99", ["failures"]),
        (FIXTURES / "2.14/failure", "--max-failures 9", []),
        (FIXTURES / "2.9/multi_rank_diverge", "", ["divergences"]),
        (FIXTURES / "2.9/multi_rank_diverge", "--max-divergences 9", []),
        (FIXTURES / "2.14/killed", "--max-failures 9", ["log"]),
    ],
)
def test_budgets(log, options, expected):
    assert failed(log, *options.split()) == expected


def test_a_baseline_is_a_log_or_a_stored_file(tmp_path):
    stored = tmp_path / "baseline.json"
    output("check", AFTER, "--write-baseline", stored)
    for baseline in (AFTER, stored):
        assert failed(BEFORE, "--baseline", baseline) == ["baseline"]
        assert failed(AFTER, "--baseline", baseline) == []


def test_a_baseline_of_format_1_still_holds(tmp_path):
    assert failed(BEFORE, "--baseline", STORED) == []
    assert b"Fixed: 2 graph breaks and 1 recompile" in output("check", AFTER, "--baseline", STORED)
    from_windows = tmp_path / "baseline.json"
    from_windows.write_bytes(b"\xef\xbb\xbf" + STORED.read_bytes().replace(b"\n", b"\r\n"))
    assert failed(BEFORE, "--baseline", from_windows) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"tlview_baseline": 2}', b"Update tlview"),
        ('{\n"a": }', b"line 2"),
        ("{}", b"no baseline"),
    ],
)
def test_a_bad_baseline_is_explained(text, message, tmp_path):
    (tmp_path / "bad.json").write_text(text)
    result = run("check", AFTER, "--baseline", tmp_path / "bad.json")
    assert (result.returncode, message in result.stderr) == (2, True)


def test_only_a_baseline_is_replaced_and_only_from_a_whole_log(tmp_path):
    mine = tmp_path / "package.json"
    mine.write_text("{}")
    assert run("check", AFTER, "--write-baseline", mine).returncode == 2
    assert mine.read_text() == "{}"
    assert (
        run("check", FIXTURES / "2.14/killed", "--write-baseline", tmp_path / "b").returncode == 2
    )
    assert not (tmp_path / "b").exists()


def test_an_empty_or_cut_log_never_passes():
    assert run("check", "-", input=b"").returncode == 2
    assert failed("-", input=record({"str": ["a.py", 0]})) == ["log"]
    text = text_of("2.14/before_after_after")
    for size in range(len(text) // 7, len(text) - 7, len(text) // 7):
        assert "log" in failed("-", input=text[:size])


def test_annotations_are_on_the_users_lines_and_log_text_starts_no_command():
    text = text_of("2.14/before_after_before").replace(b"forward", b"f,::%0A")
    options = "--max-breaks", 0, "--github", "--root", "/home/user"
    lines = run("check", "-", *options, input=text).stdout.decode().splitlines()
    assert [line.split("::")[1] for line in lines[:-2]] == [
        f"error file=project/before.py,line={line},title=graph break" for line in (20, 22)
    ]
    assert "f,::%250A" in lines[0]


def test_markdown():
    text = run("check", BEFORE, "--max-recompiles", 0, "--markdown").stdout.decode()
    assert "**Failed:** 1 recompile, of 0 allowed." in text
    assert "`before.py:9`" in text


def test_annotations_are_of_roots_worst_first_and_the_job_summary_has_them_all(tmp_path):
    logs = many_breaks(tmp_path, 30), FIXTURES / "2.14/failure"
    summary = tmp_path / "summary.md"
    summary.write_text("Of an earlier command\n")
    environment = os.environ | {"GITHUB_STEP_SUMMARY": str(summary)}
    ended = run("check", *logs, "--max-breaks", 0, "--github", env=environment)
    errors = [line for line in ended.stdout.decode().splitlines() if line.startswith("::")]
    assert (ended.returncode, len(errors)) == (1, 10)
    assert "title=failure" in errors[0]
    assert "The job summary has" in errors[-1]
    assert summary.read_text().startswith("Of an earlier command\n")
    assert all(f"`m{n}.py:2`" in summary.read_text() for n in range(30))


def test_a_consequence_is_reported_as_its_root():
    log = FIXTURES / "2.14/graph_breaks"
    findings = answer("summary", log)["findings"]
    assert any(each["caused_by"] for each in findings)
    options = "--max-breaks", 0, "--max-recompiles", 0
    lines = run("check", log, *options, "--github").stdout.decode().splitlines()[:-2]
    messages = [line.split("::", 2)[2].split("%0A")[0] for line in lines]
    assert messages == [each["message"] for each in findings if not each["caused_by"]]


def sarif_of(*arguments, **options):
    log = json.loads(run("check", *arguments, "--sarif", **options).stdout)
    schema = ROOT / "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
    jsonschema.validate(log, json.loads(schema.read_text(encoding="utf-8")))
    return log["runs"][0]


def test_sarif_has_the_users_lines_and_each_rules_help():
    text = text_of("2.14/before_after_before").replace(b"project/before", b"my project/{0}")
    found = sarif_of("-", "--max-breaks", 0, "--root", "/home/user", input=text)
    places = [each["locations"][0]["physicalLocation"] for each in found["results"]]
    assert [(each["artifactLocation"]["uri"], each["region"]["startLine"]) for each in places] == [
        ("my%20project/%7B0%7D.py", line) for line in (20, 22)
    ]
    for result in found["results"]:
        rule = found["tool"]["driver"]["rules"][result["ruleIndex"]]
        assert rule["id"] == result["ruleId"]
        assert answer("explain", rule["id"])["remedies"][0]["text"] in rule["help"]["text"]


def test_sarif_of_a_pass_of_a_cut_log_and_of_ranks_is_valid():
    assert sarif_of(AFTER, "--max-breaks", 0)["results"] == []
    assert not sarif_of(FIXTURES / "2.14/killed")["invocations"][0]["executionSuccessful"]
    assert sarif_of(FIXTURES / "2.9/multi_rank_diverge")["results"]
