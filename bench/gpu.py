"""What nngauge adds to a bare loop on a GPU, which idles between its turns.

`python -m bench.gpu quick` only shows that it works: two rounds, and the small model alone.
"""

import sys
import tempfile
from pathlib import Path

import onnx

from bench.bare_loop import against_bare
from bench.common import MODEL, convert
from bench.figures import ratio_of, report_figure
from bench.networks import pointwise
from bench.resnet import resnet18

QUICK = sys.argv[1:] == ["quick"]
# The bare loop first runs for so long in each turn, so that the GPU is at its working clock.
SETTLE_MS = 1000

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    onnx.save(resnet18(), folder / "resnet18.onnx")
    # While this one has its turn on the CPU, the GPU idles.
    neighbour = pointwise(folder / "neighbour.onnx", 8)
    for source in [MODEL] if QUICK else [MODEL, folder / "resnet18.onnx"]:
        for target in ("ncnn", "tflite"):
            schedule = (2, 1) if QUICK else (20, 120)
            model = convert(source, target, folder)
            found = against_bare(model, *schedule, SETTLE_MS, neighbour, device="gpu")
            used = found["effective"]
            print(f"{model.name}: {used['device']}, {used['adapter']} ({used['driver']})")
            if QUICK or used["device"] not in ("gpu", "gpu+cpu"):
                print("  Both loops ran and agree. Only a whole run on a GPU gives a figure.")
                continue
            figure = f"  over the bare loop's {found['bare']['ms']:.3g} ms"
            report_figure(figure, ratio_of(found["relative"]), most=1.05)
