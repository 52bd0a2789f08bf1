"""Writes one-operator .ms models directly, for what the converter cannot be made to write."""

from typing import NamedTuple

import flatbuffers
import numpy as np

DTYPES = {
    "bool": 30,
    "int8": 32,
    "int16": 33,
    "int32": 34,
    "int64": 35,
    "uint8": 37,
    "float16": 42,
    "float32": 43,
    "float64": 44,
}
OPERATORS = {"MulFusion": 99, "QuantDTypeCast": 113, "Reshape": 119, "Custom": 191}
NHWC = 1
QUANT_ALL = 5


class Tensor(NamedTuple):
    name: str
    dtype: str
    shape: list
    quantisation: tuple | None = None  # Scale and zero point.
    data: object = None


class Writer(flatbuffers.Builder):
    def table(self, fields):
        """`fields` maps a field's number to the Builder's name for its type, and its value."""
        self.StartObject(max(fields, default=-1) + 1)
        for number, (kind, value) in fields.items():
            getattr(self, f"Prepend{kind}Slot")(number, value, None)
        return "UOffsetTRelative", self.EndObject()

    def tables(self, tables):
        self.StartVector(4, len(tables), 4)
        for _, offset in reversed(tables):
            self.PrependUOffsetTRelative(offset)
        return "UOffsetTRelative", self.EndVector()

    def text(self, text):
        return "UOffsetTRelative", self.CreateString(text)

    def numbers(self, values, dtype="int32"):
        return "UOffsetTRelative", self.CreateNumpyVector(np.array(values, dtype))

    def tensor(self, tensor):
        fields = {
            1: ("Int32", DTYPES[tensor.dtype]),
            2: self.numbers(tensor.shape),
            3: ("Int32", NHWC),
            9: self.text(tensor.name),
        }
        if tensor.data is not None:
            fields[6] = self.numbers(np.array(tensor.data, tensor.dtype).view("uint8"), "uint8")
        if tensor.quantisation:
            scale, zero_point = tensor.quantisation
            stored = {0: ("Float64", scale), 1: ("Int32", zero_point), 6: ("Bool", True)}
            fields[7] = self.tables([self.table(stored)])
        return self.table(fields)


def one_operator(kind, operands, output, attributes=None):
    """The operands that hold no data are the model's inputs."""
    w = Writer()
    tensors = [*operands, output]
    last = len(operands)
    ends = w.numbers([i for i, t in enumerate(operands) if t.data is None]), w.numbers([last])
    primitive = w.table({0: ("Uint8", OPERATORS[kind]), 1: w.table(attributes or {})})
    node = {0: w.text("node"), 2: primitive, 3: w.numbers(range(last)), 4: ends[1]}
    if output.quantisation:
        node[5] = ("Int32", QUANT_ALL)
    subgraph = {0: w.text("main"), 1: ends[0], 2: ends[1], 3: w.numbers([0])}
    graph = {
        1: w.text("MindSpore Lite 2.0.0"),
        3: ends[0],
        4: ends[1],
        6: w.tables([w.table(node)]),
        7: w.tables([w.tensor(t) for t in tensors]),
        8: w.tables([w.table(subgraph | {4: w.numbers(range(len(tensors)))})]),
    }
    w.Finish(w.table(graph)[1], b"MSL2")
    return bytes(w.Output())
