"""Packs a finished build as a wheel and a tarball: pack.py BUILD_FOLDER OUTPUT_FOLDER."""

import base64
import hashlib
import os
import platform
import re
import stat
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

import tomllib

ROOT = Path(__file__).resolve().parents[2]
LICENCES = "share/doc/tlview"


def project_version() -> str:
    found = re.search(r"project\(tlview VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
    if not found:
        sys.exit("CMakeLists.txt gives no version.")
    return found[1]


def platform_tag(binary: bytes) -> str:
    """The oldest system that the binary runs on."""
    if sys.platform == "win32":
        return "win_" + platform.machine().lower()
    if sys.platform == "darwin":
        oldest = os.environ.get("MACOSX_DEPLOYMENT_TARGET") or platform.mac_ver()[0]
        return f"macosx_{oldest.split('.')[0]}_0_{platform.machine()}"
    glibc_minors = [int(minor) for minor in re.findall(rb"\0GLIBC_2\.(\d+)", binary)]
    if not glibc_minors:
        return re.sub(r"\W", "_", sysconfig.get_platform())
    return f"manylinux_2_{max(glibc_minors)}_{platform.machine()}"


def files_under(folder: Path, pattern: str = "*") -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def metadata(version: str, licences: list[str]) -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    fields = [
        "Metadata-Version: 2.4",
        f"Name: {project['name']}",
        f"Version: {version}",
        f"Summary: {project['description']}",
        f"License-Expression: {project['license']}",
        f"Requires-Python: {project['requires-python']}",
        "Description-Content-Type: text/markdown",
        *(f"License-File: {name}" for name in licences),
        *(f"Classifier: {classifier}" for classifier in project["classifiers"]),
    ]
    return "\n".join([*fields, "", (ROOT / project["readme"]).read_text(encoding="utf-8")])


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def wheel_contents(tree: Path, version: str, tag: str) -> dict[str, bytes]:
    """The binary goes in as a script, so that running it starts no Python."""
    data, info = f"tlview-{version}.data", f"tlview-{version}.dist-info"
    licences = files_under(tree / LICENCES)
    folders = {
        "tlview": files_under(ROOT / "python/tlview", "*.py") | {"py.typed": b""},
        f"{data}/scripts": files_under(tree / "bin"),
        f"{data}/data/share": files_under(tree / "share"),
        f"{info}/licenses": licences,
        info: {
            "METADATA": metadata(version, list(licences)).encode(),
            "WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode(),
        },
    }
    contents = {
        f"{folder}/{name}": content
        for folder, files in folders.items()
        for name, content in files.items()
    }
    record = "".join(record_line(*entry) for entry in contents.items()) + f"{info}/RECORD,,\n"
    return contents | {f"{info}/RECORD": record.encode()}


def write_wheel(tree: Path, version: str, system: str, output: Path) -> Path:
    tag = f"py3-none-{system}"
    path = output / f"tlview-{version}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in wheel_contents(tree, version, tag).items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | (0o755 if "/scripts/" in name else 0o644)) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return path


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


def write_tarball(tree: Path, name: str, output: Path) -> Path:
    path = output / f"{name}.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=6) as tarball:
        tarball.add(tree, name, filter=without_owner)
    return path


def pack(build: Path, output: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree")
        install = ["cmake", "--install", str(build), "--strip", "--prefix", str(tree)]
        subprocess.run(install, stdout=subprocess.DEVNULL, check=True)
        if not (tree / LICENCES / "notices.txt").exists():
            sys.exit("The page has not been built. Run ./dev package, which builds it first.")
        (binary,) = files_under(tree / "bin").values()
        version, system = project_version(), platform_tag(binary)
        output.mkdir(parents=True, exist_ok=True)
        print(write_wheel(tree, version, system, output))
        print(write_tarball(tree, f"tlview-{version}-{system}", output))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    pack(Path(sys.argv[1]), Path(sys.argv[2]))
