"""onnx2tf. Pictures become NHWC."""

import runpy
from pathlib import Path
from typing import Any

import flatbuffers
import numpy as np

from . import ends
from .install import TOOLS
from .job import SOURCE, Job, drive, shape_of

FLOAT = "tf/model_float32.tflite"
CAUSES = [r"(?m)^\w*(?:Error|Exception): (.*)", r"ERROR: (.*)"]


def with_half_weights(file: bytes) -> bytes:
    """As TensorFlow stores them. onnx2tf's own fp16 file computes in fp16, which few builds can."""
    schema: dict[str, Any] = runpy.run_path("tf/schema_generated.py")
    kinds, types = schema["BuiltinOperator"], schema["TensorType"]
    weighted = {kinds.CONV_2D, kinds.DEPTHWISE_CONV_2D, kinds.FULLY_CONNECTED, kinds.TRANSPOSE_CONV}
    model = schema["ModelT"].InitFromPackedBuf(file, 0)
    graph = model.subgraphs[0]
    code = schema["OperatorCodeT"]()
    code.builtinCode = code.deprecatedBuiltinCode = kinds.DEQUANTIZE
    code.version = 3
    model.operatorCodes.append(code)
    for op in list(graph.operators):
        if model.operatorCodes[op.opcodeIndex].builtinCode not in weighted:
            continue
        weights = graph.tensors[op.inputs[1]]
        stored = model.buffers[weights.buffer]
        shared = sum(tensor.buffer == weights.buffer for tensor in graph.tensors) > 1
        if weights.type != types.FLOAT32 or stored.data is None or shared:
            continue
        stored.data = stored.data.view(np.float32).astype(np.float16).view(np.uint8)
        half = schema["TensorT"]()
        half.name, half.shape = weights.name + b"_fp16", weights.shape
        half.type, half.buffer, weights.buffer = types.FLOAT16, weights.buffer, 0
        widen = schema["OperatorT"]()
        widen.opcodeIndex = len(model.operatorCodes) - 1
        widen.inputs, widen.outputs = [len(graph.tensors)], [op.inputs[1]]
        graph.tensors.append(half)
        graph.operators.insert(0, widen)
    builder = flatbuffers.Builder(len(file))
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())


def convert(job: Job) -> None:
    ends.separate_outputs(job)
    ends.flatten_cubes(job)
    kept = []  # The inputs whose axes onnx2tf is to leave alone.
    for value in job.model.graph.input:
        shape, is_picture = shape_of(value), ends.is_picture(job, value)
        # It tells layouts apart by shape.
        if is_picture and ends.is_cube(shape):
            ends.move_channels_last(job, value)
        if len(shape) >= 3 and (not is_picture or ends.is_cube(shape)):
            kept.append(value.name)
    job.save()
    flags = ["-i", SOURCE, "-o", "tf", "-n", *(["-kat", *kept] if kept else [])]
    drive([TOOLS / "onnx2tf/bin/onnx2tf", *flags], FLOAT, CAUSES)
    file = Path(FLOAT).read_bytes()
    Path("out/model.tflite").write_bytes(with_half_weights(file) if job.variant == "fp16" else file)
