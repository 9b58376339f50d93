"""What `html` writes and `open` serves. tests/browser/standalone.spec.ts shows the pages."""

import base64
import gzip
import http.client
import os
import re
import shutil
import socket
import subprocess
import time
import zipfile
from contextlib import ExitStack, contextmanager

import pytest
from harness import BINARY, only_log, output, run, text_of

LOG = only_log("2.14/graph_breaks")


def carried(page):
    files = re.findall(r'<div hidden data-file="(.*?)">\n(.*?)</div>', page.read_text(), re.S)
    return {
        name: b"".join(map(base64.b64decode, re.findall(r">([^<\n]*)</script>", pieces)))
        for name, pieces in files
    }


@contextmanager
def serving(*arguments, **options):
    """Gives the port, the secret path and what was printed."""
    command = [BINARY, "open", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as server:
        try:
            said = server.stdout.read1().decode()
            port, path = re.search(r"http://127\.0\.0\.1:(\d+)(\S+)", said).groups()
            yield int(port), path, said
        finally:
            server.terminate()


def ask(port, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=5)
    connection.request(method, path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def test_html_is_private_and_says_what_it_holds(tmp_path):
    page = tmp_path / "report.html"
    said = output("html", "-", "-o", page, input=text_of("2.14/graph_breaks"))
    assert b"whole log, unredacted" in said
    assert page.stat().st_mode & 0o777 == 0o600
    assert [gzip.decompress(file) for file in carried(page).values()] == [
        text_of("2.14/graph_breaks")
    ]


def test_only_the_logs_of_an_archive_are_passed_on(tmp_path):
    archive, page, text = tmp_path / "run.zip", tmp_path / "page.html", text_of("2.14/graph_breaks")
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        files.writestr("notes.txt", "private")
        files.writestr("trace.log", text)
    output("html", archive, "-o", page)
    assert [gzip.decompress(file) for file in carried(page).values()] == [text]
    for options in ([], ["--level", "source"]):
        assert b"the log itself" in run("html", archive, "-o", archive, "--force", *options).stderr
    with serving(archive, "--no-browser") as (port, path, _):
        assert ask(port, path + "files/0") == (200, text)
        assert ask(port, path + "files/1")[0] == 404


def test_html_takes_only_the_logs_of_a_directory(tmp_path):
    shutil.copy(LOG, tmp_path / "trace.log.gz")
    (tmp_path / "notes.txt").write_text("private")
    result = run("html", ".", "-o", "report.html", cwd=tmp_path)
    assert b"notes.txt" in result.stderr
    assert carried(tmp_path / "report.html") == {"trace.log.gz": LOG.read_bytes()}


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (["falcon/a/trace.log.gz"], ["trace.log.gz"]),
        (["falcon/a/"], ["trace.log.gz"]),
        (["falcon"], ["a/trace.log.gz", "b/trace.log.gz"]),
        (["falcon/a", "falcon/b/trace.log.gz"], ["1/trace.log.gz", "2/trace.log.gz"]),
    ],
)
def test_html_leaves_out_the_folder_that_was_typed(typed, names, tmp_path):
    for folder, log in {"a": LOG, "b": only_log("2.14/failure")}.items():
        (tmp_path / "falcon" / folder).mkdir(parents=True)
        shutil.copy(log, tmp_path / "falcon" / folder / "trace.log.gz")
    output("html", *(f"{tmp_path}/{path}" for path in typed), "-o", tmp_path / "page.html")
    assert list(carried(tmp_path / "page.html")) == names


@pytest.mark.parametrize("options", [["--level", "source"], ["--word", "pricingnet"]])
def test_html_can_hold_a_redacted_copy_alone(options, tmp_path):
    log, page = only_log("2.14/secrets"), tmp_path / "page.html"
    said = output("html", log, "-o", page, *options, env=os.environ | {"TMPDIR": str(tmp_path)})
    assert b"unredacted" not in said
    assert b"What this level leaves in" in said
    assert list(tmp_path.iterdir()) == [page]
    output("redact", log, "-o", tmp_path / "copy.log.gz", *options)
    assert carried(page) == {"redacted.log.gz": (tmp_path / "copy.log.gz").read_bytes()}


def test_html_knows_a_copy_that_was_already_redacted(tmp_path):
    copy = tmp_path / "copy.log.gz"
    output("redact", LOG, "-o", copy, "--level", "source")
    said = output("html", copy, "-o", tmp_path / "copy.html")
    assert b"already redacted, at level source" in said
    assert b"unredacted" not in said
    beside = only_log("2.14/failure")
    assert b"unredacted" in output("html", copy, beside, "-o", tmp_path / "both.html")


def test_html_replaces_a_file_only_by_force_and_never_the_log(tmp_path):
    page = tmp_path / "report.html"
    page.write_text("mine")
    assert b"--force" in run("html", LOG, "-o", page).stderr
    assert run("html", "-", "-o", page, "--force", input=b"not a log").returncode == 2
    assert page.read_text() == "mine"
    output("html", LOG, "-o", page, "--force")
    assert len(carried(page)) == 1
    assert list(tmp_path.iterdir()) == [page]

    log = shutil.copy(LOG, tmp_path)
    for options in ([], ["--level", "source"]):
        assert b"the log itself" in run("html", log, "-o", log, "--force", *options).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["html", LOG], b"Name the file to write"),
        (["html", LOG, "-o", "unwritten.html", "--level", "all"], b"structure"),
        (["open"], b"Name a log"),
        (["open", LOG, "--port", "65536"], b"--port takes a number"),
    ],
)
def test_bad_usage(arguments, message):
    result = run(*arguments, timeout=20)
    assert result.returncode == 2
    assert message in result.stderr


def test_open_answers_only_get_by_a_loopback_name_under_its_path():
    with serving(LOG, "--no-browser") as (port, path, said):
        assert re.fullmatch("/[0-9a-f]{32}/", path)
        assert f"ssh -N -L {port}:127.0.0.1:{port} " in said
        # A connection that stays silent holds up no other.
        with socket.create_connection(("127.0.0.1", port)):
            assert ask(port, path + "files/0") == (200, LOG.read_bytes())
        for host in ["localhost:9", "[::1]:9", "127.0.0.1"]:
            assert ask(port, path, Host=host)[0] == 200
        for host in ["example.test", "localhost.example.test", "127.0.0.1:1.example.test", ""]:
            assert ask(port, path, Host=host)[0] == 403
        for other in ["/", "/files/0", f"/{'0' * 32}/", path + "files/1", path + "../files/0"]:
            assert ask(port, other)[0] == 404
        assert ask(port, path.rstrip("/"))[0] == 302
        assert ask(port, path, "POST")[0] == 405
        assert b"Cannot listen" in run("open", LOG, "--port", port, timeout=20).stderr

    with serving(LOG, "--no-browser", "--port", port) as (same_port, new_path, _):
        assert same_port == port
        assert new_path != path


def test_idle_connections_hold_up_no_other():
    with serving(LOG, "--no-browser") as (port, path, _), ExitStack() as idle:
        start = time.monotonic()
        for number in range(600):
            connection = idle.enter_context(socket.create_connection(("127.0.0.1", port), 5))
            if number % 2:
                connection.sendall(b"GET / HTTP/1.1\r\nHost: loc")
        assert ask(port, path + "files/0") == (200, LOG.read_bytes())
        # Sooner than the server gives up on any of them, which takes five seconds.
        assert time.monotonic() - start < 4


def test_open_takes_long_cookies_and_keeps_other_sites_from_its_answers():
    with serving(LOG, "--no-browser") as (port, path, _):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=5)
        connection.request("GET", path + "?query", headers={"Cookie": "a=" + "b" * 50_000})
        with connection.getresponse() as response:
            assert response.status == 200
            assert response.headers["Cache-Control"] == "no-store"
            assert response.headers["Content-Security-Policy"] == "frame-ancestors 'none'"
            assert response.headers["Cross-Origin-Resource-Policy"] == "same-origin"
            assert response.headers["Referrer-Policy"] == "no-referrer"
            assert response.headers["X-Content-Type-Options"] == "nosniff"


def test_open_starts_the_chosen_browser(tmp_path):
    browser, visited = tmp_path / "browser", tmp_path / "visited"
    browser.write_text(f'#!/bin/sh\necho "$1" > {visited}.part && mv {visited}.part {visited}\n')
    browser.chmod(0o700)
    with serving(LOG, env={**os.environ, "BROWSER": str(browser)}) as (port, path, _):
        deadline = time.monotonic() + 20
        while not visited.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert visited.read_text() == f"http://127.0.0.1:{port}{path}\n"
