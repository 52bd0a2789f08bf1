"""Huawei's omg, as the CANN Kit guide describes it. It has not been run with the real program."""

from .job import SOURCE, Job, drive

CAUSES = [r"(?i)(.*(?:not support|unsupported).*)", r"(?m)^(?:E/|\[?ERROR\]?)\s*(.*)"]


def convert(job: Job) -> None:
    job.save()
    onnx_framework = "5"
    flags = ["--model", SOURCE, "--framework", onnx_framework, "--output", "out/model"]
    drive([job.program, *flags], "out/model.om", CAUSES)
