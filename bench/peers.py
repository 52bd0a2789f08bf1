"""Checks two ONNX models against each other, beside Polygraphy."""

from functools import partial

from bench.common import MODEL, polygraphy, report, result, speed_up

# A second --onnxrt runs the model again and compares the two, which spares it a second process.
theirs = partial(polygraphy, "--onnxrt")
check = speed_up(partial(result, "compare", MODEL, MODEL), theirs)
timed = speed_up(
    partial(result, "run", MODEL, "--reference", MODEL, "--rounds=1", "--time=0"), theirs
)
report("Two ONNX models through `compare`: times as fast", f"{check:.1f}", "5", check >= 5)
print(f"  Through `run`, which also times them: {timed:.1f}")
