"""MindSpore Lite's converter, through nngauge-ms-convert. Inputs with four axes become NHWC."""

from . import repairs
from .job import SOURCE, Job, drive

MADE = "out/model.ms"
CAUSES = [r"(?m)^model\.onnx: (.*)"]


def convert(job: Job) -> None:
    repairs.flatten_cubes(job)
    job.save()
    drive([job.program, SOURCE, MADE, *(["--fp16"] if job.variant == "fp16" else [])], MADE, CAUSES)
