"""The triangle is known once the sizes are."""

import numpy as np
import onnx_ir as ir

from ..job import FINITE
from .builder import Builder, argument, dtype, require, shape

TEXT = "Trilu becomes a product with zeros and ones"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data = argument(node, 0)
    require(dtype(data).kind == "f")
    op.conditions.add(FINITE)
    keep = np.triu if op.given(node, "upper", 1) else np.tril
    return op.Mul(data, keep(np.ones(shape(data)[-2:]), op.given(node, "k", 0)))
