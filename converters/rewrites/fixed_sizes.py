"""What ONNX Runtime's folding has left: above all an If whose choice follows from the sizes."""

import onnx_ir as ir
from onnx_ir.passes import common as passes
from onnxscript import optimizer

TEXT = "sizes, and branches that depend on them alone, are worked out in advance"
CORRECTS_SHAPES = True
MAX_VALUES = 1 << 24


def undecided(model: ir.Model) -> list[str]:
    nodes = ir.traversal.RecursiveGraphIterator(model.graph)
    return [str(node.name) for node in nodes if node.op_type in ("If", "Shape")]


def replace_in(model: ir.Model) -> list[str]:
    before, modified = undecided(model), True
    # Each branch that is chosen makes more sizes known.
    while modified:
        modified = optimizer.fold_constants(
            model,
            onnx_shape_inference=True,
            input_size_limit=MAX_VALUES,
            output_size_limit=MAX_VALUES,
            should_fold=lambda node: node.op_type == "ConstantOfShape" or None,
        ).modified
        passes.RemoveUnusedNodesPass()(model)
    after = set(undecided(model))
    return [name for name in before if name not in after]
