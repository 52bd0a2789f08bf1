"""Huawei's tools refuse int64 in arithmetic. Casts around a node would only move the refusal, so
the tensors are narrowed where they arise.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx_ir as ir

from .builder import Builder, argument, constant, is_constant

TEXT = "int64 tensors are int32 from where they arise, inputs too"
CONDITION = "their values fit into 32 bits"
WIDE, NARROW = ir.DataType.INT64, ir.DataType.INT32


def narrowed(op: Builder, value: ir.Value) -> ir.Value:
    if is_constant(value):
        return op.constant(np.clip(constant(value), -(2**31), 2**31 - 1), np.int32)
    return op.Cast(value, to=NARROW)


def follow(op: Builder, node: ir.Node, narrow: set[ir.Value]) -> None:
    """All operands and results of one type parameter narrow together, if the operator allows."""
    schema = op.schema(node.op_type)
    allowed = {
        item.type_param_str
        for item in schema.type_constraints
        if "tensor(int32)" in item.allowed_type_strs
    }
    if any(output.is_graph_output() for output in node.outputs) and node.op_type != "Gather":
        allowed -= {formal.type_str for formal in schema.outputs}

    def parameter(formals: Sequence[Any], index: int) -> str:
        return str(formals[min(index, len(formals) - 1)].type_str)

    inputs = [
        (i, value, parameter(schema.inputs, i)) for i, value in enumerate(node.inputs) if value
    ]
    touched = {name for _, value, name in inputs if value in narrow} & allowed
    for index, value, name in inputs:
        if name in touched and value not in narrow:
            node.replace_input_with(index, narrowed(op, value))
        elif name not in touched and value in narrow:
            node.replace_input_with(index, op.Cast(value, to=WIDE))
    narrow |= {v for i, v in enumerate(node.outputs) if parameter(schema.outputs, i) in touched}


def replace_in(model: ir.Model) -> list[str]:
    graph, changed = model.graph, []
    if any(graph.subgraphs()):
        return []
    narrow = {v for v in graph.inputs if v.dtype == WIDE and not v.is_graph_output()}
    for node in list(graph):
        op = Builder(model, node)
        if reads_narrow := narrow.intersection(node.inputs) and not node.domain:
            follow(op, node, narrow)
        inner = not node.outputs[0].is_graph_output()
        reads_wide = any(
            formal == "tensor(int64)"
            for use in node.outputs[0].uses()
            if not use.node.domain
            for formal in [f.type_str for f in op.schema(use.node.op_type).inputs][
                use.idx : use.idx + 1
            ]
        )
        if (
            casts := node.op_type == "Cast"
            and op.given(node, "to") == WIDE
            and inner
            and not reads_wide
            and argument(node, 0).dtype != WIDE
        ):
            node.attributes["to"] = ir.AttrInt64("to", NARROW)
            narrow.add(node.outputs[0])
        graph.insert_before(node, op.nodes)
        changed += [str(node.name)] if reads_narrow or casts else []
    for value in narrow:
        value.dtype = NARROW
    return changed
