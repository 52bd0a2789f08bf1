"""MNN models whose inputs or outputs are int8."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto

from tests.models import mnn
from tests.support.checks import graph, node

STEPS = {
    "quantise": ("QuantizeLinear", ["scale", "zero"], {}),
    "dequantise": ("DequantizeLinear", ["scale", "zero"], {}),
    "reshape": ("Reshape", ["shape"], {}),
    "relu": ("Relu", [], {}),
    "cast": ("Cast", [], {"to": TensorProto.FLOAT}),
}
CHAINS = ["dequantise", "quantise", "quantise reshape", "reshape dequantise", "cast"]
CHAINS += ["dequantise relu quantise"]


def ported(chain):
    """The port of these steps, and the flags that check it against its source."""
    steps = chain.split()
    names = ["x", *(f"t{i}" for i in range(1, len(steps))), "y"]
    nodes = [
        node(STEPS[step][0], [names[i], *STEPS[step][1]], [names[i + 1]], **STEPS[step][2])
        for i, step in enumerate(steps)
    ]
    typed = [step for step in steps if step != "reshape"]
    first = TensorProto.FLOAT if typed[0] == "quantise" else TensorProto.INT8
    last = TensorProto.INT8 if typed[-1] == "quantise" else TensorProto.FLOAT
    ends = {"x": ([1, 256], first)}, {"y": ([16, 16] if "reshape" in steps else [1, 256], last)}
    weights = {"scale": np.float32(0.5), "zero": np.int8(3), "shape": np.int64([16, 16])}
    source = graph("m.onnx", nodes, *ends, **weights)
    # Every int8 value; as floats they lie on the scale's steps, so no rounding is at issue.
    values = np.arange(-128, 128).reshape(1, 256)
    np.save("x.npy", values.astype("i1") if first == TensorProto.INT8 else np.float32(values) / 2)
    return [mnn.convert(onnx.load(source), Path("m.mnn")), "--reference", source, "--input=x.npy"]
