"""A sequence is a picture of one row, which every converter knows best."""

import onnx_ir as ir

from .builder import Builder, argument, constant, require, shape

TEXT = "a convolution along one axis becomes one along two"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data, weights = argument(node, 0), constant(argument(node, 1))
    require(weights.ndim == 3 and not op.given(node, "output_shape"))
    batch, channels, length = shape(data)
    fillers = {"kernel_shape": 1, "strides": 1, "dilations": 1, "pads": 0, "output_padding": 0}
    wider = {
        name: [number for old in op.given(node, name) for number in (filler, old)]
        for name, filler in fillers.items()
        if name in node.attributes
    }
    row = op.reshape(data, [batch, channels, 1, length])
    result = op.like(node, row, op.constant(weights[:, :, None]), *node.inputs[2:], **wider)[0]
    return op.reshape(result, shape(node.outputs[0]))
