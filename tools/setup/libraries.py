"""The sources of the core's libraries, from Debian where it has them, in `sources/`.

The build compiles them with the project's own toolchain, so a cross build needs nothing more.
"""

import shutil
import tarfile
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from converters.cache import ROOT, SetupError, ensure, run
from converters.packages import download

# Unpacked together into `sources/usr`: header-only libraries, and those of the tests.
BINARY_PACKAGES = [
    "googletest",
    "libcli11-dev",
    "libfast-float-dev",
    "libflatbuffers-dev",
    "libfp16-dev",
    "libprotozero-dev",
    "librapidcheck-dev",
    "libstb-dev",
    "libutfcpp-dev",
    "nlohmann-json3-dev",
]
# Header-only too, and each in a folder of its name.
HEADER_PACKAGES = ["libtomlplusplus-dev"]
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


def private_apt(scratch: Path) -> list[str]:
    """An apt-get command that sees source packages of the system's own mirrors, without root."""
    fields = "deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)"
    # Not the security archive, whose files go when a newer one comes; point releases take them in.
    listed = run(["apt-get", "indextargets", "--format", fields, "Label: Debian"])
    if not listed.strip():
        raise SetupError("apt lists no Debian mirror; run 'sudo apt-get update' on Debian 12")
    (scratch / "sources.list").write_text("\n".join(sorted(set(listed.splitlines()))) + "\n")
    (scratch / "lists/partial").mkdir(parents=True)
    settings = {
        "Dir::Etc::SourceList": scratch / "sources.list",
        "Dir::Etc::SourceParts": "-",
        "Dir::State::Lists": scratch / "lists",
        "Dir::Cache": scratch,
        "APT::Sandbox::User": "root",
    }
    apt = ["apt-get", *(f"-o{key}={value}" for key, value in settings.items())]
    run([*apt, "update"])
    return apt


def fetch_binaries(scratch: Path, usr: Path) -> None:
    run(["apt-get", "download", *BINARY_PACKAGES], cwd=scratch)
    for archive in scratch.glob("*.deb"):
        run(["dpkg-deb", "--extract", archive, usr.parent])


def fetch_headers(scratch: Path, folder: Path) -> None:
    own = scratch / folder.name
    own.mkdir()
    run(["apt-get", "download", folder.name], cwd=own)
    run(["dpkg-deb", "--extract", *own.glob("*.deb"), own])
    shutil.move(own / "usr/include", folder)
    shutil.move(own / "usr/share/doc" / folder.name / "copyright", folder)


def fetch_source(scratch: Path, apt: Callable[[], list[str]], folder: Path) -> None:
    run([*apt(), "source", "--download-only", "--only-source", folder.name], cwd=scratch)
    folder.rmdir()  # dpkg-source insists on making it.
    run(
        [
            "dpkg-source",
            "--no-check",
            "--no-copy",
            "--extract",
            *scratch.glob(f"{folder.name}_*.dsc"),
            folder,
        ]
    )


def fetch_miniaudio(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        package = download(f"miniaudio=={MINIAUDIO}", Path(name), ["--no-binary=miniaudio"])
        with tarfile.open(package) as archive:
            header = f"miniaudio-{MINIAUDIO}/miniaudio/miniaudio.h"
            archive.extract(header, name)
        text = Path(shutil.copy(Path(name, header), folder)).read_text()
    (folder / "LICENSE").write_text(text[text.rindex("This software is available as a choice") :])


def install() -> None:
    """Each source package has a folder and a stamp of its own, so adding one leaves the rest."""
    sources = ROOT / "sources"
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        doing = "downloading the header-only libraries"
        ensure(sources / "usr", " ".join(BINARY_PACKAGES), doing, partial(fetch_binaries, scratch))
        for package in HEADER_PACKAGES:
            ensure(
                sources / package,
                package,
                f"downloading {package}",
                partial(fetch_headers, scratch),
            )
        fetch = partial(fetch_source, scratch, cache(lambda: private_apt(scratch)))
        for package in SOURCE_PACKAGES:
            ensure(sources / package, package, f"downloading the source of {package}", fetch)
    ensure(sources / "miniaudio", MINIAUDIO, "downloading miniaudio", fetch_miniaudio)
