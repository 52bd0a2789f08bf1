"""The operators' sum against the unprofiled latency, on each runtime."""

import tempfile
from pathlib import Path

from bench.common import MODEL, TARGETS, convert, passed
from bench.figures import report

with tempfile.TemporaryDirectory() as folder:
    ports = [convert(MODEL, target, Path(folder)) for target in TARGETS]
    for profile in passed("profile", MODEL, *ports, "--reference", MODEL)["profiles"]:
        ratio = profile["operators_sum_us"] / profile["unprofiled_us"]
        figure = f"{profile['backend']}: operators over unprofiled"
        report(figure, f"{ratio:.2f}", "0.8 to 1.2", 0.8 <= ratio <= 1.2)
