"""Older converters do not know `num_outputs`, with which the last part may be shorter."""

from collections.abc import Sequence

import numpy as np
import onnx_ir as ir

from .builder import Builder, argument, shape

TEXT = "Split becomes slices"


def replace(op: Builder, node: ir.Node) -> Sequence[ir.Value]:
    axis = op.given(node, "axis", 0) % len(shape(argument(node, 0)))
    ends = np.cumsum([0] + [shape(output)[axis] for output in node.outputs])
    return [op.slice(argument(node, 0), axis, *ends[i : i + 2]) for i in range(len(node.outputs))]
