"""Patterns that converters refuse or get wrong, each with its replacement in a file of that name.

A file has TEXT for the report, and `replace(op, node)`, which gives the node's new outputs or
raises Unfit. One that changes the whole model has `replace_in(model)` instead, which gives the
names of the nodes, and may have a CONDITION. Any file may state:

- OP_TYPES, the nodes that it replaces, if those are not the ones that give the pattern away;
- LIMIT, the relative L2 error that it may add, if it changes the arithmetic;
- CORRECTS_SHAPES, if the shapes that were inferred for the old node may be wrong.
"""

from collections.abc import Callable
from typing import NamedTuple

import onnx
from onnx import TensorProto


class Rewrite(NamedTuple):
    op_types: str  # Empty for any.
    first: str = (
        ""  # Where it is known to be needed: "npu", a target, or as in "mnn-fp32", "ms-npu".
    )
    wanted: Callable[[onnx.ModelProto], bool] = lambda _: True

    def suits(self, op_types: set[str], model: onnx.ModelProto) -> bool:
        own = set(self.op_types.split())
        return bool(own & op_types or not own) and self.wanted(model)


def holds_fp16(model: onnx.ModelProto) -> bool:
    kinds = [tensor.data_type for tensor in model.graph.initializer]
    kinds += [value.type.tensor_type.elem_type for value in model.graph.input]
    return TensorProto.FLOAT16 in kinds


def has_constant_output(model: onnx.ModelProto) -> bool:
    constants = {tensor.name for tensor in model.graph.initializer}
    constants |= {node.output[0] for node in model.graph.node if node.op_type == "Constant"}
    return any(value.name in constants for value in model.graph.output)


def has_conv_1d(model: onnx.ModelProto) -> bool:
    kernels = {tensor.name for tensor in model.graph.initializer if len(tensor.dims) == 3}
    return any(node.op_type == "Conv" and node.input[1] in kernels for node in model.graph.node)


RECURRENT = "LSTM GRU RNN"

# They are made in this order, and a search for a cure tries them in it.
REWRITES = {
    "fixed_sizes": Rewrite("If Shape", "ncnn tflite ms om"),
    "widen_fp16": Rewrite("", "ms ncnn npu", holds_fp16),
    "dynamic_quantisation": Rewrite("DynamicQuantizeLinear", "ms ncnn npu"),
    "static_quantisation": Rewrite("DequantizeLinear", "ncnn om"),
    "ceil_mode": Rewrite("MaxPool AveragePool", "mnn ncnn tflite ms om"),
    "idle_reshape": Rewrite("Reshape", "ncnn"),
    "stated_reshape": Rewrite("Reshape"),
    "unit_dilations": Rewrite("MaxPool AveragePool", "ms npu"),
    "nan_guard": Rewrite("IsNaN", "mnn ncnn ms npu"),
    "masked_rows": Rewrite("IsNaN", "mnn ncnn ms npu"),
    "is_nan": Rewrite("IsNaN", "ms npu"),
    "gather_nd": Rewrite("GatherND", "ncnn ms npu"),
    "float_masks": Rewrite("Where Cast", "ncnn ms npu"),
    "cast_to_bool": Rewrite("Cast", "npu"),
    "exact_gelu": Rewrite("Gelu", "mnn-fp32"),
    "einsum": Rewrite("Einsum", "ms npu"),
    "matmul_five_axes": Rewrite("MatMul", "npu"),
    "negative_pad": Rewrite("Pad", "ms npu"),
    "pad_by_concat": Rewrite("Pad"),
    "negative_indices": Rewrite("Gather", "npu"),
    "gather_bytes": Rewrite("Gather", "npu"),
    "gather_slices": Rewrite("Gather", "ncnn"),
    "gather_elements": Rewrite("GatherElements", "npu"),
    "or_equal": Rewrite("LessOrEqual GreaterOrEqual", "npu"),
    "squeeze": Rewrite("Squeeze Unsqueeze Flatten", "npu"),
    "pairs": Rewrite("Sum Mean Max Min", "npu"),
    "split": Rewrite("Split"),
    "expand": Rewrite("Expand Tile"),
    "cumulative_sum": Rewrite("CumSum"),
    "triangle": Rewrite("Trilu"),
    "padded_pool": Rewrite("MaxPool AveragePool"),
    "plain_resize": Rewrite("Resize Upsample"),
    "resize_by_matmul": Rewrite("Resize Upsample"),
    "arg_max": Rewrite("ArgMax ArgMin", "ncnn"),
    "grouped_conv_1d": Rewrite("Conv", "tflite", has_conv_1d),
    "conv_1d": Rewrite("Conv ConvTranspose"),
    "instance_norm": Rewrite("InstanceNormalization", "ncnn ms"),
    "reduce_one_axis": Rewrite("ReduceMean ReduceSum ReduceL1 ReduceL2 ReduceSumSquare", "ncnn"),
    "max_by_pool": Rewrite("ReduceMax ReduceMin", "ncnn"),
    "layer_norm_axes": Rewrite("LayerNormalization"),
    "layer_norm_epsilon": Rewrite("LayerNormalization", "ms"),
    "zero_state": Rewrite(RECURRENT),
    "last_state": Rewrite(RECURRENT, "ncnn"),
    "unrolled_steps": Rewrite(RECURRENT),
    "function_body": Rewrite(""),
    "constant_outputs": Rewrite("", "mnn ncnn tflite ms om", has_constant_output),
    "unfused_clip": Rewrite("Clip", "ms-npu"),
    "int32": Rewrite("", "om"),
    "opset_18": Rewrite("", "om"),
}
