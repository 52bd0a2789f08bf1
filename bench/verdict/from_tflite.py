"""Translates the few operators of MediaPipe's selfie segmenter to ONNX, with channels first."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from ai_edge_litert import schema_py_generated as schema
from onnx import TensorProto, helper, numpy_helper

from bench.common import Array

OPERATORS = {code: name for name, code in vars(schema.BuiltinOperator).items() if name.isupper()}
DIRECT = {
    "ADD": "Add",
    "MUL": "Mul",
    "RELU": "Relu",
    "LOGISTIC": "Sigmoid",
    "AVERAGE_POOL_2D": "GlobalAveragePool",
}
TYPES = {schema.TensorType.FLOAT16: "<f2", schema.TensorType.FLOAT32: "<f4"}


def same_padding(size: int, kernel: int, stride: int) -> tuple[int, int]:
    total = max((-(-size // stride) - 1) * stride + kernel - size, 0)
    return total // 2, total - total // 2


def translate(file: Path, input_name: str, output_name: str) -> onnx.ModelProto:
    """It heeds only the options that this model uses, so check the result against LiteRT."""
    model = schema.ModelT.InitFromPackedBuf(file.read_bytes(), 0)
    source = model.subgraphs[0]
    names = {source.inputs[0]: input_name, source.outputs[0]: output_name}
    widened: dict[int, Array] = {}
    nodes: list[onnx.NodeProto] = []
    stored: list[onnx.TensorProto] = []

    def name(index: int) -> str:
        return names.get(index, f"t{index}")

    def shape(index: int) -> list[int]:
        return [int(source.tensors[index].shape[axis]) for axis in (0, 3, 1, 2)]

    def store(values: Array) -> str:
        stored.append(numpy_helper.from_array(values, f"w{len(stored)}"))
        return stored[-1].name

    def add(kind: str, inputs: list[str], output: str, **attributes: Any) -> None:
        nodes.append(helper.make_node(kind, inputs, [output], f"{kind}_{output}", **attributes))

    for operator in source.operators:
        code = model.operatorCodes[operator.opcodeIndex]
        kind = OPERATORS[max(code.builtinCode, code.deprecatedBuiltinCode)]
        first, *others = operator.inputs
        output = name(operator.outputs[0])
        if kind == "DEQUANTIZE":
            tensor = source.tensors[first]
            values = np.frombuffer(model.buffers[tensor.buffer].data, TYPES[tensor.type])
            widened[operator.outputs[0]] = values.reshape(tensor.shape).astype(np.float32)
        elif kind in DIRECT:
            add(DIRECT[kind], [name(index) for index in operator.inputs], output)
        elif kind == "HARD_SWISH":
            add("HardSigmoid", [name(first)], f"{output}_gate", alpha=1 / 6, beta=0.5)
            add("Mul", [name(first), f"{output}_gate"], output)
        elif kind == "RESIZE_BILINEAR":
            scales = np.divide(shape(operator.outputs[0]), shape(first), dtype=np.float32)
            add("Resize", [name(first), "", store(scales)], output, mode="linear")
        elif kind in ("CONV_2D", "DEPTHWISE_CONV_2D"):
            weights = widened[others[0]].transpose(
                (0, 3, 1, 2) if kind == "CONV_2D" else (3, 0, 1, 2)
            )
            _, channels, size, _ = shape(first)
            stride = operator.builtinOptions.strideW
            before, after = same_padding(size, weights.shape[2], stride)
            add(
                "Conv",
                [name(first), store(weights), store(widened[others[1]])],
                output,
                group=channels // weights.shape[1],
                strides=[stride] * 2,
                pads=[before, before, after, after],
            )
        elif code.customCode == b"Convolution2DTransposeBias":
            weights = widened[others[0]].transpose(3, 0, 1, 2)
            inputs = [name(first), store(weights), store(widened[others[1]])]
            add("ConvTranspose", inputs, output, strides=[2, 2])
        else:
            raise ValueError(f"{file.name} has the operator {kind}")

    ends = [
        [helper.make_tensor_value_info(name(index), TensorProto.FLOAT, shape(index))]
        for index in (source.inputs[0], source.outputs[0])
    ]
    graph = helper.make_graph(nodes, file.stem, ends[0], ends[1], stored)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
