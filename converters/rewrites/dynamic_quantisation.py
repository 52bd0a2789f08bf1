"""ONNX Runtime's dynamic int8: Cast(MatMulInteger(x, w)) times the product of the two scales."""

import numpy as np
import onnx_ir as ir

from .builder import Builder, argument, constant, maker, require

TEXT = "a product in dynamic int8 becomes one in floats, with the same weights"
OP_TYPES = "Mul"
LIMIT = 0.2


def replace(op: Builder, node: ir.Node) -> ir.Value:
    product = maker(argument(maker(argument(node, 0), "Cast"), 0), "MatMulInteger", "ConvInteger")
    quantiser = maker(argument(product, 0), "DynamicQuantizeLinear")
    scales = maker(argument(node, 1), "Mul")
    require(quantiser.outputs[1] in scales.inputs)
    scale = constant(argument(scales, 1 - scales.inputs.index(quantiser.outputs[1])))
    weights = constant(argument(product, 1)).astype(np.float32)
    zero = np.array(op.given(product, "b_zero_point") or op.given(product, "w_zero_point", 0))
    op.conditions.add(
        "the result may differ from the source's by the rounding to int8, which is gone"
    )
    if product.op_type == "MatMulInteger":
        return op.MatMul(argument(quantiser, 0), (weights - zero) * scale)
    by_filter = [-1] + [1] * (weights.ndim - 1)
    floats = (weights - zero.reshape(by_filter)) * scale.reshape(by_filter)
    return op.Conv(argument(quantiser, 0), floats, **product.attributes)
