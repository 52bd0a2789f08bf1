"""`python -m tools.setup.lock` writes `debian.lock` anew, from Debian 12's signed lists."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from converters.cache import run

from . import debian
from .libraries import SOURCE_PACKAGES

BINARY_PACKAGES = {
    "headers": [
        "googletest",
        "libcli11-dev",
        "libfast-float-dev",
        "libflatbuffers-dev",
        "libfp16-dev",
        "libprotozero-dev",
        "librapidcheck-dev",
        "libstb-dev",
        "libtomlplusplus-dev",
        "libutfcpp-dev",
        "nlohmann-json3-dev",
    ],
    "test-data": ["chromium-common", "libonnx-testdata"],
    "machine": ["busybox-static:arm64"],
    "musl": ["musl:arm64", "musl-dev:arm64"],
}
KERNEL = "linux-image-cloud-arm64:arm64"


def private_apt(scratch: Path) -> list[str]:
    """Options with which apt sees the main archive alone. Files of the others come and go."""
    lines = [f"{kind} {debian.mirror()} bookworm main\n" for kind in ("deb", "deb-src")]
    (scratch / "sources.list").write_text("".join(lines))
    (scratch / "lists/partial").mkdir(parents=True)
    settings = {
        "Dir::Etc::SourceList": scratch / "sources.list",
        "Dir::Etc::SourceParts": "-",
        "Dir::State::Lists": scratch / "lists",
        "Dir::State::status": "/dev/null",
        "Dir::Cache": scratch,
        "APT::Architecture": "amd64",
        "APT::Architectures": "amd64,arm64",
        "APT::Sandbox::User": "root",
    }
    options = [f"-o{key}={value}" for key, value in settings.items()]
    run(["apt-get", *options, "update"])
    return options


def lines_of(group: str, listing: str) -> Iterator[str]:
    for path, sha256 in re.findall(r"^'\S+?/(pool/\S+)' .* SHA256:(\w+)", listing, re.M):
        yield f"{group} {sha256} {unquote(path)}\n"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        options = private_apt(Path(scratch))
        needed = run(["apt-cache", *options, "depends", KERNEL])
        BINARY_PACKAGES["machine"] += re.findall(r"Depends: (linux-image-\S+)", needed)
        wanted = {group: ["download", *names] for group, names in BINARY_PACKAGES.items()}
        wanted |= {name: ["source", "--only-source", name] for name in SOURCE_PACKAGES}
        listings = {
            group: run(["apt-get", *options, "--print-uris", "-oAcquire::ForceHash=sha256", *words])
            for group, words in wanted.items()
        }
    debian.LOCK.write_text("".join(line for pair in listings.items() for line in lines_of(*pair)))


if __name__ == "__main__":
    main()
