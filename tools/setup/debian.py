"""Files of Debian 12's archive, which are the same on every host: `debian.lock` has their hashes.

Debian 12 gets no more point releases, so its archive keeps these files until it is moved.
"""

import os
import re
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from converters.cache import SetupError, ensure, run

LOCK = Path(__file__).with_name("debian.lock")
Unpack = Callable[[list[Path], Path], None]


@cache
def mirror() -> str:
    """The user's, or the host's own, or on any other system the one that debootstrap knows."""
    if stated := os.environ.get("NNGAUGE_DEBIAN_MIRROR"):
        return stated.rstrip("/")
    own = run(["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"])
    found = re.search(r"^(http\S+?)/?$", own, re.M) or re.search(
        r'^DEF_MIRROR="(http.+)"', Path("/usr/sbin/debootstrap").read_text(), re.M
    )
    if not found:
        raise SetupError("no mirror of Debian is known. Name one in NNGAUGE_DEBIAN_MIRROR")
    return found[1]


def download(sha256: str, path: str, folder: Path) -> Path:
    file, address = folder / Path(path).name, f"{mirror()}/{path}"
    helper = ["/usr/lib/apt/apt-helper", "-oAPT::Sandbox::User=root", "download-file"]
    try:
        run([*helper, address, file, f"SHA256:{sha256}"])
    except SetupError as error:
        cure = "Name a mirror that has Debian 12 in NNGAUGE_DEBIAN_MIRROR"
        raise SetupError(f"cannot get {address} with its hash: {error}. {cure}") from error
    return file


def pins_of(group: str) -> list[list[str]]:
    lines = (line.split() for line in LOCK.read_text().splitlines())
    return [pin for name, *pin in lines if name == group]


def fetch(group: str, folder: Path, unpack: Unpack) -> None:
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(4) as pool:
        files = pool.map(lambda pin: download(pin[0], pin[1], Path(scratch)), pins_of(group))
        unpack(list(files), folder)


def install(group: str, folder: Path, doing: str, unpack: Unpack) -> None:
    recipe = " ".join(sha256 for sha256, _ in pins_of(group))
    ensure(folder, recipe, doing, lambda to: fetch(group, to, unpack))


def unpack_binaries(files: list[Path], folder: Path) -> None:
    for archive in files:
        run(["dpkg-deb", "--extract", archive, folder])


def unpack_source(files: list[Path], folder: Path) -> None:
    """With Debian's patches."""
    folder.rmdir()  # dpkg-source insists on making it.
    (description,) = (file for file in files if file.suffix == ".dsc")
    run(["dpkg-source", "--no-check", "--no-copy", "--extract", description, folder])
