"""Downloads from PyPI and conda-forge."""

import asyncio
import mmap
import struct
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path

from .cache import ROOT, SetupError, ensure, run

# That of the converters and the tests, whichever the host has.
PYTHON = "3.11"


def unpack_wheel(
    requirement: str, folder: Path, patterns: Sequence[str], pip_flags: Sequence[str] = ()
) -> None:
    """Unpacks the members of a wheel that match `patterns`."""
    with tempfile.TemporaryDirectory() as scratch:
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        run([*pip, *pip_flags, "--dest", scratch, requirement])
        with zipfile.ZipFile(next(Path(scratch).iterdir())) as archive:
            names = [n for n in archive.namelist() if any(fnmatch(n, p) for p in patterns)]
            archive.extractall(folder, names)


def clear_executable_stack(library: Path) -> None:
    """MNN's libraries ask for one without needing it, and glibc 2.41 then refuses to load them."""
    gnu_stack, executable = 0x6474E551, 1
    with library.open("r+b") as file, mmap.mmap(file.fileno(), 0) as elf:
        start, size, count = struct.unpack_from("<32xQ14xHH", elf)
        for header in range(start, start + count * size, size):
            kind, flags = struct.unpack_from("<II", elf, header)
            if kind == gnu_stack:
                struct.pack_into("<II", elf, header, kind, flags & ~executable)


def install_conda(specs: Sequence[str], prefix: Path, *, dependencies: bool) -> None:
    """Installs conda-forge packages into `prefix`, with no conda client."""
    import rattler  # Slow to import, and a filled cache never needs it.

    async def install() -> None:
        virtual = rattler.VirtualPackage.detect()
        if dependencies:
            records = await rattler.solve(["conda-forge"], specs, virtual_packages=virtual)
        else:
            platforms = [rattler.Platform.current()]
            found = await rattler.Gateway().query(
                ["conda-forge"], platforms, specs, recursive=False
            )
            records = [record for channel in found for record in channel][-1:]
        if not records:
            raise SetupError(f"conda-forge has no {specs[0]}")
        await rattler.install(records, prefix, cache_dir=ROOT / "conda", show_progress=False)

    try:
        asyncio.run(install())
    except Exception as error:
        raise SetupError(f"cannot get {specs[0]} from conda-forge: {error}") from error


def make_venv(folder: Path) -> None:
    def fill(prefix: Path) -> None:
        install_conda([f"python {PYTHON}.*"], prefix, dependencies=True)

    ensure(ROOT / "python", PYTHON, f"installing Python {PYTHON}", fill)
    run([ROOT / "python/bin/python", "-m", "venv", folder])
