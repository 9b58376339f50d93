"""The schema is true of what is printed, only grows, and is what the generated files come from."""

import copy
import functools
import gzip
import json
import typing

import generate
import jsonschema
import pytest
from harness import BINARY, FIXTURES, answer, only_log, output, run, text_of
from tlview import answers

LOGS = FIXTURES.parent
FROZEN = sorted(LOGS.glob("schema/*/*.json.gz"))
OTHER = FIXTURES / "2.14/cache_cold"
# An @ stands for the log. A command may refuse a log, but must answer for some.
ON_EVERY_LOG = [
    *(f"{name} @" for name in ("summary", "breaks", "recompiles", "ranks", "guards", "failures")),
    *(f"{name} @" for name in ("time", "shapes", "export", "compiles", "pieces", "provenance")),
    *(f"{name} @" for name in ("source", "environment", "ls")),
    "ops @ --stacks",
    "comm @ --filter .",
    f"runtime @ --against {LOGS / 'profiled/cpu/broadcast_eager'}",
    "check @ --max-breaks 0 --max-compile-seconds 1",
    f"cache @ --against {OTHER}",
    f"diff {OTHER} @",
]
ON_SOME_LOGS = [
    "guards @ --compile 0/0",
    "source @ --file graph_breaks.py",
    "comm @ --module Model --noise 3",
    "comm @ " + str(LOGS / "comm/2.14/checkpointed/noise_3.json.gz"),
    "diff @ --compile 0/0 --compile 1/0",
    "diff @ --artifact 0_0_1/dynamo_output_graph_0.txt " + str(FIXTURES / "2.14/graph_breaks"),
    "cat @ 0_0_1/dynamo_output_graph_0.txt",
    "lines @ --fold --search graph --limit 300",
    "grep -m1 -C1 torch @ --limit 50",
    "grep -o torch @ --limit 5",
    "grep -c torch @",
    "records @ --payloads --limit 50",
    "records @ --kinds --from 1",
    "privacy @",
    "redact @ -o copy.gz --force",
    "digest @ -o digest --force",
    "rage @ -o copy.gz --force",
    "share @ --yes",
]
SOME_LOGS = [
    "trace/2.14/graph_breaks",
    "torch_logs/2.14/breaks.stderr.gz",
    "comm/2.14/odd_layer/noise_3.json.gz",
]
EVERY_LOG = [
    *LOGS.glob("trace/2.14/*/"),
    *LOGS.glob("trace/2.4/*/"),
    *LOGS.glob("trace/*/multi_rank*/"),
    *LOGS.glob("torch_logs/*/*.gz"),
    *LOGS.glob("comm/*/*/noise_3.json.gz"),
    *LOGS.glob("op_trace/*/*.gz"),
    *LOGS.glob("xla/*/*.gz"),
    *LOGS.glob("digest/*/multi_rank*"),
    LOGS / "profiled/cpu/broadcast",
]


@functools.cache
def schema():
    return json.loads(output("schema"))


@functools.cache
def validator_of(command):
    """The schema leaves room for new fields. Here a field that it does not declare is an error."""
    closed = {
        title: {**definition, "additionalProperties": False}
        for title, definition in schema()["$defs"].items()
    }
    return jsonschema.Draft202012Validator({**schema()["commands"][command], "$defs": closed})


def shortened(value):
    """Validating is slow, and the entries of a long list are much alike."""
    if isinstance(value, dict):
        return {name: shortened(each) for name, each in value.items()}
    if isinstance(value, list):
        return [shortened(each) for each in value[:: 1 + len(value) // 12]]
    return value


def count_valid_answers(line, logs, folder):
    count = 0
    for log in logs:
        words = [log if word == "@" else word for word in line.split()]
        result = run(*words, "--json", cwd=folder)
        assert result.returncode in (0, 1, 2), (words, result.stderr)
        if result.returncode != 2:
            errors = validator_of(words[0]).iter_errors(shortened(json.loads(result.stdout)))
            error = jsonschema.exceptions.best_match(errors)
            assert error is None, (words, error.json_path, error.message[-300:])
            count += 1
    return count


def test_it_is_a_json_schema():
    assert schema()["schema"] == 1
    jsonschema.Draft202012Validator.check_schema(schema())
    for query in schema()["queries"].values():
        jsonschema.Draft202012Validator.check_schema(query["request"])
        jsonschema.Draft202012Validator.check_schema(query["answer"])


def test_a_request_is_described_as_strictly_as_it_is_read():
    request = {**schema()["queries"]["guards"]["request"], "$defs": schema()["$defs"]}
    is_valid = jsonschema.Draft202012Validator(request).is_valid
    assert is_valid({"query": "guards", "compile": "0/0", "rank": 3, "limit": 1})
    assert not is_valid({"query": "guards", "compile": "0/0", "rnak": 3})
    assert not is_valid({"query": "guards"})


@pytest.mark.parametrize("line", ON_EVERY_LOG + ON_SOME_LOGS, ids=lambda line: line.split("/")[0])
def test_what_a_command_prints_is_described(line, tmp_path, github):
    logs = EVERY_LOG if line in ON_EVERY_LOG else [LOGS / log for log in SOME_LOGS]
    assert count_valid_answers(line, logs, tmp_path) > 0


def test_what_is_printed_without_a_log_is_described(tmp_path):
    output("record", "-q", "--", BINARY, "--version")
    lines = ["logs", "logs +dynamo,guards,torch.fx", "explain", "explain varying-size"]
    for line in [*lines, "runs --limit 1", "runs --prune --keep 0"]:
        assert count_valid_answers(line, [None], tmp_path) == 1


def test_no_command_is_left_out():
    tried = {line.split()[0] for line in ON_EVERY_LOG + ON_SOME_LOGS} | {"logs", "explain", "runs"}
    tried.add("fix")  # in tests/torch
    assert tried == set(schema()["commands"])
    names = [line.split()[0] for line in output("--help").decode().split("\n\n")[3].split("\n")[1:]]
    assert {name for name in names if b"one JSON object" in output(name, "--help")} == tried


def test_a_field_that_is_not_declared_is_noticed():
    breaks = answer("breaks", only_log("2.14/graph_breaks"))
    assert validator_of("breaks").is_valid(breaks)
    breaks["breaks"][0]["place"]["column"] = 1
    assert not validator_of("breaks").is_valid(breaks)


@pytest.mark.parametrize(
    ("words", "key"),
    [
        (["summary"], "findings"),
        (["breaks"], "breaks"),
        (["compiles"], "compiles"),
        (["ls"], "artifacts"),
        (["guards", "--compile", "0/0"], "nodes"),
        (["lines", "--search", "graph_break_reason"], "lines"),
        (["records", "--kind", "dynamo_start"], "records"),
        (["grep", "-e", "Graph break"], "lines"),
        (["grep", "-c", "-e", "Graph break"], "counts"),
    ],
)
def test_a_page_is_a_part_of_the_list(words, key):
    words = [*words, only_log("2.14/graph_breaks")]
    whole = answer(*words)
    assert "page" not in whole
    part = answer(*words, "--from", 1, "--limit", 2)
    assert part[key] == whole[key][1:3]
    assert part["page"] == {"from": 1, "total": len(whole[key]), "next": 3}
    assert len(output(*words, "--limit", 1)) < len(output(*words))


def test_text_says_which_page_it_is(tmp_path):
    (log := tmp_path / "log").write_bytes(text_of("2.14/recompiles"))
    assert b"For the next, add --from 3." in output("recompiles", log, "--from", 2, "--limit", 1)
    assert output("compiles", log, "--from", 999).startswith(b"This page is empty.")
    assert b"do not apply" in run("summary", log, "--markdown", "--limit", 1).stderr


def test_the_generated_files_are_current():
    files = generate.generated_files(BINARY)
    stale = [path.name for path, text in files.items() if path.read_text("utf-8") != text]
    assert not stale, "run `npm run generate`"


def test_python_keeps_the_names_and_fields_of_its_first_release():
    for name, fields in json.loads((LOGS / "schema/1/python_names.json").read_text()).items():
        assert set(typing.get_type_hints(getattr(answers, name))) >= set(fields), name


def losses(was, now):
    """What a client that was written for one schema would find broken by another."""

    def options(value, document):
        if "$ref" in value:
            return [document["$defs"][generate.title_of(value)]]
        return (
            [each for part in value["anyOf"] for each in options(part, document)]
            if "anyOf" in value
            else [value]
        )

    def compare(old, new, path, is_request):
        olds, news = options(old, was), options(new, now)
        # All that was accepted must still be, and all that is answered must have been possible.
        for one in olds if is_request else news:
            pairs = [(one, each) for each in news] if is_request else [(each, one) for each in olds]
            yield from min(
                (list(compare_plain(*pair, path, is_request)) for pair in pairs), key=len
            )

    def compare_plain(old, new, path, is_request):
        if old.get("type") != new.get("type"):
            yield f"{path} has another type"
            return
        if "enum" in new and not set(old.get("enum", [None])) <= set(new["enum"]):
            yield f"{path} has lost a value"
        for key in {"items", "additionalProperties"} & old.keys():
            yield from compare(old[key], new.get(key, {}), f"{path}[]", is_request)
        before, after = set(old.get("required", [])), set(new.get("required", []))
        for name in after - before if is_request else before - after:
            yield f"{path}.{name} is {'now' if is_request else 'no longer'} required"
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from compare(field, new["properties"][name], f"{path}.{name}", is_request)
            else:
                yield f"{path}.{name} is gone"

    yield from compare(was["error"], now["error"], "error", False)
    for section in ("commands", "queries"):
        yield from (f"{name} is gone" for name in was[section].keys() - now[section].keys())
    for name in was["commands"].keys() & now["commands"].keys():
        # A new option may print a new type.
        for old in was["commands"][name]["anyOf"]:
            news = now["commands"][name]["anyOf"]
            yield from min((list(compare(old, new, name, False)) for new in news), key=len)
    for name in was["queries"].keys() & now["queries"].keys():
        old, new = was["queries"][name], now["queries"][name]
        yield from compare(old["answer"], new["answer"], name, False)
        for parts in zip(old["request"]["allOf"], new["request"]["allOf"], strict=True):
            yield from compare(*parts, name, True)


def test_the_schema_only_grows():
    assert FROZEN
    for path in FROZEN:
        assert set(losses(json.loads(gzip.decompress(path.read_bytes())), schema())) == set()


@pytest.mark.parametrize(
    ("change", "loss"),
    [
        (lambda s: s["queries"].pop("time"), "time is gone"),
        (lambda s: s["commands"].pop("ls"), "ls is gone"),
        (lambda s: s["$defs"]["BreakSite"]["properties"].pop("url"), "breaks.breaks[].url is gone"),
        (lambda s: s["$defs"]["Breaks"]["required"].pop(), "breaks.notes is no longer required"),
        (
            lambda s: s["$defs"]["Paging"]["required"].append("from"),
            "ops.lines.from is now required",
        ),
        (lambda s: s["$defs"]["Scope"]["properties"].pop("rank"), "breaks.rank is gone"),
        (
            lambda s: s["$defs"]["Error"]["properties"]["code"]["enum"].pop(),
            "error.code has lost a value",
        ),
        (
            lambda s: s["$defs"]["Summary"]["properties"].update(
                verdict={"anyOf": [{"type": "string"}, {"type": "null"}]}
            ),
            "summary.verdict has another type",
        ),
    ],
)
def test_a_loss_is_noticed(change, loss):
    changed = copy.deepcopy(schema())
    change(changed)
    assert loss in set(losses(schema(), changed))


def test_an_addition_is_no_loss():
    grown = copy.deepcopy(schema())
    grown["$defs"]["Frame"]["properties"]["column"] = {"type": "integer"}
    grown["$defs"]["Frame"]["required"].append("column")
    grown["$defs"]["Scope"]["properties"]["run"] = {"type": "integer"}
    assert not set(losses(schema(), grown))
