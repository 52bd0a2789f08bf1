"""ONNX lets a recurrent layer leave out its bias and its first state, which are then zero.
MindSpore Lite crashes on a first state that is constant, so this one is computed from the input.
"""

from collections.abc import Sequence

import numpy as np
import onnx_ir as ir

from ..job import FINITE
from .builder import Builder, argument, constant, dtype, is_constant, require, shape

TEXT = "a recurrent layer gets its bias, a first state that is no constant, and all outputs"
BIAS, FIRST_STATE = 3, 5


def replace(op: Builder, node: ir.Node) -> Sequence[ir.Value]:
    require(not op.given(node, "layout"))
    data = argument(node, 0)
    _, batch, width = shape(data)
    directions, gates, hidden = shape(argument(node, 2))
    states = [FIRST_STATE, FIRST_STATE + 1] if node.op_type == "LSTM" else [FIRST_STATE]
    inputs = [*node.inputs, *[None] * (states[-1] + 1 - len(node.inputs))]
    inputs[BIAS] = inputs[BIAS] or op.constant(np.zeros([directions, 2 * gates]), dtype(data))
    for index in states:
        given = inputs[index]
        if given is None or is_constant(given):
            op.conditions.add(FINITE)
            first = op.reshape(op.slice(data, 0, 0, 1), [batch, width])
            zeros = op.MatMul(first, np.zeros([width, directions * hidden]))
            zeros = op.reshape(zeros, [directions, batch, hidden])
            inputs[index] = op.Add(zeros, given) if given and constant(given).any() else zeros
    results = list(op.add(node.op_type, inputs, node.attributes, 1 + len(states)).outputs)
    read = [bool(value.uses()) or value.is_graph_output() for value in node.outputs]
    require(len(op.nodes) > 1 or read != [True] * len(results))
    # Converters also count on all outputs, and drop one that nothing reads.
    for index, value in enumerate(results):
        if index > 0 and read[0] and True not in read[index : index + 1]:
            op.conditions.add(FINITE)
            results[0] = op.Add(results[0], op.Mul(value, np.zeros([hidden], dtype(data))))
    return results
