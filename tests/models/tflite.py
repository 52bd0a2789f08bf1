"""The test networks as .tflite files, in NHWC."""

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from .networks import CONV_BIAS, CONV_WEIGHTS, MIX_WEIGHTS
from .tflite_graph import Graph, options

DTYPES = (
    *("float32", "float16", "float64", "bool"),
    *("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"),
)


def conv(height=9, width=9, store=Graph.constant):
    """`store(graph, name, values)` puts a filter in the graph and returns its tensor."""
    graph = Graph()

    def layer(name, source, weights, bias, activation):
        inputs = [
            source,
            store(graph, f"{name}_w", weights.transpose(0, 2, 3, 1)),
            graph.constant(f"{name}_b", bias),
        ]
        settings = options("Conv2D", strideH=1, strideW=1, fusedActivationFunction=activation)
        output = graph.tensor(name, [1, height, width, len(bias)])
        return graph.add("CONV_2D", inputs, output, settings)

    x = graph.tensor("x", [1, height, width, 3])
    hidden = layer("relu_out", x, CONV_WEIGHTS, CONV_BIAS, schema.ActivationFunctionType.RELU)
    y = layer("y", hidden, MIX_WEIGHTS, np.zeros(6, np.float32), schema.ActivationFunctionType.NONE)
    return graph.ends([x], [y])


def two_way():
    graph = Graph()
    a, b, total, difference = (
        graph.tensor(name, [1, 5, 6, 4]) for name in ("a", "b", "sum", "difference")
    )
    graph.add("ADD", [a, b], total, options("Add"))
    graph.add("SUB", [a, b], difference, options("Sub"))
    return graph.ends([a, b], [total, difference])


def copy(dtype):
    graph = Graph()
    x, y = (graph.tensor(name, [2, 3], dtype) for name in "xy")
    graph.add("RESHAPE", [x, graph.constant("shape", np.int32([2, 3]))], y)
    return graph.ends([x], [y])


def quantised():
    graph = Graph()
    x = graph.tensor("x", [1, 8], "int8", scale=1 / 32, zero_point=-3)
    y = graph.tensor("y", [1, 8], "int8", scale=1 / 16, zero_point=-3)
    graph.add("ADD", [x, x], y, options("Add"))
    return graph.ends([x], [y])


def write(folder):
    graphs = {
        "conv": conv(),
        "dynamic": conv(None, None),
        "two_way": two_way(),
        "quantised": quantised(),
        **{f"copy_{dtype}": copy(dtype) for dtype in DTYPES},
    }
    for name, graph in graphs.items():
        (folder / f"{name}.tflite").write_bytes(graph.bytes())
