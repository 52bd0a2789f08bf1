"""MindSpore Lite's converter, through nngauge-ms-convert. Pictures become NHWC."""

from . import ends
from .job import SOURCE, Job, drive, shape_of

MADE = "out/model.ms"
CAUSES = [r"(?m)^model\.onnx: (.*)"]


def convert(job: Job) -> None:
    ends.drop_unused_inputs(job)
    ends.separate_outputs(job)
    ends.flatten_cubes(job)
    inputs = [value for value in job.model.graph.input if len(shape_of(value)) == 4]
    pictures = [value.name for value in inputs if ends.is_picture(job, value)]
    # The converter moves the channels of all inputs last, or of none. An input that may be a
    # picture with its channels last must be called NHWC too.
    moves = pictures or any(
        shape_of(value)[3] in (1, 3, 4) or job.layouts.get(value.name) == "NHWC" for value in inputs
    )
    for value in inputs:
        if moves and value.name not in pictures:
            ends.move_channels_first(job, value)
    job.save()
    flags = [
        f"--{word}" for word in ("fp16", "npu") if word in (job.variant, job.request["device"])
    ]
    flags += [] if moves else ["--keep-axes"]
    drive([job.request["program"], SOURCE, MADE, *flags], MADE, CAUSES)
