"""Most converters read float32 graphs alone. `--variants fp16` halves the port again."""

import numpy as np
import onnx_ir as ir

TEXT = "a graph in fp16 is widened to float32, with its inputs and outputs"
LIMIT = 2e-2
HALF, FLOAT = ir.DataType.FLOAT16, ir.DataType.FLOAT


def replace_in(model: ir.Model) -> list[str]:
    changed = []
    for node in ir.traversal.RecursiveGraphIterator(model.graph):
        for name, item in list(node.attributes.items()):
            if name in ("to", "dtype") and item.value == HALF:
                node.attributes[name] = ir.AttrInt64(name, FLOAT)
            elif item.type == ir.AttributeType.TENSOR and item.value.dtype == HALF:
                node.attributes[name] = ir.AttrTensor(
                    name, ir.tensor(item.value.numpy().astype(np.float32))
                )
        for value in (*node.inputs, *node.outputs):
            if value is None or value.dtype != HALF:
                continue
            if value.const_value is not None:
                value.const_value = ir.tensor(
                    value.const_value.numpy().astype(np.float32), name=value.name
                )
            value.dtype = FLOAT
            changed.append(str(node.name))
    return changed
