"""Makes the graph that a converter gets: a copy of the source, repaired and rewritten."""

from pathlib import Path
from typing import Any

from onnx import TensorProto

from . import repairs, rewriting, source
from .job import Job, read_samples, shape_of


def prepare(request: dict[str, Any]) -> Job:
    job = Job(source.load(Path(request["source"])), request)
    repairs.unlist_weights(job)
    repairs.name_nodes(job)
    repairs.list_outputs_once(job)
    repairs.expose(job, request["exposed"])
    repairs.fix_shapes(job, request["shapes"])
    sizes = {value.name: shape_of(value) for value in job.model.graph.input}
    job.checks = [
        sample
        for sample in read_samples("checks", request["check_count"], list(sizes))
        if all(list(sample[name].shape) == sizes[name] for name in request["shapes"])
    ]
    ends = (*job.model.graph.input, *job.model.graph.output)
    # NumPy has no such type, so nothing can be run here, and nothing is rewritten.
    if any(end.type.tensor_type.elem_type >= TensorProto.BFLOAT16 for end in ends):
        job.checks = []
    job.op_types = {node.name: node.op_type for node in job.model.graph.node}
    job.weights = source.weights_of(job.model)
    run_source = repairs.fold_constants(job)
    rewriting.rewrite_for_target(job, run_source)
    repairs.spell_out_windows(job)
    return job
