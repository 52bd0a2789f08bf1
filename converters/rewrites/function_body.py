"""ONNX defines many operators by plainer ones."""

from collections.abc import Sequence
from typing import Any

import onnx
import onnx_ir as ir

from .builder import Builder, require

TEXT = "an operator is replaced by its definition in ONNX's standard"


def body_of(op: Builder, node: ir.Node) -> onnx.FunctionProto:
    schema: Any = op.schema(node.op_type)
    plain = [v for v in schema.function_opset_versions if v <= op.opset]
    fitted = [v for v in schema.context_dependent_function_opset_versions if v <= op.opset]
    if plain:
        return onnx.FunctionProto.FromString(schema.get_function_with_opset_version(max(plain)))
    require(fitted and all(value is None or value.type for value in node.inputs))
    types = [ir.serde.serialize_value(v).type if v else onnx.TypeProto() for v in node.inputs]
    text = schema.get_context_dependent_function_with_opset_version(
        max(fitted),
        ir.serde.serialize_node(node).SerializeToString(),
        [kind.SerializeToString() for kind in types],
    )
    require(text)
    return onnx.FunctionProto.FromString(text)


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
