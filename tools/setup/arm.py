"""The five CPU runtimes for AArch64 Linux, in `runtimes-aarch64/<backend>`."""

from functools import partial
from pathlib import Path

from converters.cache import ROOT, ensure

from . import ncnn, runtimes

FOLDER = ROOT / "runtimes-aarch64"
TOOLCHAIN = Path(__file__).parents[2] / "cmake/aarch64.toolchain.cmake"
# The agent brings Debian 12's glibc 2.36, so wheels for any earlier one serve.
PLATFORMS = ["linux", "manylinux1", "manylinux2014", *(f"manylinux_2_{n}" for n in range(17, 37))]
PIP_FLAGS = [f"--platform={platform}_aarch64" for platform in PLATFORMS]


def fetch_mslite(folder: Path) -> None:
    runtimes.unpack_mslite(folder, ["*/lib/*", "*LICENSE*"], PIP_FLAGS)
    # That wheel has no headers.
    runtimes.unpack_mslite(folder, ["*/include/*"], [runtimes.MSLITE_X86])


def install() -> None:
    wheels = [
        ("ort", runtimes.ORT, partial(runtimes.fetch_ort, pip_flags=PIP_FLAGS)),
        ("mnn", runtimes.MNN, partial(runtimes.fetch_mnn, pip_flags=PIP_FLAGS)),
        ("tflite", runtimes.LITERT, partial(runtimes.fetch_litert, pip_flags=PIP_FLAGS)),
        ("mslite", runtimes.MSLITE, partial(fetch_mslite)),
    ]
    for name, version, fill in wheels:
        ensure(FOLDER / name, version, f"{runtimes.RUNTIMES[name].doing} for AArch64", fill)
    # Its defaults: OpenMP, and kernels for fp16, dot product and later, picked at run time.
    ensure(
        FOLDER / "ncnn",
        " ".join(ncnn.COMMON_FLAGS),
        f"building ncnn {ncnn.VERSION} for AArch64 (once; some minutes)",
        partial(ncnn.build, flags=[*ncnn.COMMON_FLAGS, f"--toolchain={TOOLCHAIN}"]),
    )
