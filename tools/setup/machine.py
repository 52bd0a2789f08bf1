"""Debian's arm64 kernel and a static BusyBox, from which the tests make a machine with no libc."""

import re
import shutil
import tempfile
from pathlib import Path

from converters.cache import ROOT, SetupError, ensure, run

from .libraries import private_apt

KERNEL = "linux-image-cloud-arm64"
# What the kernel needs for the tests' channel, in the order of loading. Some may be built in.
MODULES = ["virtio", "virtio_ring", "virtio_mmio", "virtio_console"]


def fetch(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        apt = private_apt(scratch)
        sources = scratch / "sources.list"
        sources.write_text(sources.read_text().replace("deb-src ", "deb [arch=arm64] "))
        apt += ["-oAPT::Architecture=arm64", "-oDir::State::status=/dev/null"]
        run([*apt, "update"])
        needed = run(["apt-cache", *apt[1:], "depends", KERNEL])
        image = re.search(r"Depends: (linux-image-\S+)", needed)
        if not image:
            raise SetupError(f"Debian's mirror has no {KERNEL}")
        run([*apt, "download", image[1], "busybox-static"], cwd=scratch)
        for archive in scratch.glob("*.deb"):
            run(["dpkg-deb", "--extract", archive, scratch / "root"])
        shutil.copy(next(scratch.glob("root/boot/vmlinuz-*")), folder / "kernel")
        shutil.copy(next(scratch.glob("root/**/bin/busybox")), folder)
        for number, module in enumerate(MODULES):
            for file in scratch.glob(f"root/**/{module}.ko"):
                shutil.copy(file, folder / f"{number}-{file.name}")


def install() -> None:
    doing = "downloading Debian's arm64 kernel and BusyBox"
    ensure(ROOT / "arm-machine", " ".join([KERNEL, *MODULES]), doing, fetch)
