"""A model against itself, here and in Polygraphy. `python -m bench.ratio [TRIALS]`"""

import re
import sys
import time

import numpy as np

from bench.common import MODEL, polygraphy, result
from bench.figures import report


def its_latency(iterations: int) -> float:
    printed = polygraphy("--sequential-runners", "--warm-up=10", f"--iterations={iterations}")
    return float(re.findall(r"Average inference time: ([\d.]+) ms", printed)[0])


def rms(ratios: list[float]) -> float:
    return float(np.sqrt(np.mean((np.array(ratios) - 1) ** 2)))


trials = int(sys.argv[1]) if len(sys.argv) > 1 else 100
print(f"{MODEL.name} against itself, {trials} default runs")
iterations = round(3000 / its_latency(200))
found, theirs, seconds = [], [], 0.0
for _ in range(trials):
    start = time.perf_counter()
    found.append(result("run", MODEL, MODEL)["cases"][1]["relative"])
    seconds += (time.perf_counter() - start) / trials
    theirs.append(its_latency(iterations) / its_latency(iterations))

error = rms([one["ratio"] for one in found])
low, high = np.array([one["ci95"] for one in found]).T
half_width = np.median(high - low) / 2
misses = np.count_nonzero((low > 1) | (high < 1))
report("Seconds a run", f"{seconds:.1f}", "about 6", seconds < 7)
report("RMS error of the ratio", f"{error:.2%}", "0.75%", error < 0.0075)
print(f"  Polygraphy's, run twice for 3 s of inferences: {rms(theirs):.2%}")
report("Median half-width of its 95% interval", f"{half_width:.2%}", "2%", bool(half_width < 0.02))
report("Intervals that miss 1", f"{misses} of {trials}", "10%", bool(misses <= trials / 10))
