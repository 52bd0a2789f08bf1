"""`compare`, as a whole process, against NumPy doing the same in this one."""

import contextlib
import os
import tempfile
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from bench.common import passed, result, watched
from bench.figures import report, report_figure, speed_up


def by_formula(reference: NDArray[np.floating], output: NDArray[np.floating]) -> dict[str, float]:
    """Each metric by itself, as a checking script has them."""
    right, own = reference.astype(np.float64), output.astype(np.float64)
    return {
        "cosine": float(right @ own / np.linalg.norm(right) / np.linalg.norm(own)),
        "rmse": float(np.sqrt(np.mean((own - right) ** 2))),
        "mae": float(np.mean(np.abs(own - right))),
        "max_abs": float(np.max(np.abs(own - right))),
        "rel_l2": float(np.linalg.norm(own - right) / np.linalg.norm(right)),
    }


def shared_steps(reference: NDArray[np.floating], output: NDArray[np.floating]) -> dict[str, float]:
    """With the difference and the norms computed once."""
    right, own = reference.astype(np.float64), output.astype(np.float64)
    error = own - right
    sizes, norm = np.abs(error), np.linalg.norm(right)
    return {
        "cosine": float(right @ own / norm / np.linalg.norm(own)),
        "rmse": float(np.sqrt(np.mean(error**2))),
        "mae": float(sizes.mean()),
        "max_abs": float(sizes.max()),
        "rel_l2": float(np.linalg.norm(error) / norm),
    }


def from_files(metrics: Callable[..., object]) -> object:
    return metrics(np.load("a.npy"), np.load("b.npy"))


def main() -> None:
    random = np.random.default_rng(0)
    reference = random.standard_normal(100_000_000, np.float32)
    output = reference + 1e-4 * random.standard_normal(reference.size, np.float32)
    for name, values in (("a", reference), ("b", output)):
        np.save(f"{name}.npy", values)
        np.savetxt(f"{name}.txt", values[:5_000_000], "%.9g")
    os.sync()  # Or writing them out would take a core meanwhile.

    ours = result("compare", "a.npy", "b.npy")["comparisons"][0]["outputs"][0]
    off = max(abs(ours[key] / value - 1) for key, value in by_formula(reference, output).items())
    report("Largest relative difference from float64", f"{off:.0e}", "1e-9", off <= 1e-9)
    for baseline in (by_formula, shared_steps):
        fast = speed_up(lambda: passed("compare", "a.npy", "b.npy"), partial(from_files, baseline))
        figure = f"100 million values: times as fast as NumPy, {baseline.__name__}"
        report_figure(figure, fast, least=20)
    memory = watched("compare", "a.npy", "b.npy").private_mb
    report("Private memory, MB", f"{memory:.1f}", "100", memory <= 100)
    fast = speed_up(
        lambda: passed("compare", "a.txt", "b.txt"),
        lambda: (np.loadtxt("a.txt"), np.loadtxt("b.txt")),
    )
    report_figure("5 million values of text: times as fast as numpy.loadtxt", fast, least=5)


with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    main()
