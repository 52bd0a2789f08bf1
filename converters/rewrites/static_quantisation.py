"""QuantizeLinear and DequantizeLinear around float operators."""

import numpy as np
import onnx_ir as ir

from .builder import Builder, argument, constant, dtype, is_constant, maker, require

TEXT = "int8 weights become floats, and a tensor that was quantised is only clipped to its range"
LIMIT = 0.2


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data, scale = argument(node, 0), constant(argument(node, 1))
    zero = np.array(op.given(node, "x_zero_point", op.given(node, "zero_point", 0)))
    require(not op.given(node, "block_size"))
    if is_constant(data):
        values = constant(data).astype(np.float64)
        axis = op.given(node, "axis", 1) % max(values.ndim, 1)
        sizes = [-1 if index == axis else 1 for index in range(values.ndim)]
        return op.constant((values - zero.reshape(sizes)) * scale.reshape(sizes), scale.dtype)
    quantiser = maker(data, "QuantizeLinear")
    require(
        scale.size == 1 and scale == constant(argument(quantiser, 1)) and dtype(data).kind in "iu"
    )
    op.conditions.add(
        "the result may differ from the source's by the rounding to int8, which is gone"
    )
    limits = np.iinfo(dtype(data))
    low, high = (((limit - zero) * scale).item() for limit in (limits.min, limits.max))
    return op.Clip(argument(quantiser, 0), min=low, max=high)
