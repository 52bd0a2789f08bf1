"""Prints a figure beside its target. A noisy figure meets it only with its whole interval."""

import math
import timeit
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import binom


class Figure(NamedTuple):
    value: float
    low: float  # The ends of its 95% interval.
    high: float

    def __str__(self) -> str:
        return f"{self.value:.4g} ({self.low:.4g} to {self.high:.4g})"


def ratio_of(relative: dict[str, Any]) -> Figure:
    return Figure(relative["ratio"], *relative["ci95"])


def median_of(values: Sequence[float]) -> Figure:
    """With the interval of the sign test, which needs six values."""
    edge = int(binom.ppf(0.025, len(values), 0.5)) - 1
    if edge < 0:
        raise ValueError(f"{len(values)} values give no interval")
    ordered = sorted(values)
    return Figure(float(np.median(values)), ordered[edge], ordered[-1 - edge])


def speed_up(ours: Callable[[], object], theirs: Callable[[], object], pairs: int = 9) -> Figure:
    """They take turns. The fastest of three tries counts, so that a stall of theirs is no help."""

    def seconds(work: Callable[[], object]) -> float:
        return min(timeit.repeat(work, number=1, repeat=3))

    return median_of([seconds(theirs) / seconds(ours) for _ in range(pairs)])


def show(title: str, value: object, remark: str = "") -> None:
    print(f"{title:<58} {value!s:>12}   {remark}".rstrip(), flush=True)


def report(title: str, value: str, target: str, met: bool) -> None:
    show(title, value, f"target {target}{'' if met else '   MISSED'}")


def report_figure(
    title: str, figure: Figure, least: float = -math.inf, most: float = math.inf
) -> None:
    ends = [f"at least {least}"] * (least > -math.inf) + [f"at most {most}"] * (most < math.inf)
    outcome = "   NOT SHOWN"
    if least <= figure.low and figure.high <= most:
        outcome = ""
    elif figure.high < least or figure.low > most:
        outcome = "   MISSED"
    show(title, figure, f"target {', '.join(ends)}{outcome}")
