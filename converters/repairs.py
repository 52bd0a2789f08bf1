"""Changes to an ONNX graph that every converter gains from, and that leave its results alone."""

import re
from collections.abc import Callable
from typing import Any

import onnx
import onnxruntime
from onnx import TensorProto, helper

from . import reference
from .graph import nodes_in
from .job import REWRITTEN, InvalidSource, Job, replace
from .reference import Tensors

# These would make graphs that converters have not met: shared constants, and Gemm with a 2-D bias.
NO_FOLDS = ["ConstantSharing", "MatMulAddFusion"]


def name_nodes(job: Job) -> None:
    """So that a node can be blamed: one with no name goes by its first output."""
    taken = {node.name for node in nodes_in(job.model.graph)}
    for node in nodes_in(job.model.graph):
        if not node.name:
            name = next(filter(None, node.output), node.op_type)
            while name in taken:
                name += "_node"
            node.name = name
            taken.add(name)


def unlist_weights(job: Job) -> None:
    """A weight that is also an input could be replaced by the caller, so nothing folds it."""
    graph = job.model.graph
    stored = {tensor.name for tensor in graph.initializer}
    inputs = [value for value in graph.input if value.name not in stored]
    if listed := len(graph.input) - len(inputs):
        job.steps.append(f"{listed} weights are no longer graph inputs")
        replace(graph.input, inputs)
    job.model.ir_version = max(job.model.ir_version, 4)


def list_outputs_once(job: Job) -> None:
    graph = job.model.graph
    outputs = list({value.name: value for value in graph.output}.values())
    if len(outputs) < len(graph.output):
        job.steps.append("an output that the source lists twice is listed once")
        replace(graph.output, outputs)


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


def fold_constants(job: Job) -> Callable[[], list[Tensors]]:
    """ONNX Runtime's basic level writes standard operators only, and infers the outputs' shapes.
    Gives the function that runs the source on the job's checks.
    """
    graph = job.model.graph
    # It would wrap fp16 operators in casts for its own CPU kernels.
    folds = not any(tensor.data_type == TensorProto.FLOAT16 for tensor in graph.initializer)
    source, session = job.model.SerializeToString(), None
    if folds:
        options = reference.plain_options()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = "folded.onnx"
        try:
            session = onnxruntime.InferenceSession(source, options, disabled_optimizers=NO_FOLDS)
        except Exception as error:  # It cannot save some graphs with subgraphs, which it can run.
            print(f"constants are not folded: {error}")
            folds = False
    try:
        session = session or onnxruntime.InferenceSession(source, reference.plain_options())
        unused = [[reference.outputs_of(session, sample) for sample in job.checks[:1]]]
    except Exception as error:
        raise InvalidSource(
            re.sub(r"^\[ONNXRuntimeError\] : \d+ : \w+ : ", "", str(error))
        ) from error
    if folds:
        take_folded(job, onnx.load("folded.onnx"))

    def run_source() -> list[Tensors]:
        first = unused.pop() if unused else []
        return first + [reference.outputs_of(session, s) for s in job.checks[len(first) :]]

    return run_source


def take_folded(job: Job, folded: onnx.ModelProto) -> None:
    graph = job.model.graph
    domains = {""} | {node.domain for node in nodes_in(folded.graph)}
    used = [opset for opset in folded.opset_import if opset.domain in domains]
    replace(folded.opset_import, used)
    if (fewer := len(graph.node) - len(folded.graph.node)) > 0:
        job.steps.append(f"folding constants and BatchNorm took away {fewer} operators")
    name_inlined_nodes(graph, folded.graph)
    job.model = folded


def name_inlined_nodes(source: onnx.GraphProto, folded: onnx.GraphProto) -> None:
    """ONNX Runtime spells out operators that it has no kernel for, such as HardSwish, in nodes with
    no name. Each is named after the source's node whose output it leads to.
    """
    origins = {name: node.name for node in source.node for name in node.output}
    for number, node in reversed(list(enumerate(folded.node))):
        origin = next((origins[name] for name in node.output if name in origins), node.op_type)
        if not node.name:
            node.name = f"{origin}{REWRITTEN}{1_000_000 + number}"
            origins = dict.fromkeys(node.input, origin) | origins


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
