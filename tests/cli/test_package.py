"""The wheel, the tarball and the sdist, made from the build that the other tests run."""

import platform
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest
import try_wheel
from harness import ROOT, output


def said(*words, **options):
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True, **options).stdout


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    said(ROOT / "dev", "package", "--as-built", folder)
    (wheel,) = folder.glob("tlview-*-py3-none-*.whl")
    (tarball,) = folder.glob("tlview-*-*.tar.gz")
    (sdist,) = set(folder.iterdir()) - {wheel, tarball}
    return wheel, tarball, sdist


def test_the_wheel_works_in_a_clean_environment(packages, tmp_path, monkeypatch):
    monkeypatch.delenv("TLVIEW_TORCH_PYTHON", raising=False)  # ./dev platforms tries `fix`
    assert "works" in said(sys.executable, try_wheel.__file__, packages[0], cwd=tmp_path)


def test_the_wheel_holds_the_recorder_and_the_notices(packages):
    version = output("--version").split()[1].decode()
    with zipfile.ZipFile(packages[0]) as wheel:
        assert {"tlview/py.typed", "tlview/_ops/recorder.py"} <= set(wheel.namelist())
        assert f"tlview-{version}.data/data/share/zsh/site-functions/_tlview" in wheel.namelist()
        assert b"yhirose" in wheel.read(f"tlview-{version}.dist-info/licenses/cpp-httplib.txt")
        notices = wheel.read(f"tlview-{version}.dist-info/licenses/notices.txt").decode()
    for name in ("The tlview authors", "Niels Lohmann", "simdjson", "zlib", "preact", "dagre"):
        assert name in notices
    assert "typescript-eslint" not in notices


def test_the_tarball_needs_only_the_systems_libraries(packages, tmp_path):
    with tarfile.open(packages[1]) as tarball:
        tarball.extractall(tmp_path, filter="data")
    (tree,) = tmp_path.iterdir()
    assert (tree / "share/zsh/site-functions/_tlview").read_bytes() == output("completions", "zsh")
    try_wheel.try_binary(tree / "bin/tlview", str(try_wheel.FIXTURE))
    if platform.system() == "Linux":
        needed = set(re.findall(r"(\w+)\.so\S* =>", said("ldd", tree / "bin/tlview")))
        assert "libc" in needed
        assert needed <= {"libc", "libm", "libpthread", "libdl"}


def test_the_sdist_brings_the_page_and_nothing_else_that_was_built(packages):
    with tarfile.open(packages[2]) as sdist:
        names = {name.partition("/")[2] for name in sdist.getnames()}
    assert {"CMakePresets.json", "cmake/Dependencies.cmake", "core/cli/main.cpp"} <= names
    assert {name for name in names if name.startswith(("build/", "node_modules/"))} == {
        "build/standalone/index.html",
        "build/site/notices.txt",
    }


def completed_in_bash(*words):
    script = """eval "$1"; COMP_WORDS=("${@:2}"); COMP_CWORD=$(($# - 2))
        _tlview; echo "${COMPREPLY[@]}" """
    return said("bash", "-c", script, "", output("completions", "bash"), "tlview", *words).split()


def test_bash_completes_commands_and_their_own_options():
    assert {"recompiles", "record", "records"} == set(completed_in_bash("rec"))
    assert completed_in_bash("redact", "trace", "--le") == ["--level"]
    assert completed_in_bash("breaks", "--le") == []
    assert completed_in_bash("breaks", "tra") == []


@pytest.mark.skipif(not shutil.which("fish"), reason="fish is not installed")
def test_fish_completes_options():
    script = "source; complete --do-complete 'tlview redact --le'"
    offered = said(
        "fish", "--no-config", "-c", script, input=output("completions", "fish").decode()
    )
    assert offered.startswith("--level\tidentity")
