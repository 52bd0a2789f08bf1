"""The equations of ONNX's LSTM, GRU and RNN, with their default activations."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import onnx_ir as ir
from numpy.typing import NDArray

from .builder import Builder, argument, constant, require, shape

TEXT = "a recurrent layer is spelt out step by step"
MAX_STEPS = 256


class Cell(NamedTuple):
    op: Builder
    node: ir.Node
    weights: NDArray[Any]  # For the state.
    bias: NDArray[Any]

    def gate(self, values: ir.Value, index: int) -> ir.Value:
        hidden = self.weights.shape[1]
        return self.op.slice(values, 1, index * hidden, (index + 1) * hidden)

    def step(self, given: ir.Value, state: list[ir.Value]) -> list[ir.Value]:
        op, h = self.op, state[0]
        recalled = op.Add(op.MatMul(h, self.weights.T), self.bias)
        both = op.Add(given, recalled)
        if self.node.op_type == "RNN":
            return [op.Tanh(both)]
        if self.node.op_type == "LSTM":
            enter, leave, forget = (op.Sigmoid(self.gate(both, index)) for index in range(3))
            c = op.Add(op.Mul(forget, state[1]), op.Mul(enter, op.Tanh(self.gate(both, 3))))
            return [op.Mul(leave, op.Tanh(c)), c]
        update, reset = (op.Sigmoid(self.gate(both, index)) for index in range(2))
        if op.given(self.node, "linear_before_reset"):
            kept = op.Mul(reset, self.gate(recalled, 2))
        else:
            last = slice(2 * self.weights.shape[1], None)
            kept = op.Add(op.MatMul(op.Mul(reset, h), self.weights[last].T), self.bias[last])
        new = op.Tanh(op.Add(self.gate(given, 2), kept))
        return [op.Add(new, op.Mul(update, op.Sub(h, new)))]


def replace(op: Builder, node: ir.Node) -> Sequence[ir.Value]:
    bias, lengths, *firsts = (*node.inputs, *[None] * (8 - len(node.inputs)))[3:]
    usual = {"LSTM": ["Sigmoid", "Tanh", "Tanh"], "GRU": ["Sigmoid", "Tanh"], "RNN": ["Tanh"]}[
        node.op_type
    ]
    require(op.given(node, "activations", usual) in (usual, 2 * usual) and firsts.pop() is None)
    require(not any(op.given(node, name) for name in ("layout", "clip", "input_forget")))
    steps, batch, width = shape(argument(node, 0))
    require(steps <= MAX_STEPS and (lengths is None or (constant(lengths) == steps).all()))
    w, r = constant(argument(node, 1)), constant(argument(node, 2))
    directions, gates, hidden = r.shape
    b = constant(bias) if bias else np.zeros((directions, 2 * gates))
    rows = op.reshape(argument(node, 0), [steps * batch, width])

    def joined(values: Sequence[ir.Value], sizes: list[int]) -> ir.Value:
        return op.reshape(op.Concat(*values, axis=0) if len(values) > 1 else values[0], sizes)

    outputs, lasts = {}, []
    for d in range(directions):
        cell = Cell(op, node, r[d], b[d, gates:])
        given = op.Add(op.MatMul(rows, w[d].T), b[d, :gates])
        state = [
            op.reshape(op.slice(first, 0, d, d + 1) if directions > 1 else first, [batch, hidden])
            if first
            else op.constant(np.zeros((batch, hidden)), w.dtype)
            for first in firsts[: 2 if node.op_type == "LSTM" else 1]
        ]
        backwards = d == 1 or op.given(node, "direction") == "reverse"
        for t in range(steps)[:: -1 if backwards else 1]:
            state = cell.step(
                op.slice(given, 0, t * batch, (t + 1) * batch) if steps > 1 else given, state
            )
            outputs[t, d] = state[0]
        lasts.append(state)
    every = joined([outputs[key] for key in sorted(outputs)], [steps, directions, batch, hidden])
    return [
        every,
        *(joined(last, [directions, batch, hidden]) for last in zip(*lasts, strict=True)),
    ]
