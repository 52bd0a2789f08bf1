"""For ONNX Runtime: the repaired graph, with its weights as they are, in fp16 or in int8."""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from .job import SOURCE, Job, replace

MADE = "out/model.onnx"


def halve_weights(graph: onnx.GraphProto) -> None:
    """Each is cast back when the model is loaded, so only the file shrinks."""
    casts = []
    for tensor in graph.initializer:
        if tensor.data_type != TensorProto.FLOAT or len(tensor.dims) < 2:
            continue
        values = numpy_helper.to_array(tensor)
        if values.size < 16 or np.abs(values).max() > np.finfo(np.float16).max:
            continue
        name = tensor.name
        tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}_fp16"))
        casts.append(helper.make_node("Cast", [tensor.name], [name], to=TensorProto.FLOAT))
    replace(graph.node, [*casts, *graph.node])


def quantise(job: Job) -> None:
    from onnxruntime import quantization  # Slow to import.

    class Reader:
        samples = job.samples()

        def get_next(self) -> dict[str, NDArray[Any]] | None:
            return next(self.samples, None)

    # A scale for each channel needs operator set 13.
    if next(item.version for item in job.model.opset_import if item.domain == "") < 13:
        job.model = onnx.version_converter.convert_version(job.model, 13)
        job.steps.append("the operator set is raised to 13")
    job.save()
    # Arithmetic after the last layer, such as the decoding of boxes, stays in float.
    kinds = ["Conv", "Gemm", "MatMul", "Relu", "Clip", "MaxPool", "GlobalAveragePool"]
    writers = {name: node.op_type for node in job.model.graph.node for name in node.output}
    float_sums = [
        node.name
        for node in job.model.graph.node
        if node.op_type == "Add" and "Conv" not in map(writers.get, node.input)
    ]
    quantization.quantize_static(
        SOURCE,
        MADE,
        Reader(),
        per_channel=True,
        activation_type=quantization.QuantType.QUInt8,
        op_types_to_quantize=[*kinds, "Add"],
        nodes_to_exclude=float_sums,
        # Without VNNI, x86 adds pairs of products in 16 bits, which 8-bit weights overflow.
        reduce_range=True,
    )


def convert(job: Job) -> None:
    if job.variant == "int8":
        quantise(job)
        return
    if job.variant == "fp16":
        halve_weights(job.model.graph)
    onnx.save(job.model, MADE)
