"""Why a port is much larger than its source."""

import math
from typing import Any

import onnx

from .job import Job
from .source import weights_of

# Below either, the difference is that of the file formats.
LEAST_RATIO, LEAST_BYTES = 1.15, 32 * 1024
LEAST_UNEXPLAINED_RATIO = 1.5


def explain_growth(job: Job, port_bytes: int) -> dict[str, Any] | None:
    """Names the cause that accounts for the most bytes, with its largest tensor."""
    source_bytes = job.request["size_bytes"]
    grown = port_bytes - source_bytes
    if grown < LEAST_BYTES or port_bytes < LEAST_RATIO * source_bytes:
        return None
    causes: dict[str, dict[str, int]] = {"tied": {}, "widened": {}, "folded": {}}
    for name, weight in job.weights.items():
        count = math.prod(weight.shape)
        width = onnx.helper.tensor_dtype_to_np_dtype(weight.dtype).itemsize
        causes["tied"][name] = count * width * max(weight.readers - 1, 0)
        causes["widened"][name] = count * max(4 - width, 0)
    # A folded constant that holds as many values as a weight was most likely made from it.
    counts = {math.prod(weight.shape) for weight in job.weights.values()}
    for name, weight in weights_of(job.model).items():
        if (count := math.prod(weight.shape)) not in counts:
            causes["folded"][name] = 4 * count
    cause = max(causes, key=lambda name: sum(causes[name].values()))
    sizes = causes[cause]
    ratio = port_bytes / source_bytes
    if sum(sizes.values()) >= grown / 2:
        tensor = max(sizes, key=sizes.__getitem__)
        added = min(sum(sizes.values()), grown)
        return {"ratio": ratio, "cause": cause, "tensor": tensor, "bytes": added}
    if ratio < LEAST_UNEXPLAINED_RATIO:
        return None
    return {"ratio": ratio, "cause": "converter", "tensor": "", "bytes": grown}
