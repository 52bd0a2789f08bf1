"""Builds ncnn from its source package; the wheel exports no C++ API."""

import shutil
import tarfile
import tempfile
from collections.abc import Sequence
from pathlib import Path

from converters.cache import ROOT, ensure, run

from .build_tools import CMAKE, NINJA, build_with_progress
from .pypi import download_source

VERSION = "20261020"
SHA256 = "ad8cdd63e9755cfa8e23b9b6d9ce46156077d80298a89e7c3ba325ffccfca200"
SOURCE = ROOT / "ncnn-source"

# ncnn's switch for each vector extension, and the name that the kernel gives it.
EXTENSIONS = {
    "AVX": "avx",
    "FMA": "fma",
    "FMA4": "fma4",
    "XOP": "xop",
    "F16C": "f16c",
    "AVX2": "avx2",
    "AVXVNNI": "avx_vnni",
    "AVXVNNIINT8": "avx_vnni_int8",
    "AVXVNNIINT16": "avx_vnni_int16",
    "AVXNECONVERT": "avx_ne_convert",
    "AVX512": "avx512vl",
    "AVX512VNNI": "avx512_vnni",
    "AVX512BF16": "avx512_bf16",
    "AVX512FP16": "avx512_fp16",
}
UNUSED_PARTS = ["BUILD_TOOLS", "BUILD_EXAMPLES", "BUILD_BENCHMARK", "BUILD_TESTS", "BF16", "PIXEL"]
UNUSED_PARTS += ["PIXEL_ROTATE", "PIXEL_AFFINE", "PIXEL_DRAWING", "C_API"]


# Those that a package's ncnn has kernels for, and picks from at run time.
COMMON_EXTENSIONS = {"avx", "fma", "f16c", "avx2", "avx512vl", "avx512_vnni"}


COMMON_FLAGS = ["-DCMAKE_BUILD_TYPE=Release", "-DNCNN_SHARED_LIB=ON", f"-DNCNN_VERSION={VERSION}"]
COMMON_FLAGS += [f"-DNCNN_{part}=OFF" for part in UNUSED_PARTS]
VULKAN = "-DNCNN_VULKAN=ON"
HEADERS = Path(__file__).parents[2] / "cmake/NcnnHeaders.cmake"


def cmake_flags(any_cpu: bool = False) -> list[str]:
    """This processor's kernels alone build much faster than several sets."""
    cpu = set(Path("/proc/cpuinfo").read_text().split())
    flags = [*COMMON_FLAGS]
    if "sse2" in cpu:
        wanted = COMMON_EXTENSIONS if any_cpu else cpu
        # ncnn takes gcc 11 to have these, but it lacks some of their intrinsics.
        if int(run(["g++", "-dumpversion"]).split(".")[0]) < 12:
            wanted = wanted - {"avx512_bf16", "avx512_fp16"}
        flags.append(f"-DNCNN_RUNTIME_CPU={'ON' if any_cpu else 'OFF'}")
        flags += [
            f"-DNCNN_{k}={'ON' if name in wanted else 'OFF'}" for k, name in EXTENSIONS.items()
        ]
    return flags


def fetch_source(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        # The package stamps itself with today's date, which pip's current resolver refuses.
        pip_flags = ["--use-deprecated=legacy-resolver", "--no-build-isolation"]
        package = download_source("ncnn", f"1.0.{VERSION}", SHA256, Path(name), pip_flags)
        with tarfile.open(package) as archive:
            archive.extractall(name)
        shutil.copytree(Path(name, f"ncnn-1.0.{VERSION}"), folder, dirs_exist_ok=True)
    (folder / "VERSION.txt").write_text(VERSION)


def install_source() -> None:
    ensure(SOURCE, VERSION, f"downloading the source of ncnn {VERSION}", fetch_source)


def build(folder: Path, flags: Sequence[str]) -> None:
    install_source()
    with tempfile.TemporaryDirectory() as tree:
        own = [f"-DCMAKE_INSTALL_PREFIX={folder}", f"-DCMAKE_MAKE_PROGRAM={NINJA}"]
        if "-DNCNN_RUNTIME_CPU=OFF" in flags:
            own.append(f"-DCMAKE_PROJECT_ncnn_INCLUDE={HEADERS}")
        run([CMAKE, "-S", SOURCE, "-B", tree, "-G", "Ninja", *own, *flags])
        build_with_progress(tree, "ncnn")
        run([CMAKE, "--install", tree])
        shutil.copy(SOURCE / "LICENSE.txt", folder)
        if VULKAN in flags:
            shutil.copy(SOURCE / "glslang/LICENSE.txt", folder / "LICENSE-glslang.txt")
