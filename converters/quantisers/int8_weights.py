"""Stores weights of an ONNX graph as int8, with a scale for each channel or row."""

from collections.abc import Iterable

import numpy as np
import onnx
from onnx import NodeProto, TensorProto, helper, numpy_helper

from ..graph import reads
from ..job import REWRITTEN, replace
from .layers import Layer, quantised_weights


def look_up(
    graph: onnx.GraphProto, node: NodeProto, stored: str, own: str, by_cast: bool
) -> list[NodeProto]:
    """Widens the rows alone, since a whole table would take longer than the model."""
    graph.initializer.append(numpy_helper.from_array(np.array(1, np.float32), f"{own}_one"))
    steps, rows, factors = f"{own}_steps", f"{own}_rows", f"{own}_factors"
    widen = helper.make_node("DequantizeLinear", [steps, f"{own}_one"], [rows], rows)
    if by_cast:
        widen = helper.make_node("Cast", [steps], [rows], rows, to=TensorProto.FLOAT)
    return [
        helper.make_node("Gather", [f"{stored}_int8", node.input[1]], [steps], steps),
        widen,
        helper.make_node("Gather", [f"{stored}_scales", node.input[1]], [factors], factors),
        helper.make_node("Mul", [rows, factors], node.output, node.name),
    ]


def store_as_int8(model: onnx.ModelProto, layers: Iterable[Layer], by_cast: bool = False) -> None:
    """These layers widen their weights again as they run. With `by_cast`, tables do so without
    DequantizeLinear, which some converters take for a calibrated model.
    """
    graph = model.graph
    names: dict[tuple[str, int, bool], str] = {}
    changed = {}
    for number, layer in enumerate(layers):
        node, own = layer.node, f"{layer.node.name}{REWRITTEN}{2_000_000 + number}"
        stored = names.setdefault((layer.weights.name, layer.axis, layer.is_table), own)
        if stored == own:
            steps, scales = quantised_weights(layer)
            scales = scales[:, None] if layer.is_table else scales
            graph.initializer.append(numpy_helper.from_array(steps, f"{own}_int8"))
            graph.initializer.append(numpy_helper.from_array(scales, f"{own}_scales"))
        if layer.is_table:
            changed[node.name] = look_up(graph, node, stored, own, by_cast)
        else:
            inputs, node.input[1] = [f"{stored}_int8", f"{stored}_scales"], own
            widen = helper.make_node("DequantizeLinear", inputs, [own], own, axis=layer.axis)
            changed[node.name] = [widen, node]
    replace(graph.node, [new for old in graph.node for new in changed.get(old.name, [old])])
    used = {name for node in graph.node for name in reads(node)}
    used |= {end.name for end in graph.output}
    replace(graph.initializer, [tensor for tensor in graph.initializer if tensor.name in used])
