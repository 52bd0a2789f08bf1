"""A model against itself: the true ratio is 1. `python -m bench.ratio [TRIALS]`"""

import sys
import time

import numpy as np

from bench.common import MODEL, report, result

trials = int(sys.argv[1]) if len(sys.argv) > 1 else 100
print(f"{MODEL.name} against itself, {trials} default runs")
start = time.perf_counter()
found = [result("run", MODEL, MODEL)["cases"][1]["relative"] for _ in range(trials)]
seconds = (time.perf_counter() - start) / trials

ratios = np.array([one["ratio"] for one in found])
low, high = np.array([one["ci95"] for one in found]).T
rms = np.sqrt(np.mean((ratios - 1) ** 2))
half_width = np.median(high - low) / 2
misses = np.count_nonzero((low > 1) | (high < 1))
report("Seconds a run", f"{seconds:.1f}", "about 6", seconds < 7)
report("RMS error of the ratio", f"{rms:.2%}", "1%", rms <= 0.01)
report("Median half-width of its 95% interval", f"{half_width:.2%}", "2%", bool(half_width < 0.02))
report("Intervals that miss 1", f"{misses} of {trials}", "10%", bool(misses <= trials / 10))
