"""One conversion: a repaired copy of the source goes to one converter."""

import importlib
from pathlib import Path
from typing import Any

from . import repairs, source
from .job import Job, Refusal

MAX_BYTES = 2**31 - 1


def main(request: dict[str, Any]) -> dict[str, Any]:
    if request["size_bytes"] > MAX_BYTES:
        raise Refusal("the model is past the limit of 2 GB, which one ONNX file can hold")
    model = source.load(Path(request["source"]))
    job = Job(
        model, request["variant"], request["program"], request["sample_count"], request["layouts"]
    )
    repairs.unlist_weights(job)
    repairs.expose(job, request["exposed"])
    repairs.fix_shapes(job, request["shapes"])
    repairs.fold_constants(job)
    repairs.spell_out_windows(job)
    Path("out").mkdir()
    importlib.import_module(f"converters.to_{request['target']}").convert(job)
    return {"steps": job.steps}
