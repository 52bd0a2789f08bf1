"""MindSpore Lite's converter, through nngauge-ms-convert. Pictures become NHWC."""

from pathlib import Path

from . import ends
from .job import SOURCE, Job, drive, shape_of

CAUSES = [r"(?m)^model\.onnx: (.*)"]


def fit_ends(job: Job) -> None:
    ends.drop_unused_inputs(job)
    ends.separate_outputs(job)
    ends.flatten_cubes(job)
    for value in job.model.graph.input:
        # The converter will move them back.
        if len(shape_of(value)) == 4 and not ends.is_picture(job, value):
            ends.move_channels_first(job, value)


def run_converter(job: Job, made: Path, flags: list[str]) -> None:
    drive([job.request["program"], SOURCE, made, *flags], str(made), CAUSES)


def convert(job: Job) -> None:
    fit_ends(job)
    job.save()
    run_converter(job, Path("out/model.ms"), ["--fp16"] if job.variant == "fp16" else [])
