"""BERT-base, with seeded weights: 109 million of them, for a sequence of 128 tokens."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import TensorProto, helper, numpy_helper

LAYERS, WIDTH, HEADS, VOCABULARY, TOKENS = 12, 768, 12, 30522, 128


class Builder:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.stored: list[TensorProto] = []
        self.random = np.random.default_rng(0)

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, values: ArrayLike) -> str:
        self.stored.append(numpy_helper.from_array(np.asarray(values), f"w{len(self.stored)}"))
        return str(self.stored[-1].name)

    def weights(self, *shape: int) -> str:
        return self.constant(self.random.standard_normal(shape, np.float32) * np.float32(0.02))

    def linear(self, x: str, before: int = WIDTH, after: int = WIDTH) -> str:
        return self.op(
            "Add", self.op("MatMul", x, self.weights(before, after)), self.weights(after)
        )

    def add_and_norm(self, x: str, y: str) -> str:
        scale = self.constant(np.ones(WIDTH, np.float32))
        return self.op("LayerNormalization", self.op("Add", x, y), scale, self.weights(WIDTH))

    def heads(self, x: str, order: list[int]) -> str:
        split = self.op("Reshape", self.linear(x), self.constant([1, TOKENS, HEADS, -1]))
        return self.op("Transpose", split, perm=order)

    def layer(self, x: str) -> str:
        scores = self.op("MatMul", self.heads(x, [0, 2, 1, 3]), self.heads(x, [0, 2, 3, 1]))
        scaled = self.op("Div", scores, self.constant(np.float32((WIDTH / HEADS) ** 0.5)))
        mixed = self.op("MatMul", self.op("Softmax", scaled), self.heads(x, [0, 2, 1, 3]))
        mixed = self.op("Transpose", mixed, perm=[0, 2, 1, 3])
        mixed = self.op("Reshape", mixed, self.constant([1, TOKENS, WIDTH]))
        x = self.add_and_norm(x, self.linear(mixed))
        wide = self.op("Gelu", self.linear(x, after=4 * WIDTH))
        return self.add_and_norm(x, self.linear(wide, before=4 * WIDTH))


def bert_base(path: Path) -> Path:
    net = Builder()
    words = net.op("Gather", net.weights(VOCABULARY, WIDTH), "ids")
    x = net.add_and_norm(words, net.weights(TOKENS, WIDTH))
    for _ in range(LAYERS):
        x = net.layer(x)
    ids = helper.make_tensor_value_info("ids", TensorProto.INT64, [1, TOKENS])
    states = helper.make_tensor_value_info(x, TensorProto.FLOAT, [1, TOKENS, WIDTH])
    graph = helper.make_graph(net.nodes, "bert", [ids], [states], net.stored)
    opsets = [helper.make_opsetid("", 20)]
    onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=9), path)
    return path
