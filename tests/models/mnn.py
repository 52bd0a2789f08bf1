"""MNN's test models, made from ONNX by MNN's own converter."""

import subprocess
import sys
import tempfile
from pathlib import Path

import onnx

from . import networks

# Not the mnnconvert command or MNN.tools, which report usage over the network.
CONVERTER = "import sys, _tools; _tools.mnnconvert(['mnnconvert', *sys.argv[1:]])"


def convert(model, path, *flags):
    """In a process of its own, since the converter prints, and exits on some errors."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "model.onnx")
        onnx.save(model, source)
        files = ["-f", "ONNX", "--modelFile", source, "--MNNModel", path.resolve()]
        command = [sys.executable, "-c", CONVERTER, *files, *flags]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
    assert path.exists(), done.stdout + done.stderr
    return path


def write(folder):
    for name, make in networks.REQUIRED.items():
        convert(make(), folder / f"{name}.mnn")
    # The converter turns every other type into one of these.
    for dtype in ["float32", "int32", "int8", "uint8"]:
        convert(networks.copy(dtype), folder / f"copy_{dtype}.mnn")
