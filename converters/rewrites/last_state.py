"""pnnx knows a recurrent layer only if its first output, that of all steps, is read."""

from collections.abc import Sequence

import onnx_ir as ir

from .builder import Builder, argument, require, shape

TEXT = "a recurrent layer's last state is also taken from its last step"


def replace(op: Builder, node: ir.Node) -> Sequence[ir.Value | None]:
    require(
        len(node.outputs) > 1
        and not node.outputs[0].uses()
        and not node.outputs[0].is_graph_output()
    )
    require(op.given(node, "direction", "forward") == "forward" and not op.given(node, "layout"))
    require(len(node.inputs) < 5 or node.inputs[4] is None)  # No sequence ends early.
    steps = shape(argument(node, 0))[0]
    every, last, *others = op.like(node)
    every = op.Squeeze(every, axes=[1])
    final = op.slice(every, 0, steps - 1, steps) if steps > 1 else every
    # It also wants both last states read, or neither.
    reads_cell = any(cell.uses() or cell.is_graph_output() for cell in node.outputs[2:])
    return [None, op.Max(final, last) if reads_cell else final, *others]
