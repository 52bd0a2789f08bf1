"""What the packages are built with, so that they need no more than manylinux_2_34 promises."""

from functools import partial
from pathlib import Path

from converters.cache import ROOT, ensure
from converters.packages import install_conda

from . import ncnn

TOOLCHAIN = Path(__file__).parents[2] / "cmake/manylinux.toolchain.cmake"
COMPILER = ["gxx_impl_linux-64 ==11.4.0", "sysroot_linux-64 ==2.28"]


def install() -> None:
    fill = partial(install_conda, COMPILER, dependencies=True)
    ensure(ROOT / "manylinux", " ".join(COMPILER), "installing the packages' compiler", fill)
    doing = f"building ncnn {ncnn.VERSION} for every processor (once; a quarter of an hour)"
    flags = [*ncnn.cmake_flags(any_cpu=True), ncnn.VULKAN]
    build = partial(ncnn.build, flags=[*flags, f"--toolchain={TOOLCHAIN}"])
    ensure(ROOT / "ncnn-any-cpu", " ".join([*flags, *COMPILER]), doing, build)
