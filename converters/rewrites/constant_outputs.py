"""Converters drop an output that no input reaches."""

import onnx_ir as ir

from .builder import Builder, constant, dtype, is_constant

TEXT = "a constant output has a zero added to it that comes from an input"
CONDITION = "the first value of the first input is not NaN"


def replace_in(model: ir.Model) -> list[str]:
    graph = model.graph
    constants = [value for value in graph.outputs if is_constant(value)]
    inputs = sorted(
        (value for value in graph.inputs if value.dtype), key=lambda v: dtype(v).kind != "f"
    )
    if not constants or not inputs:
        return []
    for value in dict.fromkeys(constants):
        op = Builder(model, ir.node("Constant", [], name=value.name))
        first = op.slice(op.Reshape(inputs[0], shape=[1, -1]), 1, 0, 1)
        zero = op.Clip(op.Cast(first, to=ir.DataType.FLOAT), min=0.0, max=0.0)
        values = constant(value)
        zero = op.Cast(op.reshape(zero, [1] * values.ndim), to=ir.DataType.from_numpy(values.dtype))
        result = (op.Or if values.dtype.kind == "b" else op.Add)(zero, values)
        name = value.name
        value.name = f"{name}_constant"
        result.name, result.type, result.shape = name, value.type, value.shape
        graph.extend(op.nodes)
        graph.outputs[:] = [result if output is value else output for output in graph.outputs]
    return [str(value.name).removesuffix("_constant") for value in constants]
