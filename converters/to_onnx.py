"""For ONNX Runtime: the repaired graph, with its weights as they are or in fp16."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from .job import Job, replace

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


def convert(job: Job) -> None:
    if job.variant == "fp16":
        halve_weights(job.model.graph)
    onnx.save(job.model, MADE)
