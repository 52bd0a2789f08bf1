"""ncnn's test models, written directly: a .param is text, and a .bin is arrays end to end."""

import numpy as np

from .networks import CONV_BIAS, CONV_WEIGHTS, MIX_WEIGHTS

TAGS = {"float32": 0, "float16": 0x01306B47, "int8": 0x000D4B38}


def plain(values):
    return np.asarray(values, "<f4").tobytes()


def tagged(values, dtype="float32"):
    """A layer's main weights, which start with a tag for their type and fill whole words."""
    data = np.asarray(values).astype(dtype).tobytes()
    return TAGS[dtype].to_bytes(4, "little") + data + bytes(-len(data) % 4)


def save(path, layers, weights=b""):
    blobs = sum(int(layer.split()[3]) for layer in layers)
    path.write_text("\n".join(["7767517", f"{len(layers)} {blobs}", *layers, ""]))
    path.with_suffix(".bin").write_bytes(weights)
    return path


def conv(path, stated="0=9 1=9 2=3", dtype="float32"):
    layers = [
        f"Input x 0 1 x {stated}",
        f"Convolution conv 1 1 x conv_out 0=5 1=3 4=1 5=1 6={CONV_WEIGHTS.size}",
        "ReLU relu 1 1 conv_out relu_out",
        f"Convolution mix 1 1 relu_out y 0=6 1=1 6={MIX_WEIGHTS.size}",
    ]
    weights = tagged(CONV_WEIGHTS, dtype) + plain(CONV_BIAS) + tagged(MIX_WEIGHTS, dtype)
    return save(path, layers, weights)


def write(folder):
    conv(folder / "conv.param")
    conv(folder / "dynamic.param", stated="")
    two_way = [
        "Input a 0 1 a 0=6 1=5 2=4",
        "Input b 0 1 b 0=6 1=5 2=4",
        "Split split_a 1 2 a a0 a1",
        "Split split_b 1 2 b b0 b1",
        "BinaryOp add 2 1 a0 b0 sum 0=0",
        "BinaryOp subtract 2 1 a1 b1 difference 0=1",
    ]
    save(folder / "two_way.param", two_way)
    save(folder / "copy_float32.param", ["Input x 0 1 x", "Noop copy 1 1 x y"])
