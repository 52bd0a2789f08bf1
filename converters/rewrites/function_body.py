"""ONNX defines many operators by plainer ones."""

from collections.abc import Sequence
from typing import Any

import onnx
import onnx_ir as ir

from .builder import Builder, require

TEXT = "an operator is replaced by its definition in ONNX's standard"


def usable(versions: list[int], opset: int) -> list[int]:
    """A body for a later operator set often serves too, and the check shows where it does not."""
    return [version for version in versions if version <= opset] or sorted(versions)[:1]


def body_of(op: Builder, node: ir.Node) -> onnx.FunctionProto:
    schema: Any = op.schema(node.op_type)
    plain = usable(schema.function_opset_versions, op.opset)
    fitted = usable(schema.context_dependent_function_opset_versions, op.opset)
    body = onnx.FunctionProto()
    if plain:
        body.ParseFromString(schema.get_function_with_opset_version(max(plain)))
        return body
    require(fitted and all(value is None or value.type for value in node.inputs))
    types = [ir.serde.serialize_value(v).type if v else onnx.TypeProto() for v in node.inputs]
    text = schema.get_context_dependent_function_with_opset_version(
        max(fitted),
        ir.serde.serialize_node(node).SerializeToString(),
        [kind.SerializeToString() for kind in types],
    )
    require(text)
    body.ParseFromString(text)
    return body


def replace(op: Builder, node: ir.Node) -> Sequence[ir.Value | None]:
    body = body_of(op, node)
    stated = {
        name: ir.serde.deserialize_attribute(item.default_value)
        for name, item in op.schema(node.op_type).attributes.items()
        if item.default_value.name
    } | dict(node.attributes)
    values: dict[str, ir.Value | None] = dict(zip(body.input, node.inputs, strict=False))
    for inner in body.node:
        require(not any(item.HasField("g") for item in inner.attribute))
        attributes = {}
        for item in inner.attribute:
            source = (
                stated.get(item.ref_attr_name)
                if item.ref_attr_name
                else ir.serde.deserialize_attribute(item)
            )
            if source is not None:
                attributes[item.name] = ir.Attr(item.name, source.type, source.value)
        made = op.add(
            inner.op_type, [values.get(name) for name in inner.input], attributes, len(inner.output)
        )
        values |= zip(inner.output, made.outputs, strict=True)
    return [values.get(name) for name in body.output]
