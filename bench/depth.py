"""How the time of `diverge` grows with a model's depth, where all layers have one size."""

import resource
import tempfile
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

from bench.common import result
from bench.figures import report

WIDTH = 1024


def chain(layers: int, spoiled: int | None = None) -> onnx.ModelProto:
    """Sums and changes of sign in turn, so that no two layers are alike and no error fades."""
    random = np.random.default_rng(0)
    nodes, weights, last = [], [], "x"
    for index in range(layers):
        values = random.standard_normal(WIDTH, np.float32) * (9 if index == spoiled else 1)
        kind, values = ("Mul", np.sign(values)) if index % 2 else ("Add", values)
        weights.append(numpy_helper.from_array(values, f"w{index}"))
        nodes.append(helper.make_node(kind, [last, f"w{index}"], [f"t{index}"]))
        last = f"t{index}"
    x, y = (
        helper.make_tensor_value_info(n, onnx.TensorProto.FLOAT, [1, WIDTH]) for n in ("x", last)
    )
    graph = helper.make_graph(nodes, "chain", [x], [y], weights)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost(layers: int, folder: Path) -> float:
    fault = layers // 2
    onnx.save(chain(layers), folder / "right.onnx")
    onnx.save(chain(layers, fault), folder / "wrong.onnx")
    start = cpu_seconds()
    first = result("diverge", folder / "right.onnx", folder / "wrong.onnx")["first"]
    seconds = cpu_seconds() - start
    named = first and first["tensor"]
    report(
        f"{layers} layers, {seconds:.2f} CPU s: named",
        str(named),
        f"t{fault}",
        named == f"t{fault}",
    )
    return seconds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        short, long = (cost(layers, Path(scratch)) for layers in (500, 5000))
    report("ten times the layers cost, times", f"{long / short:.1f}", "15", long < 15 * short)
