"""MNN's converter and its calibration."""

import json
import sys
from pathlib import Path

from .install import TOOLS
from .job import SOURCE, Job, Refusal, drive

MADE = "out/model.mnn"
CAUSES = [r"(These Op Not Support:.*)", r"(.*[Nn]ot [Ss]upport.*)", r"(.*[Ee]rror.*)"]

# The `mnnconvert` and `mnnquant` commands report usage to their makers; these functions do not.
CALL = "import sys; sys.path[0] = sys.argv[1]; import _tools; getattr(_tools, sys.argv[2])(sys.argv[2:])"  # noqa: E501


def call(function: str, arguments: list[str], made: str) -> None:
    drive([sys.executable, "-c", CALL, TOOLS / "mnn", function, *arguments], made, CAUSES)


def write_samples(job: Job) -> None:
    """A folder for each sample, with a text file that is named after each input."""
    outputs = [value.name for value in job.model.graph.output]
    for index, sample in enumerate(job.samples()):
        folder = Path(f"calibration/input_{index}").resolve()
        for name, values in sample.items():
            file = Path(f"{folder}/{name}.txt").resolve()
            if not file.is_relative_to(folder):
                raise Refusal(f"MNN's calibration takes the input's name '{name}' as a path")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text("\n".join(f"{value:.9g}" for value in values.ravel().tolist()))
        inputs = [{"name": name, "shape": values.shape} for name, values in sample.items()]
        (folder / "input.json").write_text(json.dumps({"inputs": inputs, "outputs": outputs}))


def calibration_method(job: Job) -> str:
    """On a face detector KL has eight times the error of EMA, but EMA ruins a residual sum."""
    nodes = job.model.graph.node
    computed = {name for node in nodes for name in node.output}
    sums = (node.op_type == "Add" and computed.issuperset(node.input) for node in nodes)
    return "KL" if any(sums) else "EMA"


def convert(job: Job) -> None:
    job.save()
    made = "float.mnn" if job.variant == "int8" else MADE
    flags = ["-f", "ONNX", "--modelFile", SOURCE, "--MNNModel", made]
    # Its default, an approximated GELU, takes a transformer past the fp32 limits.
    flags += {"fp32": ["--useGeluApproximation=0"], "fp16": ["--fp16"], "int8": []}[job.variant]
    call("mnnconvert", flags, made)
    if job.variant != "int8":
        return
    write_samples(job)
    settings = {"path": "calibration", "input_type": "sequence"}
    settings["feature_quantize_method"] = calibration_method(job)
    Path("settings.json").write_text(json.dumps(settings))
    call("mnnquant", [made, "int8.mnn", "settings.json"], "int8.mnn")
    Path("int8.mnn").rename(MADE)
