"""tlparse's own test logs open, and their payloads come back byte for byte."""

import gzip
import hashlib
import json

import pytest
from harness import SHARED, answer, output

PUBLIC = SHARED / "corpus-public/tlparse" if SHARED else None
LOGS = sorted(PUBLIC.rglob("*.gz")) if PUBLIC else []
LOGS = [log for log in LOGS if gzip.decompress(log.read_bytes())]
# With -e, tlparse numbers its files in another way.
GOLDENS = [
    (log, json.loads(golden.read_text()))
    for log in LOGS
    if (golden := log.with_name(log.name.split(".")[0] + ".expected.json")).exists()
    and log.name != "export.log.gz"
]


def payloads_by_line(log):
    payloads, current = {}, None
    text = gzip.decompress(log.read_bytes()).replace(b"\r\n", b"\n")  # one was written on Windows
    for number, line in enumerate(text.split(b"\n"), 1):
        if line.startswith(b"\t"):
            if current is not None:
                current.append(line[1:])
        elif line:
            is_artifact = b'"has_payload"' in line and b'{"chromium_event"' not in line
            current = payloads.setdefault(number, []) if is_artifact else None
    return {number: b"\n".join(lines) for number, lines in payloads.items()}


@pytest.mark.parametrize("log", LOGS, ids=lambda log: str(log.relative_to(PUBLIC)))
def test_every_payload_is_exact(log):
    expected = payloads_by_line(log)
    artifacts = answer("ls", log)["artifacts"]
    assert {each["line"]: each["size"] for each in artifacts} == {
        line: len(payload) for line, payload in expected.items()
    }
    for each in artifacts[:: 1 + len(artifacts) // 25]:  # test_extract.py has every hash
        assert output("cat", log, each["name"]) == expected[each["line"]]


@pytest.mark.parametrize(("log", "golden"), GOLDENS, ids=[log.name for log, _ in GOLDENS])
def test_names_from_tlparse_open_the_same_text(log, golden):
    hashes = {
        name: digest
        for name, digest in golden["files"].items()
        if digest and not name.startswith("payloads/")
    }
    assert {name: hashlib.sha256(output("cat", log, name)).hexdigest() for name in hashes} == hashes
