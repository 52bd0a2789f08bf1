"""What nngauge adds to a bare C++ loop on the same runtime, and whether taking turns biases it."""

import os
import tempfile
from pathlib import Path

from bench.bare_loop import against_bare
from bench.common import MODEL, PROGRAM, TARGETS, convert, result
from bench.figures import ratio_of, report, report_figure
from bench.networks import dense, pointwise


def cache_megabytes(level: int) -> float:
    size = Path(f"/sys/devices/system/cpu/cpu0/cache/index{level}/size").read_text()
    return int(size.strip().removesuffix("K")) / 1024


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    for model in [MODEL, *(convert(MODEL, target, folder) for target in TARGETS)]:
        found = against_bare(model, 150, 45, 10)
        figure = f"{model.suffix}: over the bare loop's {found['bare']['ms']:.2f} ms"
        report_figure(figure, ratio_of(found["relative"]), 0.97, 1.03)
        more = found["worker"]["peak_mb"] - found["bare"]["peak_mb"]
        report(
            f"{model.suffix}: MB beyond its {found['bare']['peak_mb']:.0f}",
            f"{more:.1f}",
            "5",
            more < 5,
        )

    # The bare loop first runs for 150 ms in each turn, so that its caches are as warm as they get.
    neighbour = dense(folder / "neighbour.onnx", 2 * cache_megabytes(3))
    trials = {
        "A short one": (dense(folder / "short.onnx", 0.4), 30),
        "Weights that just fit L2": (dense(folder / "l2.onnx", 0.8 * cache_megabytes(2)), 30),
        "Weights that just fit L3": (dense(folder / "l3.onnx", 0.6 * cache_megabytes(3)), 30),
        "A long one": (pointwise(folder / "long.onnx", 60), 1),
    }
    for title, (model, seconds) in trials.items():
        found = against_bare(model, 30 if seconds > 1 else 10, seconds, 150, neighbour)
        figure = f"{title}, {found['bare']['ms']:.3g} ms: over a settled loop"
        report_figure(figure, ratio_of(found["relative"]), 0.97, 1.03)

    (folder / "idle.mnn").touch()
    os.environ["NNGAUGE_PLUGIN_DIR"] = str(PROGRAM.with_name("bench"))
    cost = 1000 * result("run", folder / "idle.mnn")["cases"][0]["latency_ms"]["median"]
    report(
        "The harness's cost an inference, with the clock, in µs", f"{cost:.3f}", "0.2", cost < 0.2
    )
