"""The test models as .ms files."""

import os
import subprocess
import tempfile
from pathlib import Path

import onnx

from . import mslite_mindir, networks
from .mslite_flatbuffer import Tensor, one_operator


def convert(model, target, build):
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "model.onnx")
        onnx.save(model, source)
        subprocess.run([Path(build, "lib/nngauge/nngauge-ms-convert"), source, target], check=True)
    return target


def copy(dtype, shape=(2, 3)):
    sizes = Tensor("shape", "int32", [len(shape)], data=shape)
    return one_operator("Reshape", [Tensor("x", dtype, shape), sizes], Tensor("y", dtype, shape))


def quantised():
    x = Tensor("x", "int8", [1, 8], (0.25, 3))
    two = Tensor("two", "int8", [1, 8], (2 / 64, 0), data=[64] * 8)
    return one_operator("MulFusion", [x, two], Tensor("y", "int8", [1, 8], (0.5, -2)))


def write(folder):
    for name, network in networks.REQUIRED.items():
        convert(network(), folder / f"{name}.ms", os.environ["NNGAUGE_BUILD"])
    # Its Reshape takes no unquantised bytes, and it gives float16 back as float32.
    for dtype in ("bool", "int16", "int32", "int64", "float32", "float64"):
        (folder / f"copy_{dtype}.ms").write_bytes(copy(dtype))
    (folder / "quantised.ms").write_bytes(quantised())
    (folder / "five_dimensions.ms").write_bytes(copy("float32", (1, 2, 3, 2, 2)))
    ends = [Tensor("x", "float32", [2])], Tensor("y", "float32", [2])
    (folder / "custom.ms").write_bytes(one_operator("Custom", *ends))
    (folder / "relu.mindir").write_bytes(mslite_mindir.relu())
