"""PyTorch's attention gives zeros for a row that is wholly masked: Where(IsNaN(p), 0, p)."""

from typing import Any

import numpy as np
import onnx_ir as ir
from onnxscript.rewriter import pattern

from ..job import FINITE
from .builder import Builder, Unfit, argument, constant, is_constant, maker, require

TEXT = "attention's Where(IsNaN(p), 0, p) becomes p"
OP_TYPES = "Where"


def guard(op: Any, scores: Any, zero: Any) -> Any:
    shares = op.Softmax(scores, _allow_other_attributes=True)
    return op.Where(op.IsNaN(shares), zero, shares)


GUARD = pattern.Pattern(guard)


def guarded_softmax(op: Builder, node: ir.Node) -> ir.Node:
    require(node.graph and GUARD.match(op.model, node.graph, node, check_nodes_are_removable=False))
    zero = constant(argument(node, 1))
    require(zero.size == 1 and not zero.any())
    return maker(argument(node, 2), "Softmax")


def has_finite_mask(scores: ir.Value) -> bool:
    """Whether they are a product plus a choice between finite numbers, and so never all -inf."""
    try:
        product, mask = maker(scores, "Add").inputs
        require(product and mask and maker(product, "MatMul"))
        assert mask
        choices = [mask] if is_constant(mask) else maker(mask, "Where").inputs[1:]
        return all(choice and np.isfinite(constant(choice)).all() for choice in choices)
    except Unfit:
        return False


def replace(op: Builder, node: ir.Node) -> ir.Value:
    softmax = guarded_softmax(op, node)
    masked = "no row of the Softmax is wholly masked with -inf, where it would give NaN"
    op.conditions.add(FINITE if has_finite_mask(argument(softmax, 0)) else masked)
    return softmax.outputs[0]
