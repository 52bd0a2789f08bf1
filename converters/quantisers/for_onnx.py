"""ONNX Runtime's quantiser."""

from collections.abc import Iterable, Set
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from onnxruntime import quantization

from ..graph import reads
from ..job import REWRITTEN, Lacking, replace
from ..reference import Tensors
from .base import BaseQuantiser
from .layers import (
    NO_LAYER,
    Layer,
    int8_operators,
    links_of,
    quantised_weights,
    weighted_layers,
    with_scales_by_axis,
)

PASSING = {"Relu", "Clip", "MaxPool", "AveragePool", "GlobalAveragePool", "Add", "Concat"}


def store_as_int8(model: onnx.ModelProto, layers: Iterable[Layer]) -> None:
    """Only the weights, which these layers widen again as they run."""
    graph = model.graph
    before, after = {}, {}
    stored: dict[tuple[str, int], str] = {}
    for number, layer in enumerate(layers):
        node, own = layer.node, f"{layer.node.name}{REWRITTEN}{2_000_000 + number}"
        name = stored.setdefault((layer.weights.name, layer.axis), own)
        if name == own:
            for values, suffix in zip(quantised_weights(layer), ("int8", "scales"), strict=True):
                graph.initializer.append(numpy_helper.from_array(values, f"{name}_{suffix}"))
        steps, scales = f"{name}_int8", f"{name}_scales"
        if not layer.is_table:
            before[node.name] = [
                helper.make_node("DequantizeLinear", [steps, scales], [own], own, axis=layer.axis)
            ]
            node.input[1] = own
            continue
        # Widening a whole table for a few rows would take longer than the model.
        graph.initializer.append(numpy_helper.from_array(np.array([-1]), f"{own}_last"))
        graph.initializer.append(numpy_helper.from_array(np.float32(1), f"{own}_one"))
        after[node.name] = [
            helper.make_node(kind, inputs, [output], f"{own}_{kind}")
            for kind, inputs, output in (
                ("DequantizeLinear", [f"{own}_steps", f"{own}_one"], f"{own}_rows"),
                ("Gather", [scales, node.input[1]], f"{own}_factors"),
                ("Unsqueeze", [f"{own}_factors", f"{own}_last"], f"{own}_column"),
                ("Mul", [f"{own}_rows", f"{own}_column"], node.output[0]),
            )
        ]
        node.input[0], node.output[0] = steps, f"{own}_steps"
    nodes = [
        n for old in graph.node for n in (*before.get(old.name, ()), old, *after.get(old.name, ()))
    ]
    replace(graph.node, nodes)
    used = {name for node in graph.node for name in reads(node)} | {
        end.name for end in graph.output
    }
    replace(graph.initializer, [tensor for tensor in graph.initializer if tensor.name in used])


class Quantiser(BaseQuantiser):
    def write(self, kept: Set[str], folder: Path) -> None:
        model = with_scales_by_axis(onnx.load(self.float_files[0]))
        layers = [layer for layer in weighted_layers(model) if layer.node.name not in kept]
        computing = {layer.node.name for layer in layers if not layer.is_table}
        if self.variant == "int8-dynamic":
            computing |= {node.name for node in model.graph.node if node.op_type == "LSTM"}
        if not layers and not computing:
            raise Lacking(NO_LAYER)
        if self.variant == "int8-weights":
            computing = set()
        store_as_int8(model, [layer for layer in layers if layer.node.name not in computing])
        made = folder / "model.onnx"
        # Without VNNI, x86 adds pairs of products in 16 bits, which 8-bit weights overflow.
        weights = {"per_channel": True, "reduce_range": True}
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
                **weights,
            )
        else:
            quantization.quantize_dynamic(
                model,
                made,
                op_types_to_quantize=["MatMul", "Conv", "LSTM"],
                extra_options={"DefaultTensorType": TensorProto.FLOAT},
                **weights,
            )

    class Reader:
        def __init__(self, samples: Iterable[Tensors]) -> None:
            self.samples = iter(samples)

        def get_next(self) -> Tensors | None:
            return next(self.samples, None)
