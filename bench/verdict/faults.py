"""Faults that porting brings about, baked into an ONNX graph in fp32, fp16 or int8."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from bench.common import Array

Edit = Callable[[onnx.GraphProto], None]


class Fault(NamedTuple):
    kind: str  # weights, channels, layout, preprocessing or postprocessing
    name: str
    edit: Edit


class Step(NamedTuple):
    """An operator, with its second input if it has one."""

    operator: str
    operand: Array | None = None
    attributes: dict[str, Any] | None = None


def times(factor: object, dtype: type = np.float32) -> Step:
    return Step("Mul", np.array(factor, dtype))


def plus(offset: object, dtype: type = np.float32) -> Step:
    return Step("Add", np.array(offset, dtype))


def take(indexes: object, axis: int) -> Step:
    return Step("Gather", np.array(indexes, np.int64), {"axis": axis})


def shifted(size: int, by: int, axis: int) -> Step:
    return take(np.clip(np.arange(size) - by, 0, size - 1), axis)


def misread(shape: tuple[int, ...]) -> list[Step]:
    """Values with their channels last, read as if the channels came first."""
    order = [0, *range(2, len(shape)), 1]
    return [Step("Transpose", None, {"perm": order}), Step("Reshape", np.array(shape, np.int64))]


def truncated(step: float) -> list[Step]:
    casts = [Step("Cast", None, {"to": kind}) for kind in (TensorProto.INT32, TensorProto.FLOAT)]
    return [times(1 / step), *casts, times(step)]


def zeroed(size: int, part: slice) -> Array:
    """Factors that keep all but that part."""
    factors = np.ones(size)
    factors[part] = 0
    return factors


def splice(tensor: str, *steps: Step) -> Edit:
    """Whatever reads the tensor gets it after these steps."""

    def edit(graph: onnx.GraphProto) -> None:
        names = [f"{tensor}_step{index}" for index in range(len(steps) + 1)]
        writer = next((i for i, node in enumerate(graph.node) if tensor in node.output), None)
        if writer is not None:
            graph.node[writer].output[0], names[-1] = names[0], tensor
        elif any(value.name == tensor for value in graph.input):
            names[0] = tensor
            for node in graph.node:
                node.input[:] = [names[-1] if name == tensor else name for name in node.input]
        else:
            raise KeyError(f"the graph has no tensor '{tensor}'")
        for index, (operator, operand, attributes) in enumerate(steps):
            inputs, output = [names[index]], names[index + 1]
            if operand is not None:
                inputs.append(f"{output}_operand")
                graph.initializer.append(numpy_helper.from_array(operand, inputs[1]))
            node = helper.make_node(operator, inputs, [output], **(attributes or {}))
            graph.node.insert(index + (0 if writer is None else writer + 1), node)

    return edit


def layers(graph: onnx.GraphProto) -> list[tuple[onnx.NodeProto, onnx.TensorProto]]:
    """Each layer with its stored weights, by depth, since quantising reorders the nodes."""
    stored = {tensor.name: tensor for tensor in graph.initializer}
    depths: dict[str, int] = {}
    found = []
    for node in graph.node:
        depth = max((depths.get(name, 0) for name in node.input), default=0)
        if node.op_type in ("Cast", "DequantizeLinear") and node.input[0] in stored:
            stored[node.output[0]] = stored[node.input[0]]
        if node.op_type in ("Conv", "ConvTranspose", "Gemm", "MatMul") and node.input[1] in stored:
            found.append((node, stored[node.input[1]]))
            depth += 1
        depths |= dict.fromkeys(node.output, depth)
    return sorted(found, key=lambda layer: (depths[layer[0].output[0]], layer[1].name))


def channel_axis(layer: onnx.NodeProto) -> int:
    """The axis of its weights that makes the output's channels."""
    if layer.op_type == "Gemm":
        return 0 if any(item.name == "transB" and item.i for item in layer.attribute) else 1
    return 0 if layer.op_type == "Conv" else 1


def in_layer(depth: float, change: Callable[[Array], Array]) -> Edit:
    """Changes the weights of one layer: at depth 0 the first, and at 1 the last.

    `change` gets them with the output's channels first.
    """

    def edit(graph: onnx.GraphProto) -> None:
        found = layers(graph)
        layer, tensor = found[round(depth * (len(found) - 1))]
        old, axis = numpy_helper.to_array(tensor), channel_axis(layer)
        new = change(old.astype(np.float32).swapaxes(0, axis)).swapaxes(0, axis)
        if old.dtype == np.int8:
            new = np.clip(np.rint(new), -127, 127)
        if np.array_equal(new, old):
            raise ValueError(f"the fault leaves '{tensor.name}' as it is")
        tensor.CopyFrom(numpy_helper.from_array(new.astype(old.dtype), tensor.name))

    return edit


def per_channel(figure: Callable[..., Array], weights: Array) -> Array:
    return figure(weights, axis=tuple(range(1, weights.ndim)), keepdims=True)


def noisy(strength: float) -> Callable[[Array], Array]:
    def change(weights: Array) -> Array:
        noise = np.random.default_rng(0).standard_normal(weights.shape)
        return np.asarray(weights + strength * per_channel(np.std, weights) * noise)

    return change


def clipped(weights: Array) -> Array:
    limit = 0.25 * per_channel(np.max, np.abs(weights))
    return np.asarray(np.clip(weights, -limit, limit))


def without_tail(share: float) -> Callable[[Array], Array]:
    """As when a kernel that works on packs of channels leaves out the last ones."""

    def change(weights: Array) -> Array:
        weights[-max(1, round(share * len(weights))) :] = 0
        return weights

    return change


def neighbours_swapped(weights: Array) -> Array:
    return np.asarray(weights[np.minimum(np.arange(len(weights)) ^ 1, len(weights) - 1)])


def in_other_order(weights: Array) -> Array:
    return weights.T.reshape(weights.shape)


# What any network can suffer.
IN_ANY_MODEL = [
    Fault("weights", "a middle layer times 0.8", in_layer(0.5, lambda weights: 0.8 * weights)),
    Fault("weights", "a middle layer times 0.4", in_layer(0.5, lambda weights: 0.4 * weights)),
    Fault("weights", "an early layer with 20% noise", in_layer(0.1, noisy(0.2))),
    Fault("weights", "a late layer with 70% noise", in_layer(0.8, noisy(0.7))),
    Fault("weights", "a layer clipped to a quarter of its range", in_layer(0.3, clipped)),
    Fault("channels", "an early layer loses 3% of its channels", in_layer(0.2, without_tail(0.03))),
    Fault("channels", "a late layer loses 25% of its channels", in_layer(0.7, without_tail(0.25))),
    Fault("channels", "a layer's channels swapped in pairs", in_layer(0.6, neighbours_swapped)),
    Fault("layout", "a layer's weights in the other order", in_layer(0.4, in_other_order)),
]


def in_picture(name: str, height: int, width: int) -> list[Fault]:
    """What any network that takes a picture can suffer."""
    # Nearest-neighbour resizing from half the size repeats every second pixel.
    blocky = [take(np.arange(size) & ~1, axis) for axis, size in ((2, height), (3, width))]
    transposed = in_layer(0, lambda weights: weights.swapaxes(2, 3))
    return [
        Fault("channels", "BGR for RGB", splice(name, take([2, 1, 0], 1))),
        Fault("layout", "NHWC read as NCHW", splice(name, *misread((1, 3, height, width)))),
        Fault("layout", "the first kernels transposed", transposed),
        Fault("preprocessing", "shifted by 4 pixels", splice(name, shifted(width, 4, 3))),
        Fault("preprocessing", "resized coarsely", splice(name, *blocky)),
    ]
