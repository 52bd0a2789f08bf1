"""A model of 1 GB, and a Result of 1,500 outputs."""

import contextlib
import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from bench.common import PROGRAM, watched
from bench.figures import report, show
from bench.networks import dense


def cost(*command: object) -> float:
    """CPU seconds, with its workers'."""
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"{command} ended with {status}")
    return used.ru_utime + used.ru_stime


def worst_ratio(ours: list[object], theirs: list[object]) -> float:
    """Of three pairs, so that noise cannot help."""
    return max(cost(*ours) / cost(*theirs) for _ in range(3))


def fan(path: str) -> str:
    ends = [helper.make_tensor_value_info(f"y{i}", TensorProto.FLOAT, [1, 3000]) for i in range(51)]
    nodes = [helper.make_node("Mul", ["y0", f"k{i}"], [f"y{i}"]) for i in range(1, 51)]
    weights = [numpy_helper.from_array(np.array(i, np.float32), f"k{i}") for i in range(1, 51)]
    graph = helper.make_graph(nodes, "fan", ends[:1], ends[1:], weights)
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8), path
    )
    return path


with tempfile.TemporaryDirectory() as name, contextlib.chdir(name):
    dense(Path("large.onnx"), 1024)
    inspect: list[object] = [PROGRAM, "inspect", "large.onnx"]
    ratio = worst_ratio(inspect, ["openssl", "dgst", "-sha256", "large.onnx"])
    report("inspect, over OpenSSL's hash", f"{ratio:.2f}", "2 at most", ratio <= 2)
    show("inspect, private MB", f"{watched(*inspect[1:]).private_mb:.0f}")

    convert: list[object] = [PROGRAM, "convert", "large.onnx", "--to=mnn", "--out=out"]
    cost(*convert)
    check: list[object] = [
        PROGRAM,
        "run",
        "out/large.mnn",
        "--reference=large.onnx",
        "--rounds=1",
        "--time=0",
    ]
    ratio = worst_ratio(convert, check)
    report("A cached convert, over its check alone", f"{ratio:.2f}", "1.1 at most", ratio <= 1.1)

    Path("nngauge-results").mkdir()
    reports = ["--json=nngauge-results/0.json", "--html=r.html", "--rounds=1", "--time=0"]
    cost(PROGRAM, "run", *[fan("fan.onnx")] * 30, "--reference=fan.onnx", *reports)
    for file in ("nngauge-results/0.json", "r.html"):
        size = Path(file).stat().st_size / 2**20
        show(f"30 models of 50 outputs: MB of {Path(file).suffix}", f"{size:.1f}")
    for number in range(1, 30):
        os.link("nngauge-results/0.json", f"nngauge-results/{number}.json")
    start = time.perf_counter()
    with subprocess.Popen([PROGRAM, "serve"], stdout=subprocess.PIPE) as server:
        assert server.stdout
        server.stdout.readline()
        show("serve with 30 such Results: s to start", f"{time.perf_counter() - start:.2f}")
        server.terminate()
