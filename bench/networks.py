"""Networks of a chosen size or cost, with seeded weights."""

from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper


def chain(
    path: Path,
    kind: str,
    shape: list[int],
    weights: list[NDArray[np.float32]],
    **attributes: list[int],
) -> Path:
    """Each layer keeps the shape."""
    names = ["x", *(f"t{i}" for i in range(1, len(weights))), "y"]
    nodes = [
        helper.make_node(kind, [names[i], f"w{i}"], [names[i + 1]]) for i in range(len(weights))
    ]
    for node in nodes:
        node.attribute.extend(helper.make_attribute(*item) for item in attributes.items())
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in "xy")
    stored = [numpy_helper.from_array(values, f"w{i}") for i, values in enumerate(weights)]
    graph = helper.make_graph(nodes, "chain", [x], [y], stored)
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8), path
    )
    return path


def noise(count: int, *shape: int) -> list[NDArray[np.float32]]:
    random = np.random.default_rng(0)
    return [
        random.standard_normal(shape, np.float32) / np.float32(shape[0] ** 0.5)
        for _ in range(count)
    ]


def dense(path: Path, megabytes: float) -> Path:
    """It reads each weight once, so its time is that of the memory which holds them."""
    layers = 4
    width = int((megabytes * 2**20 / 4 / layers) ** 0.5)
    return chain(path, "MatMul", [1, width], noise(layers, width, width))


def pointwise(path: Path, layers: int) -> Path:
    """Two GFLOP a layer."""
    return chain(path, "Conv", [1, 256, 128, 128], noise(layers, 256, 256, 1, 1))
