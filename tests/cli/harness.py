"""Runs the native binary, and finds the logs to run it on."""

import gzip
import hashlib
import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("TLVIEW_TEST_BINARY") or ROOT / "build/native/tlview")
FIXTURES = ROOT / "tests/fixtures/trace"
PROGRAMS = ROOT / "tests/programs"
SHARED = Path(os.environ["TLVIEW_SHARED"]) if os.environ.get("TLVIEW_SHARED") else None


def run(*arguments, **options):
    return subprocess.run(
        [BINARY, *map(str, arguments)],
        capture_output=True,
        check=False,
        **{"timeout": 300} | options,
    )


def output(*arguments, **options):
    result = run(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def answer(*arguments, **options):
    parsed = json.loads(output(*arguments, "--json", **options))
    assert parsed["schema"] == 1
    return parsed


def bytes_read_by(pid):
    return int(Path(f"/proc/{pid}/io").read_text().split()[1])


def only_log(folder):
    (log,) = (FIXTURES / folder).glob("*.gz")
    return log


def text_of(folder):
    return gzip.decompress(only_log(folder).read_bytes())


def record(members, payload=None):
    """One record of a TORCH_TRACE log."""
    lines = ""
    if payload is not None:
        members = {**members, "has_payload": hashlib.md5(payload.encode()).hexdigest()}
        lines = "".join(f"\t{line}\n" for line in payload.split("\n"))
    return f"V0101 00:00:00.000000 7 torch/a.py:1] {json.dumps(members)}\n{lines}".encode()


def many_breaks(folder, count, reason="Unsupported", file="/home/user/m"):
    """A log in which each compile has a break on a line of its own."""
    records = []
    for n in range(count):
        at = {"frame_id": n, "frame_compile_id": 0, "attempt": 0}
        stack = [{"line": 1, "name": f"f{n}", "filename": n}]
        text = (
            f"Graph break in user code at {file}{n}.py:2\nGraph Break Reason: {reason}\n"
            f'User code traceback:\n  File "{file}{n}.py", line 2, in f{n}\n    {reason}\n'
        )
        records += [
            record({"str": [f"{file}{n}.py", n]}),
            record({"dynamo_start": {"stack": stack}, **at}),
            record({"artifact": {"name": "dynamo_graph_break_reason"}, **at}, text),
            record({"compilation_metrics": {"co_name": f"f{n}"}, **at}),
        ]
    (folder / "many.log").write_bytes(b"".join(records))
    return folder / "many.log"


def recorded_runs():
    """(name, the arguments that select it, ground truth) for each rank of each run."""
    runs = {}
    for root in [FIXTURES.parent] + ([SHARED / "corpus"] if SHARED else []):
        for path in root.glob("trace/*/*/expected.json"):
            runs[str(path.parent.relative_to(root))] = path, path.parent
        for path in root.glob("torch_logs/*/*.expected.json"):
            log = path.with_name(path.name.replace("expected.json", "stderr.gz"))
            runs[str(log.relative_to(root))] = path, log
    for name, (path, log) in sorted(runs.items()):
        expected = json.loads(path.read_text())
        for rank, facts in expected.get("ranks", {None: expected}).items():
            narrowing = [] if rank is None else ["--rank", rank]
            yield "/".join([name, *narrowing[1:]]), [log, *narrowing], facts


def assert_counts_are_pytorchs(folder):
    """Of each CommDebugMode dump in a folder, whatever its form and noise level."""
    expected = json.loads((folder / "expected.json").read_text())["ranks"]["0"]
    dumps = sorted(folder.glob("noise_*"))
    assert len(dumps) > 1
    trees, operations = [], {}
    for dump in dumps:
        comm = answer("comm", dump)
        assert comm["collectives"] == expected["comm_counts"], dump
        counted = {
            each["fqn"]: {"forward": each["forward"], "backward": each["backward"]}
            for each in comm["modules"]
            if each["total"]
        }
        assert counted == expected["module_counts"], dump
        trees.append([(each["fqn"], each["parent"]) for each in comm["modules"]])
        busiest = answer("comm", dump, "--module", comm["sources"][0]["fqn"], "--noise", 3)
        listed = [busiest[key] for key in ("type", "parameters", "operations")]
        assert operations.setdefault(dump.name.split(".")[0], listed) == listed, dump
    assert all(tree == trees[0] for tree in trees)
