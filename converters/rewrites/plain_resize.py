"""At given sizes, several of Resize's modes often pick and weigh the same pixels."""

import numpy as np
import onnx_ir as ir

from .builder import Builder, Unfit, argument, require, shape
from .resize_by_matmul import matrices_of, resized_axes

TEXT = "Resize states its sizes, in a common mode that gives the same values"
PLAIN = [
    {"mode": "nearest", "coordinate_transformation_mode": "asymmetric", "nearest_mode": "floor"},
    {"mode": "nearest", "coordinate_transformation_mode": "half_pixel"},
    {"mode": "linear", "coordinate_transformation_mode": "half_pixel"},
    {"mode": "linear", "coordinate_transformation_mode": "align_corners"},
]


def replace(op: Builder, node: ir.Node) -> ir.Value:
    require(op.opset >= 13)
    own = matrices_of(op, node)
    for mode in PLAIN:
        plain = op.Resize(argument(node, 0), sizes=shape(node.outputs[0]), **mode)
        plain.shape = node.outputs[0].shape
        theirs = matrices_of(op, op.nodes[-1])
        if all(np.allclose(own[axis], theirs[axis], atol=1e-6) for axis in resized_axes(node)):
            return plain
    raise Unfit
