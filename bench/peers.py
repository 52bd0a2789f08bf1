"""Checks two ONNX models against each other, beside Polygraphy."""

from functools import partial

from bench.common import MODEL, polygraphy, report, result, speed_up

# A second --onnxrt runs the model again and compares the two, which spares it a second process.
checks = {
    "compare": ["compare", MODEL, MODEL],
    "run": ["run", MODEL, "--reference", MODEL, "--rounds=1", "--time=0"],
}
for name, words in checks.items():
    fast = speed_up(partial(result, *words), partial(polygraphy, "--onnxrt"))
    report(f"Two ONNX models through `{name}`: times as fast", f"{fast:.1f}", "5", fast >= 5)
