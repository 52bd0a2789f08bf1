"""Has a worker and a bare C++ loop take turns with one model."""

import json
import math
import subprocess
from pathlib import Path
from typing import Any

from bench.common import PROGRAM


def against_bare(model: Path, *schedule: object, device: str = "cpu") -> dict[str, Any]:
    command = list(map(str, [PROGRAM.with_name("bench_turns"), device, model, *schedule]))
    found = dict(json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout))
    if not math.isclose(
        found["worker"]["value"], found["bare"]["value"], rel_tol=1e-4, abs_tol=1e-6
    ):
        raise RuntimeError(f"the bare loop computes something else: {found}")
    return found
