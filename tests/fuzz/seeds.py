"""Small inputs for each fuzz target, cut from the fixtures, and the words that its parser knows."""

import gzip
import io
import json
import lzma
import re
import subprocess
import tarfile
import textwrap
import zipfile
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests/fixtures"
SEED_BYTES = 4000


def texts(pattern: str) -> Iterator[bytes]:
    for path in sorted(FIXTURES.glob(pattern)):
        stored = path.read_bytes()
        yield gzip.decompress(stored) if stored.startswith(b"\x1f\x8b") else stored


@cache
def traces() -> list[list[bytes]]:
    """The records of each trace, with their payloads."""
    return [re.split(rb"(?<=\n)(?!\t)", text) for text in texts("trace/*/*/*.gz")]


def payloads(name: str) -> list[bytes]:
    found = [
        record.partition(b"\n\t")[2].replace(b"\n\t", b"\n")
        for trace in traces()
        for record in trace
        if re.search(name.encode(), record.partition(b"\n")[0][:300])
    ]
    return spread(found, 12)


def spread(items: Iterable[bytes], count: int) -> list[bytes]:
    distinct = list(dict.fromkeys(items))
    return distinct[:: max(1, len(distinct) // count)]


def lines_with(pattern: str, sources: Iterable[bytes]) -> list[bytes]:
    return spread((line for text in sources for line in re.findall(pattern.encode(), text)), 30)


def trace_excerpts() -> list[bytes]:
    """For each kind of record, the first one, after the start of a compile."""
    start = b"".join(traces()[0][:1]) + next(r for r in traces()[0] if b"dynamo_start" in r)
    kinds: dict[bytes, bytes] = {}
    for trace in traces():
        for record in trace:
            if kind := re.search(rb'\] \{("\w+"(: \{"name": "\w+")?)', record[:400]):
                kinds.setdefault(kind[1], start[:1500] + record)
    return list(kinds.values())


def windows(pattern: str, count: int = 2) -> list[bytes]:
    return [text[len(text) * n // count :] for text in texts(pattern) for n in range(count)]


def small_log() -> bytes:
    return b"".join(record for record in traces()[0] if len(record) < 500)[:900]


def archives() -> Iterator[bytes]:
    for method in zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", method) as archive:
            archive.writestr("run/a.log", small_log())
            with archive.open("run/raw.log", "w", force_zip64=True) as entry:
                entry.write(small_log())
        yield packed.getvalue()
    for dialect in tarfile.PAX_FORMAT, tarfile.GNU_FORMAT:
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w", format=dialect) as tar:
            info = tarfile.TarInfo("a" * 120)
            info.size = len(small_log())
            tar.addfile(info, io.BytesIO(small_log()))
        yield packed.getvalue()


def compressed() -> Iterator[bytes]:
    yield gzip.compress(small_log()) * 2
    yield lzma.compress(small_log(), preset=0)
    yield subprocess.run(["zstd"], input=small_log(), capture_output=True, check=True).stdout
    yield from texts("gist/*/*001*")


def encodings() -> Iterator[bytes]:
    log = small_log().decode()
    yield log.replace("\n", "\r\n").encode("utf-16")
    yield log.replace("\t", "    ").encode("utf-8-sig")
    yield "".join(f"\x1b[32m[rank0]: {line}\x1b[0m\n" for line in log.splitlines()).encode()
    yield "W0101 00:00:00.000000 7 torch/a.py:1] [0/0] café".encode("cp1252")
    output = {"text": log.splitlines(keepends=True), "traceback": ["é😀"]}
    yield json.dumps({"cells": [{"cell_type": "code", "outputs": [output]}]}).encode()


def logs_of_each_format() -> Iterator[bytes]:
    for target in "torch_trace", "torch_logs", "comm_debug", "op_trace", "xla", "profile":
        yield from spread(seeds(target), 20)


def agent_messages() -> Iterator[bytes]:
    """Calls of tools, in both forms of the protocol, and a log to ask them of."""
    key = "io.modelcontextprotocol/"
    stateless = {"_meta": {key + "protocolVersion": "2026-07-28", key + "clientCapabilities": {}}}
    calls: list[tuple[str, dict[str, object]]] = [
        ("summary", {"from": 0, "limit": 1}),
        ("summary", {"part": "/verdict", "part_from": 3}),
        ("search", {"pattern": "e", "before": 1}),
        ("diff", {"against": ["b"], "part": "/roots/remaining"}),
        ("query", {"name": "source", "request": {"name": "a.py"}}),
    ]
    messages: list[tuple[str, object]] = [
        ("initialize", {"protocolVersion": "2025-06-18"}),
        ("server/discover", stateless),
    ]
    for tool, arguments in calls:
        call = {"name": tool, "arguments": {"paths": ["a"], **arguments}}
        messages += [("tools/call", call), ("tools/call", {**call, **stateless})]
    for method, params in messages:
        message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        yield json.dumps(message).encode() + b"\n" + small_log()


def requests() -> Iterator[bytes]:
    """Each query of the schema with a value for every plain field, and a log to ask it of."""
    schema = json.loads((ROOT / "docs/schema.json").read_text())
    values = {"string": "0/0", "integer": 1, "number": 0.5, "boolean": True, "array": []}
    for name, query in schema["queries"].items():
        fields = schema["$defs"][query["request"]["allOf"][0]["$ref"].split("/")[-1]]["properties"]
        request = {
            key: field.get("enum", [values[field["type"]]])[0]
            for key, field in fields.items()
            if field.get("type") in values
        }
        yield json.dumps({"query": name, **request}).encode() + b"\n" + small_log()


def pastes() -> list[bytes]:
    return [path.read_bytes() for path in sorted(ROOT.glob("tests/fixtures/pastes/*.txt"))]


def seeds(target: str) -> Iterable[bytes]:
    console = list(texts("torch_logs/*/*.stderr.gz"))
    match target:
        case "torch_trace":
            return trace_excerpts()
        case "torch_logs":
            return [*windows("torch_logs/*/*.gz"), *pastes()]
        case "comm_debug":
            return spread(texts("comm/*/*/*.gz"), 20)
        case "op_trace":
            return [
                b"\n".join(text.split(b"\n")[:1] + text.split(b"\n")[n::9])
                for text in texts("op_trace/*/*")
                for n in range(3)
            ]
        case "xla":
            return windows("xla/*/*.gz", 3)
        case "profile":
            return [
                json.dumps(trace | {"traceEvents": trace["traceEvents"][at : at + 20]}).encode()
                for trace in map(json.loads, texts("profiled/*/*/profile.json.gz"))
                for at in (5, 30)
            ]
        case "digest":
            return [text.rpartition(b'{"md5"')[0] for text in texts("digest/*/*")]
        case "archives":
            return archives()
        case "compression":
            return compressed()
        case "encodings":
            wrapped = [textwrap.fill(text.decode(), 80).encode() for text in pastes()[:4]]
            return [*encodings(), *wrapped, b'{"log":"RuntimeError: a\\n","stream":"stderr"}\n']
        case "redactor":
            return logs_of_each_format()
        case "json":
            return lines_with(r"\] (\{.*)", trace_excerpts()) + payloads("chromium_event")
        case "guards":
            trees = payloads("dynamo_cpp_guards_str")
            checks = lines_with(r"\+- [A-Z_]+: (.*)", trees) + lines_with(
                r"- \d+/\d+: (.*)", console
            )
            return trees[:3] + checks + payloads("recompile_reasons")
        case "messages":
            others = lines_with(r"(?:Recompiling|create_symbol|eval |torch._dynamo[ .]).*", console)
            return payloads("graph_break_reason") + payloads("dynamo_error") + others
        case "stacks":
            return payloads("dynamo_error") + list(texts("xla/*/c*.gz"))
        case "errors":
            return pastes()
        case "reports":
            listed = {"timestamp": "2026-01-01T00:00:00.000000Z", "thread": 1, "artifact": {}}
            page = b"<h2>Stack</h2>a.py:1 in f<h2>Compile Time</h2><p>Graph Ops: 1</p>"
            return [b'{"string_table":["a"]}\n' + json.dumps(listed).encode(), page]
        case "layouts":
            return lines_with(r"(?:DeviceMesh|\(Shard|torch.Size)\(.*", texts("comm/*/*/*3.txt.gz"))
        case "graphs":
            nodes = lines_with(r" *%.*", texts("xla/*/*.gz"))
            return payloads("dynamo_output_graph") + payloads("aot_forward_graph") + nodes
        case "provenance":
            calls = [code.partition(b"def call")[2] for code in payloads("inductor_output_code")]
            return payloads("node_mappings") + calls
        case "comparing":
            keys = {"was": ["[a] gm: x", "[b] example_inputs[0]: T(a=1)"], "now": ["[c] gm: y"]}
            return [json.dumps(keys).encode(), *texts("baseline/*/*"), *payloads("output_code")]
        case "setting":
            return [b'TORCH_LOGS="+dynamo,-aot,graph_break" python a.py', b"+torch.fx,guards"]
        case "mcp":
            return agent_messages()
        case "requests":
            return requests()
        case "rules":
            lines = [b"y = a if m.any() else f(x, k=1).item()  # a", b"if not a > 0 or b.all():"]
            return lines + [path.read_bytes() for path in ROOT.glob("core/rules/catalogue/b*/*")]
        case "patterns":
            return [
                rb"^(a|b\w+)*[[:digit:]x-z]{2,3}$" + b"\nab12",
                rb"\<ten\(sor\)\?" + b"\ntensor",
            ]
    raise ValueError(f"no seeds for {target}")


PARSERS = {
    "torch_trace": ["importers/torch_trace", "analysis"],
    "archives": ["io", "importers/tlparse_folders.cpp"],
    "compression": ["io"],
    "encodings": ["io", "importers/torch_logs/launcher.cpp", "importers/repairs.cpp"],
    "reports": ["importers/tlparse_files.cpp"],
    "profile": ["importers/profile", "messages/profile_name.cpp", "analysis/runtime"],
    "redactor": ["redact"],
    "json": ["base"],
    "graphs": ["analysis/fx", "messages/lazy_graph.cpp"],
    "provenance": ["analysis/provenance"],
    "comparing": ["analysis/cache", "analysis/diff", "export/baseline.cpp"],
    "setting": ["guide"],
    "requests": ["api"],
    "mcp": ["mcp"],
    "patterns": ["search"],
    "rules": ["rules"],
}


def dictionary(target: str) -> str:
    """The short string literals in the target's sources, in libFuzzer's format."""
    words = set()
    for name in PARSERS.get(target, [f"importers/{target}", "messages"]):
        path = ROOT / "core" / name
        for source in [path] if path.is_file() else path.rglob("*.cpp"):
            code = re.sub(r"#include.*", "", source.read_text())
            words.update(re.findall(r'"((?:[ !#-\[\]-~]|\\"){2,40})"', code))
    return "".join(f'"{word}"\n' for word in sorted(words))
