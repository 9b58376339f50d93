"""The commands that the docs show are run, on logs that stand in for those they name."""

import gzip
import os
import re
import shutil
import subprocess
import sys

import pytest
from harness import BINARY, FIXTURES, ROOT, text_of

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
# tests/torch follows the guide.
REFERENCE = [page for page in PAGES if page.parent.name == "reference"]
STAND_INS = {
    "before": "trace/2.14/before_after_before",
    "after": "trace/2.14/before_after_after",
    "job": "trace/2.9/multi_rank_diverge",
    "digests": "digest/1",
    "run": "op_trace/1",
    "comm_rank0.json": "comm/2.14/odd_layer/noise_3.json.gz",
    "comm_rank1.json": "comm/2.14/checkpointed/noise_3.json.gz",
    "profile.json": "profiled/cpu/broadcast/profile.json.gz",
    "eager.json": "profiled/cpu/broadcast_eager/profile.json.gz",
    "graphs.txt": "xla/2.14/save_tensors.txt.gz",
    "metrics.txt": "xla/2.14/metrics_report.txt.gz",
}
# Stands in for PyTorch, which tests/torch runs under `record`.
PROGRAM = '#!/bin/sh\ncp trace/* "${TORCH_TRACE:-.}"\n'
# By a part of the command. `rage` and `fix` refuse to ask their questions without a terminal.
STATUS = {"--max-breaks 0": 1, "tlview rage": 2, "tlview fix": 2, '"+dynamo,recompile"': 2}


def blocks(page, language):
    return re.findall(rf"(?ms)^```(?:{language})\n(.*?)^```", page.read_text())


def commands(page):
    indented = re.findall(r"(?m)^    (.*)", re.sub(r"(?s)```.*?```", "", page.read_text()))
    lines = indented + "".join(blocks(page, "sh|console")).splitlines()
    return [line.removeprefix("$ ") for line in lines if re.match(r"(\$ )?tl(view|parse) ", line)]


@pytest.fixture
def project(tmp_path, monkeypatch):
    for name, path in STAND_INS.items():
        source = FIXTURES.parent / path
        if source.is_dir():
            shutil.copytree(source, tmp_path / name, ignore=shutil.ignore_patterns("*.json"))
        else:
            (tmp_path / name).write_bytes(gzip.decompress(source.read_bytes()))
    (tmp_path / "trace").mkdir()
    (tmp_path / "trace/dedicated_log_torch_trace_abc.log").write_bytes(text_of("2.14/recompiles"))
    programs = tmp_path / "bin"
    programs.mkdir()
    for name in ("tlview", "tlparse"):
        (programs / name).symlink_to(BINARY)
    for name in ("python", "torchrun"):
        (programs / name).write_text(PROGRAM)
        (programs / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    monkeypatch.setenv("BROWSER", "true")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in REFERENCE if commands(page)], ids=lambda p: p.name
)
def test_commands(page, project):
    for command in commands(page):
        ended = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command], stdin=subprocess.DEVNULL, capture_output=True
        )
        expected = next((status for part, status in STATUS.items() if part in command), 0)
        assert ended.returncode == expected, (command, ended.stderr)


def test_the_readmes_case_is_the_guides():
    (case,) = blocks(ROOT / "README.md", "console")
    guide = (ROOT / "docs/guide/it-breaks-the-graph.md").read_text().splitlines()
    assert [line for line in case.splitlines() if line not in guide] == []


def test_the_packages_description_has_no_link_that_pypi_would_break():
    assert not re.search(r"\]\((?!https:)", (ROOT / "python/README.md").read_text())


def test_the_python_example(project, monkeypatch):
    example = blocks(ROOT / "docs/reference/python.md", "python")[0]  # the others need PyTorch
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "python"))
    assert subprocess.check_output([sys.executable, "-c", example])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_a_file_and_a_heading(page):
    prose = re.sub(r"(?s)````.*?````|```.*?```|`.*?`", "", page.read_text())
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if heading:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert heading in [re.sub(r"[^\w-]", "", t.lower().replace(" ", "-")) for t in titles]
