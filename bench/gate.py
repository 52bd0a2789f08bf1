"""`gate` while another process loads a core on and off. `python -m bench.gate [TRIALS]`"""

import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np

from bench.common import result
from bench.figures import report
from bench.networks import chain

TRIALS = int(sys.argv[1]) if len(sys.argv) > 1 else 40
CHANNELS = 32


def copier(path: Path, layers: int) -> Path:
    """Each convolution copies its input, at the full cost, so all lengths give the same outputs."""
    copies = np.zeros((CHANNELS, CHANNELS, 3, 3), np.float32)
    copies[:, :, 1, 1] = np.eye(CHANNELS)
    return chain(path, "Conv", [1, CHANNELS, 28, 28], [copies] * layers, pads=[1] * 4)


def disturb() -> None:
    draw = random.Random(0)
    while True:
        until = time.monotonic() + draw.uniform(0.1, 2)
        while time.monotonic() < until:
            pass
        time.sleep(draw.uniform(0.1, 2))


def verdicts(title: str, old: Path, new: Path) -> Counter[str]:
    start = time.perf_counter()
    found = Counter(result("gate", old, new, "--time", 10)["verdict"] for _ in range(TRIALS))
    print(f"{title}: {dict(found)}, {(time.perf_counter() - start) / TRIALS:.1f} s a trial")
    return found


with tempfile.TemporaryDirectory() as folder:
    old, slower = copier(Path(folder, "old.onnx"), 18), copier(Path(folder, "slower.onnx"), 20)
    ratio = result("run", old, slower, "--rounds", 20, "--time", 10)["cases"][1]["relative"][
        "ratio"
    ]
    report("The slower model, undisturbed", f"{ratio - 1:+.1%}", "10 to 12%", 1.1 <= ratio <= 1.12)

    multiprocessing.get_context("fork").Process(target=disturb, daemon=True).start()
    same = verdicts("Against itself", old, old)
    report(
        "Against itself: regressed", f"{same['regressed']} of {TRIALS}", "0", not same["regressed"]
    )
    report(
        "Against itself: pass", f"{same['pass']} of {TRIALS}", "90%", same["pass"] >= 0.9 * TRIALS
    )
    caught = verdicts("Slower", old, slower)["regressed"]
    report("Slower: regressed", f"{caught} of {TRIALS}", "95%", caught >= 0.95 * TRIALS)
