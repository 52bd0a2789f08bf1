"""Puts what a rewrite builds in the place of each node that it is for."""

import importlib
from collections.abc import Sequence
from types import ModuleType

import onnx
import onnx_ir as ir
from onnx_ir.passes import common as passes
from onnxscript import optimizer

from .job import origin_of
from .rewrites import REWRITES
from .rewrites.builder import Builder, Unfit
from .rewriting import Made, Rewritten, Step


def substitute(node: ir.Node, op: Builder, results: Sequence[ir.Value | None]) -> None:
    graph = node.graph
    assert graph is not None
    for old, new in zip(node.outputs, results, strict=False):
        if new is None:
            continue
        # An output of the graph needs a node of its own, to carry its name.
        is_new = new.producer() in op.nodes and new.name in op.fresh_names
        if old.is_graph_output() and not is_new:
            new, is_new = op.Identity(new), True
        if is_new:
            new.name, old.name = old.name, new.name
            new.type, new.shape = old.type, old.shape
        old.replace_all_uses_with(new, replace_graph_outputs=True)
    graph.insert_before(node, op.nodes)
    graph.remove(node, safe=not any(value.uses() for value in node.outputs))


def replace_nodes(model: ir.Model, step: Step, module: ModuleType) -> tuple[list[str], set[str]]:
    kinds = getattr(module, "OP_TYPES", REWRITES[step.rewrite].op_types).split()
    changed, conditions = [], set()
    for node in list(ir.traversal.RecursiveGraphIterator(model.graph)):
        origin = origin_of(node.name or "")
        if node.domain or (kinds and node.op_type not in kinds):
            continue
        if step.nodes is not None and origin not in step.nodes:
            continue
        op = Builder(model, node)
        try:
            results = module.replace(op, node)
        except Unfit:
            continue
        substitute(node, op, [results] if isinstance(results, ir.Value) else results)
        changed.append(origin)
        conditions |= op.conditions
    return changed, conditions


def infer_anew(model: ir.Model) -> None:
    for node in model.graph:
        for value in node.outputs:
            value.shape = None
    passes.LiftConstantsToInitializersPass(lift_all_constants=True, size_limit=0)(model)
    passes.ShapeInferencePass(check_type=False, strict_mode=False)(model)


def tidy(model: ir.Model) -> None:
    """Folds what has become constant, and infers the shapes that the next rewrite needs."""
    passes.RemoveUnusedNodesPass()(model)
    optimizer.fold_constants(model, onnx_shape_inference=True)
    passes.RemoveUnusedNodesPass()(model)
    passes.LiftConstantsToInitializersPass(lift_all_constants=True, size_limit=0)(model)
    passes.NameFixPass()(model)


def apply_step(model: ir.Model, step: Step) -> Made:
    module = importlib.import_module(f"converters.rewrites.{step.rewrite}")
    if hasattr(module, "replace_in"):
        nodes = [origin_of(name) for name in module.replace_in(model)]
        conditions = {module.CONDITION} if hasattr(module, "CONDITION") else set()
    else:
        nodes, conditions = replace_nodes(model, step, module)
    if nodes:
        if getattr(module, "CORRECTS_SHAPES", False):
            infer_anew(model)
        tidy(model)
    limit = getattr(module, "LIMIT", None)
    return Made(step, module.TEXT, list(dict.fromkeys(nodes)), conditions, limit)


def apply_steps(source: onnx.ModelProto, steps: Sequence[Step]) -> Rewritten:
    """A rewrite that fails on this graph is left out, since the converter may not need it."""
    model = ir.from_proto(source)
    passes.ShapeInferencePass(check_type=False, strict_mode=False)(model)
    made = []
    for step in steps:
        try:
            made.append(apply_step(model, step))
        except Exception as error:
            print(f"the rewrite '{step.rewrite}' is left out: {error!r}")
            return apply_steps(source, [other for other in steps if other != step])
    made = [item for item in made if item.nodes]
    return Rewritten(ir.to_proto(model) if made else source, made)
