"""Downloads from PyPI that do not depend on the host."""

import sys
from collections.abc import Sequence
from pathlib import Path

from converters.cache import run
from converters.packages import PYTHON, unpack_wheel


def unpack_runtime(
    requirement: str, folder: Path, patterns: Sequence[str], pip_flags: Sequence[str] = ()
) -> None:
    """Its libraries need no Python, but the host's may be one for which there is no wheel."""
    unpack_wheel(requirement, folder, patterns, [f"--python-version={PYTHON}", *pip_flags])


def download_source(
    name: str, version: str, sha256: str, folder: Path, pip_flags: Sequence[str] = ()
) -> Path:
    """pip checks the hash before it runs any of the package's code."""
    (pin := folder / "pin.txt").write_text(f"{name}=={version} --hash=sha256:{sha256}\n")
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", f"--no-binary={name}"]
    run([*pip, *pip_flags, "--dest", folder, "--requirement", pin])
    return next(folder.glob("*.tar.gz"))
