"""ONNX lets a recurrent layer leave out its bias and its first state, which are then zero."""

from collections.abc import Sequence

import numpy as np
import onnx_ir as ir

from .builder import Builder, argument, dtype, require, shape

TEXT = "a recurrent layer states its zero bias and its zero first state"
BIAS, FIRST_STATE = 3, 5


def replace(op: Builder, node: ir.Node) -> Sequence[ir.Value]:
    require(not op.given(node, "layout"))
    data = argument(node, 0)
    directions, gates, hidden = shape(argument(node, 2))
    zeros = {BIAS: [directions, 2 * gates], FIRST_STATE: [directions, shape(data)[1], hidden]}
    if node.op_type == "LSTM":
        zeros[FIRST_STATE + 1] = zeros[FIRST_STATE]
    inputs = [*node.inputs, *[None] * (max(zeros) + 1 - len(node.inputs))]
    require(missing := [index for index in zeros if inputs[index] is None])
    for index in missing:
        inputs[index] = op.constant(np.zeros(zeros[index]), dtype(data))
    return op.like(node, *inputs)
