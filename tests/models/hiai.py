"""The test models as .om files. The double in tests/hiai knows each network by its name."""

from tools.om_writer import TYPES, offline_model

from .networks import CONV_BIAS, CONV_WEIGHTS, MIX_WEIGHTS


def conv(name="conv", size=9, padding=0, **more):
    weights = bytes(padding) + CONV_WEIGHTS.tobytes() + CONV_BIAS.tobytes() + MIX_WEIGHTS.tobytes()
    ends = [("x", "float32", [1, 3, size, size])], [("y", "float32", [1, 6, size, size])]
    return offline_model(name, *ends, weights, **more)


def marked(model, marks):
    """With words in the header's free bytes, which tell the double how a device takes it."""
    return model[:120] + marks.encode().ljust(32, b"\0") + model[152:]


def write(folder):
    (folder / "conv.om").write_bytes(conv())
    (folder / "dynamic.om").write_bytes(conv("dynamic", -1))
    four = [(name, "float32", [1, 4, 5, 6]) for name in ("a", "b", "sum", "difference")]
    (folder / "two_way.om").write_bytes(offline_model("two_way", four[:2], four[2:]))
    for dtype in TYPES[1:]:
        ends = [("x", dtype, [2, 3])], [("y", dtype, [2, 3])]
        (folder / f"copy_{dtype}.om").write_bytes(offline_model(f"copy_{dtype}", *ends))
