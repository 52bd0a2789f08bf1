"""The test networks as ONNX models."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

# Eighths and quarters, which float16 holds exactly. The conformance suite has the same formulas.
CONV_WEIGHTS = ((np.arange(5 * 3 * 3 * 3) * 7 % 11 - 5) / 8).astype(np.float32).reshape(5, 3, 3, 3)
CONV_BIAS = ((np.arange(5) - 2) / 4).astype(np.float32)
MIX_WEIGHTS = ((np.arange(6 * 5) * 3 % 7 - 3) / 4).astype(np.float32).reshape(6, 5, 1, 1)


def value(name, shape, dtype=TensorProto.FLOAT):
    return helper.make_tensor_value_info(name, dtype, shape)


def model(nodes, inputs, outputs, weights=None, opset=13):
    stored = [numpy_helper.from_array(np.asarray(v), name) for name, v in (weights or {}).items()]
    graph = helper.make_graph(nodes, "test", inputs, outputs, stored)
    made = helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=8)
    onnx.checker.check_model(made)
    return made


def of_text(text, opset=17, **weights):
    """From a graph in ONNX's text form, such as "(float[1] x) => (float[1] y) {y = Relu(x)}"."""
    imports = f'["" : {opset}, "ai.onnx.ml" : 1]' if "ai.onnx.ml" in text else f'["" : {opset}]'
    made = onnx.parser.parse_model(f"<ir_version: 8, opset_import: {imports}> test {text}")
    made.graph.initializer.extend(numpy_helper.from_array(v, name) for name, v in weights.items())
    onnx.checker.check_model(made)
    return made


def noise(*shape):
    """The same for the same shape."""
    return np.random.default_rng(shape).standard_normal(shape, "f")


def conv_node(name, inputs, output, kernel, stride=1, group=1):
    """With every attribute spelt out, as MindSpore Lite's converter needs."""
    return helper.make_node(
        "Conv",
        inputs,
        [output],
        name,
        kernel_shape=[kernel] * 2,
        pads=[kernel // 2] * 4,
        strides=[stride] * 2,
        dilations=[1, 1],
        group=group,
    )


def conv(height=9, width=9, batch=1):
    nodes = [
        conv_node("conv", ["x", "conv_w", "conv_b"], "conv_out", 3),
        helper.make_node("Relu", ["conv_out"], ["relu_out"], "relu"),
        conv_node("mix", ["relu_out", "mix_w"], "y", 1),
    ]
    weights = {"conv_w": CONV_WEIGHTS, "conv_b": CONV_BIAS, "mix_w": MIX_WEIGHTS}
    ends = [value("x", [batch, 3, height, width])], [value("y", [batch, 6, height, width])]
    return model(nodes, *ends, weights)


def dynamic():
    return conv("height", "width")


def two_way():
    shape = [1, 4, 5, 6]
    nodes = [
        helper.make_node("Add", ["a", "b"], ["sum"], "add"),
        helper.make_node("Sub", ["a", "b"], ["difference"], "subtract"),
    ]
    inputs = [value("a", shape), value("b", shape)]
    return model(nodes, inputs, [value("sum", shape), value("difference", shape)])


def copy(dtype):
    """`dtype` is NumPy's name for it."""
    code = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    node = helper.make_node("Identity", ["x"], ["y"], "copy")
    return model([node], [value("x", [2, 3], code)], [value("y", [2, 3], code)])


REQUIRED = {"conv": conv, "dynamic": dynamic, "two_way": two_way}
