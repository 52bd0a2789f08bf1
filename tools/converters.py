"""Drives each runtime's own converter from ONNX, and installs it on first use.

Run it with the Python that `tools/setup.sh test` made, which has MNN's converter.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import onnx

from tools.setup.cache import ROOT, SetupError, ensure, run
from tools.setup.packages import install_conda, unpack_wheel

PNNX = "20261020"
ONNX2TF = "2.6.9"
BUILD = Path(os.environ.get("NNGAUGE_BUILD", Path(__file__).parents[1] / "build")).absolute()

# The `mnnconvert` command reports usage to its makers; the function beneath it does not.
MNN_CONVERT = "import sys, _tools; _tools.mnnconvert(sys.argv)"


def pnnx_program() -> Path:
    def fill(folder: Path) -> None:
        unpack_wheel(f"pnnx=={PNNX}", folder, ["pnnx/pnnx", "*.libs/*", "*LICENSE*"])
        (folder / "pnnx/pnnx").chmod(0o755)

    folder = ROOT / "converters/pnnx"
    ensure(folder, PNNX, f"downloading pnnx {PNNX}", fill)
    return folder / "pnnx/pnnx"


def onnx2tf_program() -> Path:
    def fill(folder: Path) -> None:
        install_conda(["python 3.12.*", "pip"], folder, dependencies=True)
        run([folder / "bin/python", "-m", "pip", "install", "--no-compile", f"onnx2tf=={ONNX2TF}"])

    folder = ROOT / "converters/onnx2tf"
    ensure(folder, ONNX2TF, f"installing onnx2tf {ONNX2TF} (once; 850 MB)", fill)
    return folder / "bin/onnx2tf"


# Each of these converts `model.onnx` in a scratch folder. It is given no other path, since some
# converters store the paths they were given. It returns the files made, by their final extension.


def to_ncnn(scratch: Path) -> dict[str, str]:
    run([pnnx_program(), "model.onnx", "fp16=0"], scratch)
    return {".ncnn.param": "model.ncnn.param", ".ncnn.bin": "model.ncnn.bin"}


def to_mnn(scratch: Path) -> dict[str, str]:
    flags = ["-f", "ONNX", "--modelFile", "model.onnx", "--MNNModel", "model.mnn"]
    run([sys.executable, "-c", MNN_CONVERT, *flags], scratch)
    return {".mnn": "model.mnn"}


def to_tflite(scratch: Path) -> dict[str, str]:
    run([onnx2tf_program(), "-i", "model.onnx", "-o", "out", "-n"], scratch)
    return {".tflite": "out/model_float32.tflite"}


def to_mslite(scratch: Path) -> dict[str, str]:
    run([BUILD / "lib/nngauge/nngauge-ms-convert", "model.onnx", "model.ms"], scratch)
    return {".ms": "model.ms"}


CONVERTERS: dict[str, Callable[[Path], dict[str, str]]] = {
    "ncnn": to_ncnn,
    "mnn": to_mnn,
    "tflite": to_tflite,
    "mslite": to_mslite,
}


def convert(onnx_path: Path, backend: str, out_dir: Path) -> Path:
    """Writes the model for `backend`, with fp32 weights and the same stem, and returns its path.

    Converters overwrite their input and litter its folder, so they get a copy, which holds any
    external data too.
    """
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        onnx.save(onnx.load(onnx_path), scratch / "model.onnx")
        made = CONVERTERS[backend](scratch)
        # Some converters exit with 0 after a failure.
        if not all((scratch / name).is_file() for name in made.values()):
            raise SetupError(f"the {backend} converter wrote no model for {onnx_path}")
        out_dir.mkdir(parents=True, exist_ok=True)
        paths = [out_dir / (onnx_path.stem + extension) for extension in made]
        for name, path in zip(made.values(), paths, strict=True):
            shutil.copyfile(scratch / name, path)
    return paths[0]
