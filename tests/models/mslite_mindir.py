"""Writes small .mindir models, as MindSpore's `export` would; the numbers are mind_ir.proto's."""

FLOAT32 = 1


def varint(number):
    number %= 1 << 64
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def message(*fields):
    """Each field is its number and an integer, a text or another message."""
    encoded = b""
    for number, value in fields:
        if isinstance(value, int):
            encoded += varint(number << 3) + varint(value)
        else:
            data = value.encode() if isinstance(value, str) else value
            encoded += varint(number << 3 | 2) + varint(len(data)) + data
    return encoded


def tensor(shape, *more):
    return message(*[(1, size) for size in shape], (2, FLOAT32), *more)


def node(kind, inputs, output, shapes):
    names = [f"shape{i + 1}" for i in range(len(shapes))]
    listed = "".join(f"{name}," for name in names)
    shape = message(
        *[(12, tensor(s, (7, name))) for s, name in zip(shapes, names, strict=True)],
        (15, f"shape:{listed}" if len(shapes) == 1 else f"shape:Tuple[{listed}],"),
    )
    fields = [(2, output), (3, output), (4, kind), (5, shape), (7, f"Default/{kind}-{output}")]
    return message(*[(1, name) for name in inputs], *fields)


def model(nodes, inputs, output, shapes):
    """`inputs` maps names to shapes; `shapes` are those of the one output, which may be a tuple."""
    graph = message(
        *[(1, n) for n in nodes],
        (2, "net"),
        *[(5, message((1, name), (2, tensor(shape)))) for name, shape in inputs.items()],
        (6, message((1, output), *[(2, tensor(shape)) for shape in shapes])),
    )
    return message((1, "0.1.0"), (2, "MindSpore"), (5, "1.5.0"), (7, graph))


def relu(shape=(1, 2, 3, 4)):
    return model([node("ReLU", ["net:x"], "net:y", [shape])], {"net:x": shape}, "net:y", [shape])


def two_way(shape=(1, 4, 5, 6)):
    nodes = [
        node("Add", ["a", "b"], "sum", [shape]),
        node("Sub", ["a", "b"], "difference", [shape]),
        node("MakeTuple", ["sum", "difference"], "both", [shape, shape]),
    ]
    return model(nodes, {"a": shape, "b": shape}, "both", [shape, shape])
