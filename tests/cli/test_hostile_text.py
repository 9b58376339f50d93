"""Whatever a log's fields hold stays text, and a failed write spoils nothing."""

import re
import resource
import signal
from html.parser import HTMLParser

import pytest
from harness import FIXTURES, answer, output, run, text_of

MARKUP = "<img src=x onerror=alert(1)>"
# As JSON writes it. In a payload the escape is the character itself.
POISON = f"{MARKUP}[x](javascript:alert(1))\\u001b]0;title\\u0007/../../{'n' * 300}".encode()


def poisoned(log):
    """In every path, name and free text, and at the end of each line of a payload."""
    keys = rb'"(?:name|co_name|co_filename|filename|loc|fail_type|fail_reason|url|expr)": "'
    lines = []
    for line in log.removesuffix(b"\n").split(b"\n"):
        if line.startswith(b"\t"):
            is_json = re.match(rb'\t *["{}\[\]]', line)
            line += b"" if is_json else b" " + POISON.replace(b"\\u001b", b"\x1b")
        else:
            kept = rb'(?<!"artifact": \{)'
            line = re.sub(kept + keys + rb'|"str": \["', lambda key: key[0] + POISON, line)
        lines.append(line + b"\n")
    extra = log.partition(b"] ")[0] + b'] {"%s": {"name": "%s"}, "has_payload": ""}\n\tx\n'
    named = (extra % (kind, POISON) for kind in (b"artifact", b"dump_file", b"graph_dump", POISON))
    return b"".join([*lines, *named])


@pytest.fixture(scope="module", params=["graph_breaks", "failure", "recompiles", "export_issues"])
def log(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("hostile") / "trace.log"
    path.write_bytes(poisoned(text_of(f"2.14/{request.param}")))
    return path


def test_no_command_passes_an_escape_to_the_terminal(log):
    commands = (
        "summary breaks recompiles guards failures time cache ranks shapes export pieces source "
        "environment compiles provenance ls privacy records check"
    )
    printed = b""
    for arguments in (
        *([command, log] for command in commands.split()),
        ["grep", "onerror", log],
        ["diff", FIXTURES / "2.14/cache_cold", log],
        ["check", log, "--max-breaks", 0, "--github"],
        ["check", log, "--max-breaks", 0, "--sarif"],
    ):
        result = run(*arguments)
        assert result.returncode in (0, 1), (arguments, result.stderr)
        assert not re.search(rb"[\x00-\x08\x0b-\x1f]", result.stdout + result.stderr), arguments
        printed += result.stdout
    assert MARKUP.encode() in printed


def test_markdown_has_markup_only_inside_code(log):
    for arguments in (["summary", "--markdown"], ["check", "--max-breaks", 0, "--markdown"]):
        text = run(*arguments, log).stdout.decode()
        assert text
        prose = re.sub(r"(?s)(`+).*?(?<!`)\1(?!`)|\\.", "", text)
        assert "<img" not in prose
        assert "](javascript" not in prose


class Elements(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag != "img"
        for name, value in attributes:
            assert name != "onerror"
            assert name not in ("href", "src") or not value.startswith("javascript")


def test_extract_writes_only_text_and_only_inside_its_directory(log, tmp_path):
    out = tmp_path / "a/b/out"
    out.parent.mkdir(parents=True)
    output("extract", log, "-o", out, "--no-browser")
    assert all(path.is_dir() or out in path.parents for path in tmp_path.rglob("*"))
    pages = list(out.rglob("*.html"))
    assert len(pages) > 1
    for page in pages:
        Elements().feed(page.read_text(errors="replace"))


def test_html_and_artifact_names_hold_none_of_it(log, tmp_path):
    output("html", log, "-o", tmp_path / "log.html")
    assert MARKUP not in (tmp_path / "log.html").read_text()
    for artifact in answer("ls", log)["artifacts"]:
        assert re.fullmatch(r"[\w!~-]+/[\w.-]{1,255}", artifact["name"]), artifact["name"]


def writes_at_most(size, then):
    def cap():
        signal.signal(signal.SIGXFSZ, then)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return cap


# Past the size, a write fails as on a full disk, or else a signal ends the program mid-write.
@pytest.mark.parametrize("then", [signal.SIG_IGN, signal.SIG_DFL], ids=["full", "interrupted"])
@pytest.mark.parametrize("command", ["redact", "html", "digest", "extract"])
def test_a_write_that_fails_leaves_the_earlier_output(command, then, tmp_path):
    def contents():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    options = ["--overwrite", "--no-browser"] if command == "extract" else ["--force"]
    output(command, FIXTURES / "2.4/failure", "-o", tmp_path / "out", *options)
    earlier = contents()
    arguments = [command, FIXTURES / "2.14/graph_breaks", "-o", tmp_path / "out", *options]
    result = run(*arguments, preexec_fn=writes_at_most(500, then))
    survives = then == signal.SIG_IGN or command == "extract"  # whose writing thread gets it
    assert result.returncode == (2 if survives else -signal.SIGXFSZ)
    assert not survives or b"Cannot write" in result.stderr
    assert contents() == earlier
