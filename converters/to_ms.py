"""MindSpore Lite's converter, through nngauge-ms-convert. Inputs with four axes become NHWC."""

from . import ends
from .job import SOURCE, Job, drive

MADE = "out/model.ms"
CAUSES = [r"(?m)^model\.onnx: (.*)"]


def convert(job: Job) -> None:
    ends.drop_unused_inputs(job)
    ends.separate_outputs(job)
    ends.flatten_cubes(job)
    for value in job.model.graph.input:
        # The converter will move them back.
        if ends.has_channels_last(job, value):
            ends.move_channels_first(job, value)
    job.save()
    drive([job.program, SOURCE, MADE, *(["--fp16"] if job.variant == "fp16" else [])], MADE, CAUSES)
