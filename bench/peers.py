"""Against Polygraphy. `python -m bench.peers [TRIALS]`"""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np

from bench.common import MODEL, report, result, speed_up

POLYGRAPHY = [str(Path(sys.executable).with_name("polygraphy")), "run", str(MODEL), "--onnxrt"]
TRIALS = int(sys.argv[1]) if len(sys.argv) > 1 else 100


def polygraphy(*flags: str) -> str:
    return subprocess.run([*POLYGRAPHY, *flags], capture_output=True, text=True, check=True).stdout


def its_latency(iterations: int) -> float:
    printed = polygraphy("--sequential-runners", "--warm-up=10", f"--iterations={iterations}")
    return float(re.findall(r"Average inference time: ([\d.]+) ms", printed)[0])


def rms(ratios: list[float]) -> float:
    return float(np.sqrt(np.mean((np.array(ratios) - 1) ** 2)))


# A second --onnxrt runs the model again and compares the two, which spares it a second process.
check = ["run", MODEL, "--reference", MODEL, "--rounds=1", "--time=0"]
fast = speed_up(lambda: result(*check), lambda: polygraphy("--onnxrt"))
report("Checking two ONNX models: times as fast as Polygraphy", f"{fast:.1f}", "5", fast >= 5)

iterations = round(3000 / its_latency(200))
ours, theirs = [], []
for _ in range(TRIALS):
    ours.append(result("run", MODEL, MODEL)["cases"][1]["relative"]["ratio"])
    theirs.append(its_latency(iterations) / its_latency(iterations))
report(
    f"A model against itself in 6 s: RMS error of {TRIALS}",
    f"{rms(ours):.2%}",
    "0.75%",
    rms(ours) < 0.0075,
)
print(f"  Polygraphy's, run twice for 3 s of inferences: {rms(theirs):.2%}")
