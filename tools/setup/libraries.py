"""The sources of the core's libraries, from Debian where it has them, in `sources/`.

The build compiles them with the project's own toolchain, so a cross build needs nothing more.
"""

import shutil
import tarfile
import tempfile
from pathlib import Path

from converters.cache import ROOT, ensure

from . import debian
from .pypi import download_source

# Debian's builds of these are for its own processor and C++ library.
SOURCE_PACKAGES = [
    "7zip",
    "cpp-httplib",
    "fmtlib",
    "highway",
    "libjpeg-turbo",
    "libwebp",
    "libxlsxwriter",
    "speexdsp",
    "utf8proc",
    "zlib",
]
# Debian 12 has no miniaudio. The source of its Python binding holds the one header, as published.
MINIAUDIO = "1.71"
MINIAUDIO_SHA256 = "ff51e2887bb673e2e757752b586b3dc924d59aa5fbcae9bbc45f4a111bd3262b"


def fetch_miniaudio(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        package = download_source("miniaudio", MINIAUDIO, MINIAUDIO_SHA256, Path(name))
        with tarfile.open(package) as archive:
            header = f"miniaudio-{MINIAUDIO}/miniaudio/miniaudio.h"
            archive.extract(header, name)
        text = Path(shutil.copy(Path(name, header), folder)).read_text()
    (folder / "LICENSE").write_text(text[text.rindex("This software is available as a choice") :])


def install() -> None:
    """Each source package has a folder and a stamp of its own, so adding one leaves the rest."""
    sources = ROOT / "sources"
    debian.install(
        "headers",
        sources / "usr",
        "downloading the header-only libraries",
        lambda files, usr: debian.unpack_binaries(files, usr.parent),
    )
    for package in SOURCE_PACKAGES:
        doing = f"downloading the source of {package}"
        debian.install(package, sources / package, doing, debian.unpack_source)
    ensure(sources / "miniaudio", MINIAUDIO, "downloading miniaudio", fetch_miniaudio)
