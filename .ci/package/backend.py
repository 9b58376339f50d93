"""What pip calls to build from source. ./dev fetches the tools, so this needs none of its own."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path


class UnsupportedOperation(Exception):  # noqa: N818 (PEP 517 gives the name)
    pass


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    # pip isolates this interpreter through variables that would break those of the tools.
    environment = {name: text for name, text in os.environ.items() if not name.startswith("PYTHON")}
    with tempfile.TemporaryDirectory() as packages:
        subprocess.run(["bash", "dev", "package", packages], env=environment, check=True)
        (wheel,) = Path(packages).glob("*.whl")
        shutil.copy(wheel, wheel_directory)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("tlview has no source package. Install a wheel, or from git.")
