"""Ranks the source's layers by their harm: the outputs' error when that layer alone is rounded."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import NodeProto, TensorProto, helper, numpy_helper

from . import host, reference
from .graph import reads
from .job import origin_of, replace
from .prepare import prepare
from .quantisers import layers
from .quantisers.counterparts import SourceNode, summary_of
from .reference import Tensors

# The input that says which layer is rounded. So one session serves all, however many there are.
CHOICE = "nngauge_rounded_layer"
MAX_SAMPLES, MAX_RUNS = 8, 512
# Rows enough for a column's mean to say something.
MIN_ROWS = 16


class Branch:
    """One layer in the form of a subgraph."""

    def __init__(self, node: NodeProto, prefix: str) -> None:
        self.node = NodeProto()
        self.node.CopyFrom(node)
        self.names = (f"{prefix}_{number}" for number in itertools.count())
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        names = [item if isinstance(item, str) else next(self.names) for item in inputs]
        for item, name in zip(inputs, names, strict=True):
            if not isinstance(item, str):
                self.constants.append(numpy_helper.from_array(np.asarray(item), name))
        self.nodes.append(helper.make_node(kind, names, [next(self.names)], **attributes))
        return str(self.nodes[-1].output[0])

    def finish(self, round_output: Callable[[str, str], str]) -> onnx.GraphProto:
        """`round_output` gets an output's name here and in the source."""
        names = {old: next(self.names) for old in self.node.output if old}
        self.node.output[:] = [names.get(old, "") for old in self.node.output]
        self.nodes.append(self.node)
        outputs = [onnx.ValueInfoProto(name=round_output(new, old)) for old, new in names.items()]
        return helper.make_graph(self.nodes, next(self.names), [], outputs, self.constants)


def in_int8(
    branch: Branch, layer: layers.Layer, ranges: dict[str, layers.Range]
) -> onnx.GraphProto:
    def rounded(name: str, source: str) -> str:
        if layer.is_table or source not in ranges:
            return name
        scale, zero = layers.scale_and_zero(ranges[source])
        grid = np.float32(scale), np.int8(zero)
        return branch.add("DequantizeLinear", branch.add("QuantizeLinear", name, *grid), *grid)

    inputs = branch.node.input
    weights = branch.add("DequantizeLinear", *layers.quantised_weights(layer), axis=layer.axis)
    inputs[0 if layer.is_table else 1] = weights
    inputs[0] = rounded(inputs[0], inputs[0])
    return branch.finish(rounded)


def in_fp16(branch: Branch, floats: set[str]) -> onnx.GraphProto:
    def rounded(name: str, source: str) -> str:
        if source not in floats:
            return name
        return branch.add(
            "Cast", branch.add("Cast", name, to=TensorProto.FLOAT16), to=TensorProto.FLOAT
        )

    # Resize's scales and such are settings, and no values.
    count = 1 if branch.node.op_type in ("Resize", "Upsample", "Range") else None
    branch.node.input[:count] = [rounded(name, name) for name in branch.node.input[:count]]
    return branch.finish(rounded)


def add_choice(model: onnx.ModelProto, rounded: dict[str, onnx.GraphProto]) -> None:
    graph, numbers = model.graph, {name: number for number, name in enumerate(rounded)}
    graph.input.append(helper.make_tensor_value_info(CHOICE, TensorProto.INT64, []))
    nodes = []
    for node in graph.node:
        if node.name not in rounded:
            nodes.append(node)
            continue
        own = f"{CHOICE}_{numbers[node.name]}"
        graph.initializer.append(numpy_helper.from_array(np.array(numbers[node.name]), own))
        plain = Branch(node, f"{own}_plain").finish(lambda name, _: name)
        branches = {"then_branch": rounded[node.name], "else_branch": plain}
        nodes.append(helper.make_node("Equal", [CHOICE, own], [f"{own}_is"]))
        nodes.append(
            helper.make_node("If", [f"{own}_is"], list(filter(None, node.output)), **branches)
        )
    replace(graph.node, nodes)


def harm_of(expected: Sequence[Tensors], found: Sequence[Tensors]) -> float | None:
    """The largest relative L2 error among the outputs; none where the rounding gives NaN or Inf.
    It is set against the variation around each column's mean, since a detector's scores are all
    but constant, and would else count for nothing.
    """
    errors = [0.0]
    for name in expected[0]:
        pairs = [(one[name], two[name]) for one, two in zip(expected, found, strict=True)]
        if not isinstance(pairs[0][0], np.ndarray) or pairs[0][0].dtype.kind not in "fiub":
            continue
        if any(want.shape != got.shape for want, got in pairs):
            errors.append(1.0)
            continue
        error = size = 0.0
        for want, got in pairs:
            finite = np.isfinite(want)
            if not np.isfinite(got[finite]).all():
                return None
            rows = np.where(finite, want, 0).astype(np.float64)
            error += np.square(got[finite] - rows[finite]).sum()
            if rows.ndim > 1 and rows.size >= MIN_ROWS * max(rows.shape[-1], 1):
                rows = rows - rows.mean(tuple(range(rows.ndim - 1)))
            size += np.square(rows).sum()
        errors.append(float(np.sqrt(error / size)) if size else 0.0)
    return max(errors)


def main(request: dict[str, Any]) -> dict[str, Any]:
    job = prepare(request)
    model = layers.with_scales_by_axis(job.model)
    first = next(layers.inner_values(model, job.samples()))
    nodes = [
        SourceNode(
            n.name,
            n.op_type,
            reads(n),
            list(n.output),
            summary_of(first[n.output[0]]) if n.output[0] in first else None,
        )
        for n in model.graph.node
    ]
    spans = [layers.ranges_of([run]) for run in layers.inner_values(model, job.samples())]
    peaks = [max((high - low for low, high in span.values()), default=0) for span in spans]
    if job.variant == "int8-mixed":
        ranges = layers.ranges_of({n: np.array(ends) for n, ends in s.items()} for s in spans)
        rounded = {
            layer.node.name: in_int8(Branch(layer.node, f"{CHOICE}_{i}_rounded"), layer, ranges)
            for i, layer in enumerate(layers.weighted_layers(model))
        }
    else:
        stored = {t.name for t in model.graph.initializer if t.data_type == TensorProto.FLOAT}
        rounded = {
            node.name: in_fp16(Branch(node, f"{CHOICE}_{i}_rounded"), stored | set(first))
            for i, node in enumerate(model.graph.node)
            if node.name
            and node.output[0] in first
            and not any(a.HasField("g") for a in node.attribute)
        }
    del first
    count = min(MAX_SAMPLES, max(MAX_RUNS // max(len(rounded), 1), 1))
    # Where the values are largest, int8 is coarsest and fp16 nearest to its limit.
    chosen = set(np.argsort(peaks, kind="stable")[-count:].tolist())
    samples = [sample for index, sample in enumerate(job.samples()) if index in chosen]
    add_choice(model, rounded)
    session = onnxruntime.InferenceSession(model.SerializeToString(), reference.plain_options())

    def outputs_with(number: int) -> list[Tensors]:
        return [reference.outputs_of(session, s | {CHOICE: np.array(number)}) for s in samples]

    expected, harms = outputs_with(-1), {}
    for number, name in enumerate(rounded):
        host.ask({"done": number / len(rounded)})
        harms[name] = harm_of(expected, outputs_with(number))
    ranked = sorted(harms, key=lambda name: -np.inf if (harm := harms[name]) is None else -harm)
    kinds = {node.name: job.op_types.get(origin_of(node.name), node.op_type) for node in nodes}
    return {
        "nodes": nodes,
        "ranking": [
            {"node": n, "name": origin_of(n), "op_type": kinds[n], "harm": harms[n]} for n in ranked
        ],
    }
