"""SOURCE SAMPLES RESULT DROP FLAG...: NNCF's search, in its own environment. Prints its seconds.

nngauge judges its tries, so that both searches aim at the same figure. That time is not counted:
a check costs NNCF only the loading and running of the model in this process.
"""

import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

import nncf
import numpy as np
import onnx

from bench.common import result, session

source, folder, target, drop, *flags = sys.argv[1:]
files = sorted(Path(folder).iterdir())
judging_s = 0.0


def validate(model: onnx.ModelProto, some: Iterable[Path]) -> tuple[float, None]:
    global judging_s
    chosen, runner = list(some), session(model.SerializeToString())
    for file in chosen:
        runner.run(None, {"input": np.load(file)})
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as scratch:
        onnx.save(model, tried := Path(scratch, "tried.onnx"))
        (samples := Path(scratch, "samples")).mkdir()
        for file in chosen:
            (samples / file.name).symlink_to(file)
        check = ["--reference", source, "--input", samples, "--time=0", "--rounds=1", *flags]
        accuracy = result("run", tried, *check, "--limits=int8")["cases"][0]["accuracy"]
    judging_s += time.perf_counter() - start
    if task := accuracy["task"]:
        return task["clear_agreement"] or 1.0, None
    return 1 - max(output["rel_l2"] for output in accuracy["outputs"]), None


def dataset(some: list[Path]) -> object:
    return nncf.Dataset(some, lambda file: {"input": np.load(file)})


begun = time.perf_counter()
found = nncf.quantize_with_accuracy_control(
    onnx.load(source), dataset(files[::2]), dataset(files), validate, max_drop=float(drop)
)
seconds = time.perf_counter() - begun - judging_s
onnx.save(found, target)
print(seconds)
