"""Every mode is linear along each axis, so resizing an identity matrix gives its weights."""

from typing import Any

import numpy as np
import onnx_ir as ir
from numpy.typing import NDArray

from .. import reference
from ..job import FINITE
from .builder import Builder, argument, dtype, require, shape

TEXT = "Resize becomes a MatMul for each axis"
MAX_SIZE = 4096


def resized_axes(node: ir.Node) -> list[int]:
    pairs = zip(shape(argument(node, 0)), shape(node.outputs[0]), strict=True)
    return [axis for axis, (old, new) in enumerate(pairs) if old != new]


def matrix_of(op: Builder, node: ir.Node, axis: int) -> NDArray[Any]:
    """Of (old size, new size), from ONNX Runtime."""
    sizes = shape(argument(node, 0))
    old, new = sizes[axis], shape(node.outputs[0])[axis]
    require(max(old, new) <= MAX_SIZE)
    axes = [listed % len(sizes) for listed in op.given(node, "axes", range(len(sizes)))]
    scales = op.given(node, "scales")
    given = (
        {"scales": [1, 1, 1, scales[axes.index(axis)]]} if scales else {"sizes": [1, old, 1, new]}
    )
    eye = ir.val("eye", ir.DataType.FLOAT, [1, old, 1, old])
    probe = Builder(op.model, node)
    attributes = {
        name: item.value for name, item in node.attributes.items() if name not in ("axes", "scales")
    }
    result = getattr(probe, node.op_type)(eye, **given, **attributes)
    graph = ir.Graph([eye], [result], nodes=probe.nodes, opset_imports={"": op.opset}, name="probe")
    model = ir.to_proto(ir.Model(graph, ir_version=op.model.ir_version))
    found = reference.run(model, [{"eye": np.eye(old).reshape(1, old, 1, old)}])[0]
    return found[str(result.name)].reshape(old, new)


def matrices_of(op: Builder, node: ir.Node) -> dict[int, NDArray[Any]]:
    require(dtype(argument(node, 0)).kind == "f")
    require(op.given(node, "coordinate_transformation_mode") != "tf_crop_and_resize")
    require(op.given(node, "keep_aspect_ratio_policy", "stretch") == "stretch")
    return {axis: matrix_of(op, node, axis) for axis in resized_axes(node)}


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data = argument(node, 0)
    sizes = shape(data)
    op.conditions.add(FINITE)
    for axis, matrix in matrices_of(op, node).items():
        data = op.along(data, sizes, axis, matrix)
        sizes[axis] = matrix.shape[1]
    return data
