"""Each page of the guide is followed to the letter, under a real PyTorch.

A block of Python that begins with a file's name is saved, a diff is applied to that file, and each
command of a console block must print what is shown. Times may differ, and `...` is any text.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest
from harness import BINARY, ROOT

GUIDE = ROOT / "docs/guide"
PAGES = sorted(set(GUIDE.glob("*.md")) - {GUIDE / "function-to-kernel.md"})
DURATION = r"[\d.]+ (?:µs|ms|s|min \d+ s)\b"
MAY_FAIL = ("> error.txt", "> output.txt", "tlview grep", "--baseline")


def plain(text):
    return re.sub(rf" +{DURATION}", " TIME", text)


def pattern_of(shown):
    lines = [
        r"(?:.*\n)*?" if line == "..." else re.escape(line).replace(r"\.\.\.", ".*") + r"\n"
        for line in plain(shown).splitlines()
    ]
    return "".join(lines)


def apply(diff, file):
    before, after = (
        "".join(line[1:] for line in diff.splitlines(True) if line[0] != other) for other in "+-"
    )
    assert file.read_text().count(before) == 1, before
    file.write_text(file.read_text().replace(before, after))


def run_console(block, folder, environment):
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
        ended = subprocess.run(
            ["bash", "-c", command],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        printed = plain(ended.stdout.replace(str(folder), "/home/user/project"))
        assert re.fullmatch(pattern_of(shown), printed), f"{command}\n{printed}"
        assert (ended.returncode != 0) == any(part in command for part in MAY_FAIL), command


@pytest.fixture(scope="module")
def environment(torch_python, tmp_path_factory):
    return os.environ | {
        "PATH": os.pathsep.join(
            [str(BINARY.parent), str(Path(torch_python).parent), os.environ["PATH"]]
        ),
        "TORCHINDUCTOR_CACHE_DIR": str(tmp_path_factory.mktemp("cache")),
        "OMP_NUM_THREADS": "1",
        "GLOO_SOCKET_IFNAME": "lo",
    }


def case_of(page):
    is_quick = page.stem in ("it-crashed", "ci-and-agents")
    return pytest.param(page, id=page.stem, marks=[] if is_quick else pytest.mark.exhaustive)


@pytest.mark.parametrize("page", map(case_of, PAGES))
def test_a_page_does_what_it_shows(page, environment, tmp_path_factory):
    folder = tmp_path_factory.mktemp(page.stem, numbered=False)  # tests/browser/pictures.ts looks
    environment = environment | {"TLVIEW_HOME": str(folder / "state")}
    blocks = re.findall(r"(?ms)^```(python|diff|console)\n(.*?)^```", page.read_text())
    assert {"python", "console"} <= {language for language, _ in blocks}
    for language, block in blocks:
        if language == "python":
            program = folder / block.split()[1]
            program.write_text(block)
        elif language == "diff":
            apply(block, program)
        else:
            run_console(block, folder, environment)
