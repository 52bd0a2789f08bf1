"""ONNX Runtime's quantiser."""

from collections.abc import Iterable, Set
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from onnxruntime import quantization

from ..job import REWRITTEN, Lacking, replace
from ..reference import Tensors
from .base import BaseQuantiser
from .int8_weights import store_as_int8
from .layers import (
    NO_LAYER,
    Layer,
    int8_operators,
    integer,
    links_of,
    weighted_layers,
    with_scales_by_axis,
)

PASSING = {"Relu", "Clip", "MaxPool", "AveragePool", "GlobalAveragePool", "Add", "Concat"}


def computes_in_int8(layer: Layer, is_calibrated: bool) -> bool:
    if layer.node.op_type == "ConvTranspose":
        # The quantiser gives a grouped one too few scales for its bias.
        return is_calibrated and integer(layer.node, "group") <= 1
    return not layer.is_table


def gemms_as_products(model: onnx.ModelProto) -> None:
    """The quantiser does so too, but transposes shared weights once for each of their readers."""
    graph, made = model.graph, {}
    for layer in weighted_layers(model):
        node, own = layer.node, f"{layer.node.name}{REWRITTEN}_product"
        if node.op_type != "Gemm" or integer(node, "transA"):
            continue
        factors = {item.name: item.f for item in node.attribute}
        values = numpy_helper.to_array(layer.weights) * np.float32(factors.get("alpha", 1))
        graph.initializer.append(numpy_helper.from_array(np.moveaxis(values, layer.axis, 1), own))
        output = node.output[0]
        nodes = [helper.make_node("MatMul", [node.input[0], own], [output], node.name)]
        if bias := "".join(node.input[2:]):
            product, beta, scaled = (f"{own}_{part}" for part in ("alone", "beta", "bias"))
            factor = np.array(factors.get("beta", 1), np.float32)
            graph.initializer.append(numpy_helper.from_array(factor, beta))
            nodes[0].output[0] = product
            nodes.append(helper.make_node("Mul", [bias, beta], [scaled], scaled))
            nodes.append(helper.make_node("Add", [product, scaled], [output], f"{own}_sum"))
        made[node.name] = nodes
    replace(graph.node, [new for old in graph.node for new in made.get(old.name, [old])])


def scale_each_row(model: onnx.ModelProto, layers: Set[str]) -> None:
    """ONNX Runtime finds one scale for a whole input, which a transformer's few huge tokens spoil.
    So each row of a MatMul's input is divided by its largest magnitude, and the result multiplied.
    """
    graph, own = model.graph, f"{REWRITTEN}_rows"
    graph.initializer.append(numpy_helper.from_array(np.array(1e-20, np.float32), f"{own}_least"))
    graph.initializer.append(numpy_helper.from_array(np.array([-1]), f"{own}_axes"))
    axes_are_input = next(item.version for item in model.opset_import if not item.domain) >= 18
    nodes: list[onnx.NodeProto] = []
    scaled: dict[str, tuple[str, str]] = {}

    def add(kind: str, inputs: list[str], output: str = "", **attributes: Any) -> str:
        name = f"{own}_{len(nodes)}"
        nodes.append(helper.make_node(kind, inputs, [output or name], name, **attributes))
        return name

    for node in graph.node:
        if node.op_type != "MatMul" or node.name not in layers:
            nodes.append(node)
            continue
        if (rows := node.input[0]) not in scaled:
            sizes = add("Abs", [rows])
            if axes_are_input:
                peaks = add("ReduceMax", [sizes, f"{own}_axes"])
            else:
                peaks = add("ReduceMax", [sizes], axes=[-1])
            peaks = add("Add", [peaks, f"{own}_least"])
            scaled[rows] = add("Div", [rows, peaks]), peaks
        output, node.output[0] = node.output[0], f"{own}_{len(nodes)}"
        node.input[0], peaks = scaled[rows]
        nodes.append(node)
        add("Mul", [node.output[0], peaks], output)
    replace(graph.node, nodes)


class Quantiser(BaseQuantiser):
    def write(self, kept: Set[str], folder: Path) -> None:
        model = with_scales_by_axis(onnx.load(self.float_files[0]))
        if self.variant == "int8-dynamic":
            gemms_as_products(model)
        layers = [layer for layer in weighted_layers(model) if layer.node.name not in kept]
        computing = {own.node.name for own in layers if computes_in_int8(own, self.is_calibrated)}
        if self.variant == "int8-dynamic":
            computing |= {node.name for node in model.graph.node if node.op_type == "LSTM"}
        if not layers and not computing:
            raise Lacking(NO_LAYER)
        if self.variant == "int8-weights":
            computing = set()
        store_as_int8(model, [layer for layer in layers if layer.node.name not in computing])
        made = folder / "model.onnx"
        if not computing:
            onnx.save(model, made)
        elif self.is_calibrated:
            names = int8_operators(links_of(model, PASSING), computing)
            quantization.quantize_static(
                model,
                made,
                self.Reader(self.port_samples()),
                activation_type=quantization.QuantType.QUInt8,
                op_types_to_quantize=list({n.op_type for n in model.graph.node if n.name in names}),
                nodes_to_quantize=list(names),
                extra_options={"OpTypesToExcludeOutputQuantization": ["MatMul"]},
                per_channel=True,
                # Without VNNI, x86 adds pairs of products in 16 bits, which 8-bit weights overflow.
                reduce_range=True,
            )
        else:
            scale_each_row(model, computing)
            quantization.quantize_dynamic(
                model,
                made,
                op_types_to_quantize=["MatMul", "Conv", "LSTM"],
                extra_options={"DefaultTensorType": TensorProto.FLOAT},
                per_channel=True,
                # Unsigned weights do not overflow so, and a transformer needs their eighth bit.
                weight_type=quantization.QuantType.QUInt8,
            )

    class Reader:
        def __init__(self, samples: Iterable[Tensors]) -> None:
            self.samples = iter(samples)

        def get_next(self) -> Tensors | None:
            return next(self.samples, None)
