"""`tlview digest`, and what the other commands make of its files."""

import gzip
import hashlib

import pytest
from harness import FIXTURES, ROOT, SHARED, answer, output, run

JOB = FIXTURES / "2.9/multi_rank_diverge"
STORED = ROOT / "tests/fixtures/digest/1/multi_rank_diverge.digest"
ROOTS = [FIXTURES.parent] + ([SHARED / "corpus"] if SHARED else [])
LOGS = [
    path
    for root in ROOTS
    for pattern in ("trace/*/*/", "torch_logs/*/*.gz")
    for path in sorted(root.glob(pattern))
    if path.name not in ("large", "cpp_stack.stderr.gz")
] + (sorted(SHARED.glob("corpus-public/tlparse/*/")) if SHARED else [])


def findings_of(*paths):
    summary = answer("summary", *paths)
    same = ("format", "fingerprint", "verdict", "findings", "counts", "processes", "problems")
    return {key: summary[key] for key in same}, answer("ranks", *paths)


def digest_of(folder, *paths):
    path = folder / f"{len(list(folder.iterdir()))}.digest"
    output("digest", *paths, "-o", path)
    return path


@pytest.mark.parametrize("log", LOGS, ids=lambda path: "/".join(path.parts[-4:]))
def test_a_digest_has_the_findings_of_its_log(tmp_path, log):
    assert findings_of(digest_of(tmp_path, log)) == findings_of(log)


def test_digests_and_logs_mix(tmp_path):
    logs = sorted(JOB.glob("*.gz"))
    digests = [digest_of(tmp_path, log) for log in logs]
    merged = digest_of(tmp_path, *digests)
    joined = tmp_path / "joined"
    joined.write_bytes(b"".join(digest.read_bytes() for digest in digests))
    expected = findings_of(JOB)
    for paths in (digests, [logs[0], *digests[1:]], [*digests, JOB], [merged], [joined]):
        assert findings_of(*paths) == expected
    assert answer("ls", logs[0], *digests, "--rank", 0)["artifacts"]


def test_version_1_still_reads():
    assert findings_of(STORED) == findings_of(JOB)


@pytest.mark.parametrize("command", ["ls", "time", "cache", "guards", "shapes", "source", "lines"])
def test_other_commands_say_what_a_digest_cannot_tell(command):
    result = run(command, STORED)
    assert (result.returncode, result.stdout) == (2, b"")
    assert b"A digest cannot tell this" in result.stderr


def test_a_digest_is_not_passed_off_as_redacted(tmp_path):
    for arguments in (["privacy"], ["redact", "-o", tmp_path / "out"]):
        result = run(*arguments, STORED)
        assert result.returncode == 2
        assert b"Redact the logs, and make a digest of the result" in result.stderr
    assert not list(tmp_path.iterdir())


def resealed(text):
    header, *lines, _ = text.splitlines(keepends=True)
    body = b"".join(lines)
    return header + body + b'{"md5":"%s"}\n' % hashlib.md5(body).hexdigest().encode()


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text.replace(b'digest":1', b'digest":2'), b"of version 2"),
        (lambda text: text[: len(text) // 2], b"cut off"),
        (lambda text: text[: text.index(b'{"md5"')], b"it is cut off"),
        (lambda text: text.replace(b'"rank":2', b'"rank":3'), b"does not match its checksum"),
        (lambda text: resealed(text.replace(b'"stack":0', b'"stack":99')), b"do not fit"),
        (lambda text: resealed(text.replace(b'"start":', b'"start":999')), b"was changed"),
    ],
)
def test_a_later_or_damaged_digest_is_refused_whole(tmp_path, edit, message):
    path = tmp_path / "edited"
    path.write_bytes(edit(gzip.decompress(STORED.read_bytes())))
    alone = run("ranks", path)
    assert alone.returncode == 2
    assert message in alone.stderr
    beside_a_log = answer("summary", path, next(JOB.glob("*rank_0_*")))
    assert (len(beside_a_log["processes"]), beside_a_log["problem_count"]) == (1, 1)


def test_nothing_is_overwritten(tmp_path):
    log = tmp_path / "log.gz"
    original = next(JOB.glob("*.gz")).read_bytes()
    log.write_bytes(original)
    assert b"add --force" in run("digest", JOB, "-o", log).stderr
    assert b"is a log being read" in run("digest", tmp_path, "-o", log, "--force").stderr
    assert log.read_bytes() == original


def test_other_formats_have_no_digest(tmp_path):
    result = run("digest", FIXTURES.parent / "op_trace", "-o", tmp_path / "out")
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
