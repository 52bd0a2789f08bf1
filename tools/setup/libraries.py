"""The sources of the core's libraries, from Debian, in `sources/`.

The build compiles them with the project's own toolchain, so a cross build needs nothing more.
"""

import shutil
import tempfile
from pathlib import Path

from converters.cache import ROOT, SetupError, ensure, run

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
# Debian's builds of these are for its own processor and C++ library.
SOURCE_PACKAGES = [
    "cpp-httplib",
    "fmtlib",
    "highway",
    "libjpeg-turbo",
    "libmd",
    "libxlsxwriter",
    "zlib",
]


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
    return ["apt-get", *(f"-o{key}={value}" for key, value in settings.items())]


def fetch(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        run(["apt-get", "download", *BINARY_PACKAGES], cwd=scratch)
        for archive in scratch.glob("*.deb"):
            run(["dpkg-deb", "--extract", archive, folder])
        apt = private_apt(scratch)
        run([*apt, "update"])
        run([*apt, "source", "--download-only", "--only-source", *SOURCE_PACKAGES], cwd=scratch)
        for package in SOURCE_PACKAGES:
            description = next(scratch.glob(f"{package}_*.dsc"))
            run(["dpkg-source", "--no-check", "--extract", description, scratch / package])
            shutil.move(scratch / package, folder / package)


def install() -> None:
    doing = "downloading the sources of the core's libraries"
    ensure(ROOT / "sources", " ".join(BINARY_PACKAGES + SOURCE_PACKAGES), doing, fetch)
