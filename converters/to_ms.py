"""MindSpore Lite's converter, through nngauge-ms-convert. Pictures become NHWC."""

from . import ends
from .job import SOURCE, Job, drive, shape_of

MADE = "out/model.ms"
CAUSES = [r"(?m)^model\.onnx: (.*)"]


def convert(job: Job) -> None:
    ends.drop_unused_inputs(job)
    ends.separate_outputs(job)
    ends.flatten_cubes(job)
    for value in job.model.graph.input:
        # The converter will move them back.
        if len(shape_of(value)) == 4 and not ends.is_picture(job, value):
            ends.move_channels_first(job, value)
    job.save()
    flags = ["--fp16"] if job.variant == "fp16" else []
    drive([job.request["program"], SOURCE, MADE, *flags], MADE, CAUSES)
