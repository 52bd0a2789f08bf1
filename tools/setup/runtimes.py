"""The five CPU runtimes, each from its makers' package, in `runtimes/<backend>`."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from converters.cache import ROOT, SetupError, ensure, say
from converters.packages import clear_executable_stack, install_conda

from . import ncnn
from .pypi import unpack_runtime

# Later ONNX Runtime wheels hold a telemetry client: check before raising this.
ORT = "1.24.2"
MNN = "3.6.1"
LITERT = "2.2.0"
MSLITE = "2.0.0"
MSLITE_X86 = "--platform=manylinux1_x86_64"


def fetch_ort(folder: Path, pip_flags: Sequence[str] = ()) -> None:
    wanted = ["*/libonnxruntime*.so*", "onnxruntime/LICENSE", "onnxruntime/ThirdPartyNotices.txt"]
    unpack_runtime(f"onnxruntime=={ORT}", folder, wanted, pip_flags)
    (folder / "onnxruntime/capi").rename(folder / "lib")
    for link in ("libonnxruntime.so.1", "libonnxruntime.so"):
        (folder / "lib" / link).symlink_to(f"libonnxruntime.so.{ORT}")
    # The wheel has no headers, and conda-forge's library needs a newer libstdc++ than Debian 12's.
    with tempfile.TemporaryDirectory() as scratch:
        install_conda([f"onnxruntime-cpp =={ORT} *cpu*"], Path(scratch), dependencies=False)
        shutil.copytree(Path(scratch, "include/onnxruntime/core/session"), folder / "include")


def fetch_mnn(folder: Path, pip_flags: Sequence[str] = ()) -> None:
    unpack_runtime(f"MNN=={MNN}", folder, ["_mnncengine*.so", "*.libs/*", "*LICENSE*"], pip_flags)
    clear_executable_stack(next(folder.glob("_mnncengine*.so")))


def fetch_litert(folder: Path, pip_flags: Sequence[str] = ()) -> None:
    unpack_runtime(f"ai-edge-litert=={LITERT}", folder, ["*/libLiteRt.so", "*LICENSE*"], pip_flags)


def unpack_mslite(folder: Path, wanted: Sequence[str], pip_flags: Sequence[str]) -> None:
    # Its wheels are tagged for Python 3.7; the libraries in them need no Python.
    unpack_runtime(
        f"mindspore-lite=={MSLITE}", folder, wanted, ["--python-version=3.7", *pip_flags]
    )


def fetch_mslite(folder: Path) -> None:
    unpack_mslite(folder, ["*/lib/*", "*/include/*", "*LICENSE*"], [MSLITE_X86])


class Runtime(NamedTuple):
    recipe: str
    doing: str
    fill: Callable[[Path], None]


RUNTIMES = {
    "ort": Runtime(ORT, f"downloading ONNX Runtime {ORT}", fetch_ort),
    "mnn": Runtime(f"{MNN}, with no executable stack", f"downloading MNN {MNN}", fetch_mnn),
    "tflite": Runtime(LITERT, f"downloading LiteRT {LITERT}", fetch_litert),
    "mslite": Runtime(MSLITE, f"downloading MindSpore Lite {MSLITE}", fetch_mslite),
    "ncnn": Runtime(
        " ".join(ncnn.cmake_flags()),
        f"building ncnn {ncnn.VERSION} for this processor (once; some minutes)",
        lambda folder: ncnn.build(folder, ncnn.cmake_flags()),
    ),
}


def install(name: str) -> bool:
    """Installs one runtime. Where that fails, leaves the reason for the build to pass on."""
    reason = ROOT / "runtimes" / f"{name}.unavailable"
    try:
        ensure(ROOT / "runtimes" / name, *RUNTIMES[name])
    except (SetupError, OSError) as error:
        say(f"{name} will be unavailable: {error}")
        reason.write_text(str(error))
        return False
    reason.unlink(missing_ok=True)
    return True
