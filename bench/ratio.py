"""A model against itself, so that the true ratio is 1. `python -m bench.ratio [PART] [TRIALS]`

`default` sets default runs beside Polygraphy, `resolve` tries --resolve, and any other PART is
the path of another build's nngauge, with which this one takes turns.
"""

import json
import re
import subprocess
import sys
import time
from typing import Any

import numpy as np

from bench.common import MODEL, passed, polygraphy
from bench.figures import Figure, report, report_figure, show

PARTS = sys.argv[1:2] or ["default", "resolve"]
TRIALS = int(sys.argv[2]) if len(sys.argv) > 2 else 100
RESOLVE_PERCENT = 0.5
Relative = dict[str, Any]


def its_latency(iterations: int) -> float:
    printed = polygraphy("--sequential-runners", "--warm-up=10", f"--iterations={iterations}")
    return float(re.findall(r"Average inference time: ([\d.]+) ms", printed)[0])


def resampled_rms(found: list[Relative]) -> Any:
    """That of the trials, and then that of each of 2,000 draws from them."""
    squares = (np.array([one["ratio"] for one in found]) - 1) ** 2
    draws = np.random.default_rng(0).integers(len(found), size=(2000, len(found)))
    return np.sqrt([squares.mean(), *squares[draws].mean(1)])


def figure_of(resampled: Any) -> Figure:
    return Figure(resampled[0], *np.quantile(resampled[1:], [0.025, 0.975]))


def report_misses(found: list[Relative], most_percent: int) -> None:
    misses = sum(not one["ci95"][0] <= 1 <= one["ci95"][1] for one in found)
    met = 100 * misses <= most_percent * len(found)
    report("Intervals that miss 1", f"{misses} of {len(found)}", f"{most_percent}%", met)


def default_runs() -> None:
    iterations = round(3000 / its_latency(200))
    found, theirs, seconds = [], [], 0.0
    for _ in range(TRIALS):
        start = time.perf_counter()
        found.append(passed("run", MODEL, MODEL)["cases"][1]["relative"])
        seconds += (time.perf_counter() - start) / TRIALS
        theirs.append({"ratio": its_latency(iterations) / its_latency(iterations)})
    report("Seconds a run", f"{seconds:.1f}", "about 6", seconds < 7)
    report_figure("RMS error of the ratio, %", figure_of(100 * resampled_rms(found)), most=0.75)
    show("Polygraphy's, run twice for 3 s of inferences, %", figure_of(100 * resampled_rms(theirs)))
    half_width = float(np.median([np.ptp(one["ci95"]) for one in found]) / 2)
    report("Median half-width of its 95% interval", f"{half_width:.2%}", "2%", half_width < 0.02)
    report_misses(found, 10)


def resolving_runs() -> None:
    found, rounds, resolved, start = [], [], 0, time.perf_counter()
    for _ in range(TRIALS):
        got = passed("run", MODEL, MODEL, "--resolve", RESOLVE_PERCENT)
        found.append(got["cases"][1]["relative"])
        rounds.append(got["method"]["rounds"])
        resolved += got["method"]["resolved"]
    show(f"Runs that reach {RESOLVE_PERCENT}%", f"{resolved} of {TRIALS}")
    show("Rounds: least, median and most", np.quantile(rounds, [0, 0.5, 1]).tolist())
    show("Seconds a run", f"{(time.perf_counter() - start) / TRIALS:.1f}")
    report_misses(found, 5)


def beside(other: str) -> None:
    ours, theirs, seconds = [], [], np.zeros(2)
    for _ in range(TRIALS):
        start = time.perf_counter()
        ours.append(passed("run", MODEL, MODEL)["cases"][1]["relative"])
        middle = time.perf_counter()
        printed = subprocess.check_output([other, "run", MODEL, MODEL, "--json=-"])
        theirs.append(json.loads(printed)["cases"][1]["relative"])
        seconds += (middle - start, time.perf_counter() - middle)
    errors = resampled_rms(ours), resampled_rms(theirs)
    for title, error, spent in zip(("This build", "The other"), errors, seconds, strict=True):
        show(f"{title}: RMS error in {spent / TRIALS:.2f} s, %", figure_of(100 * error))
    report_figure("This build's error over the other's", figure_of(errors[0] / errors[1]), most=0.7)


print(f"{MODEL.name} against itself, {TRIALS} runs")
for part in PARTS:
    if part == "default":
        default_runs()
    elif part == "resolve":
        resolving_runs()
    else:
        beside(part)
