"""Writes small .om files in the mobile layout, for the tests and the fuzzer. No NPU runs them."""

import struct
from collections.abc import Sequence

Tensor = tuple[str, str, Sequence[int]]  # Name, type and shape.

TYPES = ["", "float32", "float16", "int8", "uint8", "int16", "uint16", "int32", "int64"]
TYPES += ["uint32", "uint64", "bool", "float64"]


def varint(value: int) -> bytes:
    value %= 2**64
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def field(number: int, value: int | str | bytes) -> bytes:
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(data)) + data


def operator(name: str, kind: str, *rest: bytes) -> bytes:
    return field(6, field(1, name) + field(2, kind) + b"".join(rest))


def attribute(key: str, value: bytes) -> bytes:
    return field(10, field(1, key) + field(2, value))


def description(tensor: Tensor) -> bytes:
    _, dtype, shape = tensor
    sizes = b"".join(field(1, size) for size in shape)
    layout = "NCHW" if len(shape) == 4 else "ND"
    return field(2, TYPES.index(dtype)) + field(3, sizes) + field(4, layout)


def offline_model(
    name: str,
    inputs: Sequence[Tensor],
    outputs: Sequence[Tensor],
    weights: bytes = b"",
    engines: Sequence[str] = ("NPUCL",),
    weight_type: str | None = None,
) -> bytes:
    """One compiled part for each engine. The weights are the end of the file.

    With a `weight_type`, a constant in the graph states it.
    """
    constant = b""
    if weight_type:
        stated = field(1, field(2, TYPES.index(weight_type)) + field(11, len(weights)))
        constant = operator("weights", "Const", attribute("value", field(12, stated)))
    graph = field(1, "main") + (b"" if engines else constant)
    for index, tensor in enumerate(inputs):
        place = attribute("index", field(3, index))
        graph += operator(tensor[0], "Data", place, field(33, description(tensor)))
    for index, engine in enumerate(engines):
        inner = attribute("subgraph", field(13, operator("layer", "Convolution") + constant))
        graph += operator(f"part{index}", "GraphOp", attribute("cl_name", field(2, engine)), inner)
    ends = [field(5, f"{t[0]}:0") + field(24, t[0]) + field(34, description(t)) for t in outputs]
    graph += operator("output", "NetOutput", *ends)
    definition = field(1, name) + field(7, graph)

    table = struct.pack("<7I", 2, 0, 0, len(definition), 1, len(definition), len(weights))
    body = table + definition + weights
    header = bytearray(256)
    struct.pack_into("<4sII", header, 0, b"IMOD", len(header), 0x10000000)
    struct.pack_into("<I2xBx32s", header, 76, len(body), 4, name.encode())
    return bytes(header) + body
