"""What `--device gpu` needs, in `runtimes-gpu/<backend>`. Each serves the CPU too."""

from pathlib import Path

from converters.cache import ROOT, ensure

from . import ncnn, runtimes
from .pypi import unpack_runtime

FOLDER = ROOT / "runtimes-gpu"
BACKENDS = ("tflite", "ncnn")


def fetch_litert(folder: Path) -> None:
    wanted = ["*/libLiteRt.so", "*/libLiteRtWebGpuAccelerator.so", "*LICENSE*"]
    unpack_runtime(f"ai-edge-litert=={runtimes.LITERT}", folder, wanted, ())


def is_installed() -> bool:
    return all((FOLDER / name / ".recipe").exists() for name in BACKENDS)


def install() -> None:
    doing = f"downloading LiteRT {runtimes.LITERT} with its GPU accelerator"
    ensure(FOLDER / "tflite", runtimes.LITERT, doing, fetch_litert)
    flags = [*ncnn.cmake_flags(), ncnn.VULKAN]
    doing = f"building ncnn {ncnn.VERSION} with Vulkan (once; some minutes)"
    ensure(FOLDER / "ncnn", " ".join(flags), doing, lambda folder: ncnn.build(folder, flags))
