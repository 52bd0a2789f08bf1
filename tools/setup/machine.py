"""Debian's arm64 kernel and a static BusyBox, from which the tests make a machine with no libc."""

import shutil
from pathlib import Path

from converters.cache import ROOT

from . import debian

# What the kernel needs for the tests' channel, in the order of loading. Some may be built in.
MODULES = ["virtio", "virtio_ring", "virtio_mmio", "virtio_console"]


def unpack(files: list[Path], folder: Path) -> None:
    root = files[0].with_name("root")
    debian.unpack_binaries(files, root)
    shutil.copy(next(root.glob("boot/vmlinuz-*")), folder / "kernel")
    shutil.copy(next(root.glob("**/bin/busybox")), folder)
    for number, module in enumerate(MODULES):
        for file in root.glob(f"**/{module}.ko"):
            shutil.copy(file, folder / f"{number}-{file.name}")


def install() -> None:
    doing = "downloading Debian's arm64 kernel and BusyBox"
    debian.install("machine", ROOT / "arm-machine", doing, unpack)
