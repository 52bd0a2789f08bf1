"""Checks two ONNX models against each other, beside Polygraphy."""

from functools import partial

from bench.common import MODEL, passed, polygraphy
from bench.figures import report_figure, speed_up


def theirs() -> None:
    """A second --onnxrt runs the model again and compares, which spares it a second process."""
    if "Pass Rate: 100" not in polygraphy("--onnxrt"):
        raise RuntimeError("Polygraphy compared nothing")


commands = {
    "compare": ["compare", MODEL, MODEL],
    "run": ["run", MODEL, "--reference", MODEL, "--rounds=1", "--time=0"],
}
for name, words in commands.items():
    figure = speed_up(partial(passed, *words), theirs, pairs=21)
    report_figure(f"Two ONNX models through `{name}`: times as fast", figure, least=5)
