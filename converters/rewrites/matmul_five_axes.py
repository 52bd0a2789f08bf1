"""A Kirin NPU takes no operand of more than four axes."""

import math

import onnx_ir as ir

from .builder import Builder, argument, require, shape

TEXT = "a MatMul of five or more axes has its batch axes merged"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    operands, sizes = [argument(node, 0), argument(node, 1)], shape(node.outputs[0])
    require(len(sizes) > 4 and all(len(shape(value)) >= 2 for value in operands))
    merged = []
    for value in operands:
        own, matrix = math.prod(shape(value)[:-2]), shape(value)[-2:]
        if own == 1:
            merged.append(op.reshape(value, matrix))
            continue
        whole = (
            value if own == math.prod(sizes[:-2]) else op.Expand(value, shape=sizes[:-2] + matrix)
        )
        merged.append(op.reshape(whole, [math.prod(sizes[:-2]), *matrix]))
    return op.reshape(op.MatMul(*merged), sizes)
