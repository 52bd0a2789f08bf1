"""The makers' converters with their default settings, on a copy of the file with fixed sizes."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx

from bench.common import PROGRAM
from converters.install import TOOLS
from converters.to_mnn import CALL

LIMIT_S = 1200
COMMANDS: dict[str, tuple[list[str | Path], str]] = {
    "mnn": (
        [
            *(sys.executable, "-c", CALL, TOOLS / "mnn", "mnnconvert"),
            *("-f", "ONNX", "--modelFile", "m.onnx", "--MNNModel", "m.mnn"),
        ],
        "m.mnn",
    ),
    "ncnn": ([TOOLS / "pnnx/pnnx/pnnx", "m.onnx", "fp16=0"], "m.ncnn.param"),
    "tflite": (
        [TOOLS / "onnx2tf/bin/onnx2tf", "-i", "m.onnx", "-o", ".", "-n"],
        "m_float32.tflite",
    ),
    "ms": ([PROGRAM.parent / "lib/nngauge/nngauge-ms-convert", "m.onnx", "m.ms"], "m.ms"),
}


def convert_alone(source: Path, inputs: Path, target: str, folder: Path) -> list[object] | None:
    """Gives the port, with the flags that pair its tensors with the source's."""
    model, sample = onnx.load(source), np.load(inputs)
    fed = [value for value in model.graph.input if value.name in sample]
    for value in fed:
        kind = value.type.tensor_type.elem_type
        value.type.CopyFrom(onnx.helper.make_tensor_type_proto(kind, sample[value.name].shape))
    onnx.save(model, folder / "m.onnx")
    command, made = COMMANDS[target]
    try:
        subprocess.run(command, cwd=folder, capture_output=True, timeout=LIMIT_S, check=False)
    except subprocess.TimeoutExpired:
        return None
    if not (folder / made).exists():
        return None
    ends = [("in", fed), ("out", model.graph.output)] if target == "ncnn" else []
    maps = [f"--map={side}{i}={end.name}" for side, some in ends for i, end in enumerate(some)]
    return [folder / made, *maps]
