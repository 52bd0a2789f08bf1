"""A model against itself, so that the true ratio is 1. `python -m bench.ratio [PART] [TRIALS]`

`default` sets default runs beside Polygraphy, and `resolve` tries --resolve. Any other PART is
the path of another build's nngauge, which then takes turns with the default runs.
"""

import json
import re
import subprocess
import sys
import time
from typing import Any

import numpy as np

from bench.common import MODEL, PROGRAM, TINYNET, passed, polygraphy
from bench.figures import Figure, report, report_figure, show

PARTS = sys.argv[1:2] or ["default", "resolve"]
TRIALS = int(sys.argv[2]) if len(sys.argv) > 2 else 100
RESOLVE_PERCENT = 0.5
Relative = dict[str, Any]


def its_latency(iterations: int) -> float:
    printed = polygraphy("--sequential-runners", "--warm-up=10", f"--iterations={iterations}")
    return float(re.findall(r"Average inference time: ([\d.]+) ms", printed)[0])


def resampled_rms(errors: list[float]) -> Any:
    """That of the trials, and then that of each of 2,000 draws from them."""
    squares = np.square(errors)
    draws = np.random.default_rng(0).integers(len(errors), size=(2000, len(errors)))
    return np.sqrt([squares.mean(), *squares[draws].mean(1)])


def figure_of(resampled: Any) -> Figure:
    return Figure(resampled[0], *np.quantile(resampled[1:], [0.025, 0.975]))


def report_misses(found: list[Relative], most_percent: int) -> None:
    misses = sum(not one["ci95"][0] <= 1 <= one["ci95"][1] for one in found)
    met = 100 * misses <= most_percent * len(found)
    report("Intervals that miss 1", f"{misses} of {len(found)}", f"{most_percent}%", met)


def timed_run(program: object) -> Relative:
    start = time.perf_counter()
    printed = subprocess.check_output([str(program), "run", MODEL, MODEL, "--json=-"])
    seconds, cases = time.perf_counter() - start, json.loads(printed)["cases"]
    first, second = (np.array([np.median(t["samples_ms"]) for t in c["turns"]]) for c in cases)
    return {"seconds": seconds, "pairs": np.log(second / first), **cases[1]["relative"]}


def share_of_processes(found: list[Relative]) -> Figure:
    """The error of the runs, over what is left of it when the two turns of each pair swap places at
    random. That cancels a process that is slow throughout, and keeps the noise of single turns.
    """
    random = np.random.default_rng(0)

    def swapped(pairs: Any) -> float:
        signs = random.choice([-1, 1], (200, len(pairs)))
        return float(np.sqrt(np.mean(np.median(pairs * signs, axis=1) ** 2)))

    as_run = resampled_rms([np.median(one["pairs"]) for one in found])
    return figure_of(as_run / resampled_rms([swapped(one["pairs"]) for one in found]))


def default_runs(other: str | None) -> None:
    iterations = round(3000 / its_latency(200))
    found, others, theirs = [], [], []
    for trial in range(TRIALS):
        found.append(timed_run(PROGRAM))
        if other:
            others.append(timed_run(other))
        if trial % 5 == 0:
            theirs.append(its_latency(iterations) / its_latency(iterations) - 1)
    seconds = np.mean([one["seconds"] for one in found])
    report("Seconds a run", f"{seconds:.2f}", "about 6", seconds < 7)
    errors = resampled_rms([one["ratio"] - 1 for one in found])
    report_figure("RMS error of the ratio, %", figure_of(100 * errors), most=0.75)
    show("Polygraphy's, run twice for 3 s of inferences, %", figure_of(100 * resampled_rms(theirs)))
    half_width = float(np.median([np.ptp(one["ci95"]) for one in found]) / 2)
    report("Median half-width of its 95% interval", f"{half_width:.2%}", "2%", half_width < 0.02)
    report_misses(found, 10)
    if other:
        seconds = np.mean([one["seconds"] for one in others])
        before = resampled_rms([one["ratio"] - 1 for one in others])
        show(f"The other build's RMS error in {seconds:.2f} s, %", figure_of(100 * before))
        report_figure("This build's error over the other's", figure_of(errors / before), most=0.7)
    show("The error, over that from the noise of turns alone", share_of_processes(found))


def resolving_runs() -> None:
    found, rounds, resolved, start = [], [], 0, time.perf_counter()
    for _ in range(TRIALS):
        # Each look is a chance to err, so it looks twice as often as by default.
        got = passed(
            "run", TINYNET, TINYNET, "--resolve", RESOLVE_PERCENT, "--rounds=5", "--time=8"
        )
        found.append(got["cases"][1]["relative"])
        rounds.append(got["method"]["rounds"])
        resolved += got["method"]["resolved"]
    show(f"Runs that reach {RESOLVE_PERCENT}%", f"{resolved} of {TRIALS}")
    show("Rounds: least, median and most", np.quantile(rounds, [0, 0.5, 1]).tolist())
    show("Seconds a run", f"{(time.perf_counter() - start) / TRIALS:.1f}")
    report_misses(found, 5)


for part in PARTS:
    print(f"{(TINYNET if part == 'resolve' else MODEL).name} against itself, {TRIALS} runs")
    if part == "resolve":
        resolving_runs()
    else:
        default_runs(None if part == "default" else part)
