"""Rewrites of an ONNX graph that leave its results as they are."""

from collections.abc import Iterator
from typing import Any

import onnx
import onnxruntime
from onnx import TensorProto, helper

from .job import Job, replace

# These would make graphs that converters have not met: shared constants, and Gemm with a 2-D bias.
NO_FOLDS = ["ConstantSharing", "MatMulAddFusion"]


def graphs_in(graph: onnx.GraphProto) -> Iterator[onnx.GraphProto]:
    yield graph
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("g"):
                yield from graphs_in(attribute.g)


def unlist_weights(job: Job) -> None:
    """A weight that is also an input could be replaced by the caller, so nothing folds it."""
    graph = job.model.graph
    stored = {tensor.name for tensor in graph.initializer}
    inputs = [value for value in graph.input if value.name not in stored]
    if listed := len(graph.input) - len(inputs):
        job.steps.append(f"{listed} weights are no longer graph inputs")
        replace(graph.input, inputs)
    job.model.ir_version = max(job.model.ir_version, 4)


def expose(job: Job, tensors: list[dict[str, Any]]) -> None:
    for tensor in tensors:
        value = helper.make_tensor_value_info(tensor["name"], TensorProto.FLOAT, tensor["shape"])
        job.model.graph.output.append(value)


def has_shape(value: onnx.ValueInfoProto, shape: list[int]) -> bool:
    dims = value.type.tensor_type.shape.dim
    return [dim.dim_value if dim.HasField("dim_value") else None for dim in dims] == shape


def fix_shapes(job: Job, shapes: dict[str, list[int]]) -> None:
    graph = job.model.graph
    changed = [v for v in graph.input if v.name in shapes and not has_shape(v, shapes[v.name])]
    for value in changed:
        kind = value.type.tensor_type.elem_type
        value.type.CopyFrom(helper.make_tensor_type_proto(kind, shapes[value.name]))
        job.steps.append(f"input '{value.name}' is fixed to {shapes[value.name]}")
    if changed:
        # Sizes that were inferred for other inputs would contradict these.
        del graph.value_info[:]
        for value in graph.output:
            value.type.tensor_type.ClearField("shape")


def fold_constants(job: Job) -> None:
    """ONNX Runtime's basic level writes standard operators only, and infers the outputs' shapes."""
    graph = job.model.graph
    # It would wrap fp16 operators in casts for its own CPU kernels.
    if any(tensor.data_type == TensorProto.FLOAT16 for tensor in graph.initializer):
        return
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = "folded.onnx"
    options.log_severity_level = 3
    try:
        onnxruntime.InferenceSession(
            job.model.SerializeToString(), options, disabled_optimizers=NO_FOLDS
        )
    except Exception as error:
        print(f"constants are not folded: {error}")
        return
    folded = onnx.load("folded.onnx")
    domains = {""} | {node.domain for inner in graphs_in(folded.graph) for node in inner.node}
    used = [opset for opset in folded.opset_import if opset.domain in domains]
    replace(folded.opset_import, used)
    if (fewer := len(graph.node) - len(folded.graph.node)) > 0:
        job.steps.append(f"folding constants and BatchNorm took away {fewer} operators")
    job.model = folded


def spell_out_windows(job: Job) -> None:
    """MindSpore Lite's converter knows no defaults for these."""
    graph = job.model.graph
    kernels = {tensor.name: list(tensor.dims[2:]) for tensor in graph.initializer}
    count = 0
    for node in graph.node:
        if node.op_type not in ("Conv", "ConvTranspose"):
            continue
        stated = {item.name: list(item.ints) for item in node.attribute}
        kernel = stated.get("kernel_shape") or kernels.get(node.input[1], [])
        ones = [1] * len(kernel)
        usual = {"kernel_shape": kernel, "strides": ones, "dilations": ones}
        missing = [name for name in usual if kernel and name not in stated]
        node.attribute.extend(helper.make_attribute(name, usual[name]) for name in missing)
        count += bool(missing)
    if count:
        job.steps.append(f"{count} convolutions now state their kernel, strides and dilations")
