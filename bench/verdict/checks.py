"""The checks that are measured. Each passes a port only if it passes on every sample."""

from typing import Any

import numpy as np
from polygraphy.comparator import IterationResult, SimpleCompareFunc
from polygraphy.logger import G_LOGGER

from bench.common import result

from .harm import Tensors
from .subject import Subject

LEAST_COSINE = 0.99


def lowest_cosine(reference: Tensors, output: Tensors) -> float:
    """Over all outputs and samples. Zeros and NaN count as 0."""
    cosines = []
    for name, wanted in reference.items():
        a, b = (side.reshape(len(side), -1).astype(np.float64) for side in (wanted, output[name]))
        lengths = np.linalg.norm(a, axis=1) * np.linalg.norm(b, axis=1)
        cosines.append(np.nan_to_num((a * b).sum(1) / np.maximum(lengths, 1e-300)).min())
    return float(min(cosines))


def polygraphy_passes(reference: Tensors, output: Tensors) -> bool:
    """What `polygraphy run` does with no flag. `CompareFunc.simple` is this class's old name."""
    compare = SimpleCompareFunc()
    # The statistics that it logs overflow where a value of the reference is nearly zero.
    with G_LOGGER.verbosity(G_LOGGER.CRITICAL), np.errstate(over="ignore"):
        for index in range(len(next(iter(reference.values())))):
            pair = (
                IterationResult({name: values[index] for name, values in side.items()})
                for side in (output, reference)
            )
            if not all(compare(*pair).values()):
                return False
    return True


def by_others(reference: Tensors, output: Tensors) -> dict[str, Any]:
    cosine = lowest_cosine(reference, output)
    return {
        "lowest_cosine": cosine,
        "cosine": "pass" if cosine > LEAST_COSINE else "fail",
        "polygraphy": "pass" if polygraphy_passes(reference, output) else "fail",
    }


def by_nngauge(subject: Subject, port: dict[str, Any]) -> dict[str, Any]:
    """From the dumps, under the row of limits that the port's run chose."""
    call = ["compare", port["reference"], port["dump"], "--precision", port["row"]]
    plain = result(*call)["comparisons"][0]
    tasked = result(*call, "--task", subject.task, *subject.task_flags)["comparisons"][0]
    return {
        "default": plain["verdict"],
        "default_figures": [
            {key: output[key] for key in ("name", "rel_l2", "peak", "reason")}
            for output in plain["outputs"]
        ],
        "task": tasked["verdict"],
        "task_figures": {
            key: value
            for key, value in tasked["task"].items()
            if isinstance(value, int | float | str) or key == "ci95"
        },
    }
