"""omg's guide names the operator sets 7 to 18, and PyTorch writes 20."""

import onnx
import onnx_ir as ir

from ..editing import substitute
from . import function_body
from .builder import Builder, Unfit

TEXT = "the operator set is lowered to 18"
NEWEST = 18


def fits(node: ir.Node) -> bool:
    """Later sets have added operators, attributes and types. Those at their default are dropped."""
    if node.domain or not onnx.defs.has(node.op_type, NEWEST):
        return bool(node.domain)
    known = onnx.defs.get_schema(node.op_type, NEWEST).attributes
    for name in [name for name in node.attributes if name not in known]:
        if node.attributes[name].value not in (0, 1, (1,), (1, 1), (1, 1, 1)):
            return False
        del node.attributes[name]
    return True


def replace_in(model: ir.Model) -> list[str]:
    if model.opset_imports[""] <= NEWEST:
        return []
    nodes = list(ir.traversal.RecursiveGraphIterator(model.graph))
    newer = [node for node in nodes if not fits(node)]
    for node in newer:
        op = Builder(model, node)
        try:
            substitute(node, op, function_body.replace(op, node))
        except Unfit:
            return []
    model.opset_imports[""] = NEWEST
    model.ir_version = min(model.ir_version, 8)
    return [str(node.name) for node in newer or nodes[:1]]
