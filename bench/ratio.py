"""A model against itself, so that the true ratio is 1. `python -m bench.ratio [PART] [TRIALS]`

`default` sets default runs beside Polygraphy, and `resolve` tries --resolve. Any other PART is
the path of another build's nngauge, which then takes turns with the default runs.
"""

import json
import re
import subprocess
import sys
import time
from collections import defaultdict
from typing import Any

import numpy as np

from bench.common import MODEL, PROGRAM, TINYNET, passed, polygraphy
from bench.figures import Figure, median_of, report, report_figure, show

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


def timed_run(program: object) -> Relative:
    start = time.perf_counter()
    printed = subprocess.check_output([str(program), "run", MODEL, MODEL, "--json=-"])
    return {"seconds": time.perf_counter() - start, **json.loads(printed)["cases"][1]["relative"]}


def sources_of_error() -> None:
    """Two halves of a round differ by the noise of turns alone; rounds also by their processes."""
    cases = passed("run", MODEL, MODEL, "--rounds=60", "--time=24")["cases"]
    rounds = defaultdict(list)
    for first, second in zip(cases[0]["turns"], cases[1]["turns"], strict=True):
        ratio = np.median(second["samples_ms"]) / np.median(first["samples_ms"])
        rounds[first["round"]].append(100 * np.log(ratio))
    halves = np.array([[np.median(r[::2]), np.median(r[1::2])] for r in rounds.values()])
    for title, errors in {
        "A round's median error, %": halves.mean(1),
        "The same, from the noise of its turns alone, %": np.diff(halves)[:, 0] / 2,
    }.items():
        show(title, median_of(np.abs(errors).tolist()))


def default_runs(other: str | None) -> None:
    iterations = round(3000 / its_latency(200))
    found, others, theirs = [], [], []
    for trial in range(TRIALS):
        found.append(timed_run(PROGRAM))
        if other:
            others.append(timed_run(other))
        if trial % 5 == 0:
            theirs.append({"ratio": its_latency(iterations) / its_latency(iterations)})
    seconds = np.mean([one["seconds"] for one in found])
    report("Seconds a run", f"{seconds:.2f}", "about 6", seconds < 7)
    errors = resampled_rms(found)
    report_figure("RMS error of the ratio, %", figure_of(100 * errors), most=0.75)
    show("Polygraphy's, run twice for 3 s of inferences, %", figure_of(100 * resampled_rms(theirs)))
    half_width = float(np.median([np.ptp(one["ci95"]) for one in found]) / 2)
    report("Median half-width of its 95% interval", f"{half_width:.2%}", "2%", half_width < 0.02)
    report_misses(found, 10)
    if other:
        seconds, before = np.mean([one["seconds"] for one in others]), resampled_rms(others)
        show(f"The other build's RMS error in {seconds:.2f} s, %", figure_of(100 * before))
        report_figure("This build's error over the other's", figure_of(errors / before), most=0.7)
    sources_of_error()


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
