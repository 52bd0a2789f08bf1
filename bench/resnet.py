"""A ResNet-18 with seeded weights, as PyTorch exports it: BatchNorm is folded away."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


def resnet18() -> onnx.ModelProto:
    random = np.random.default_rng(0)
    nodes: list[onnx.NodeProto] = []
    stored: list[onnx.TensorProto] = []

    def add(kind: str, *inputs: str, **attributes: int | list[int]) -> str:
        name = f"{kind.lower()}{len(nodes)}"
        nodes.append(helper.make_node(kind, inputs, [name], name))
        nodes[-1].attribute.extend(helper.make_attribute(*item) for item in attributes.items())
        return name

    def weights(*shape: int) -> list[str]:
        values = random.standard_normal(shape) * np.sqrt(1.5 / np.prod(shape[1:]))
        for part in (values, 0.1 * random.standard_normal(shape[0])):
            stored.append(numpy_helper.from_array(part.astype(np.float32), f"w{len(stored)}"))
        return [tensor.name for tensor in stored[-2:]]

    def conv(source: str, before: int, after: int, kernel: int, stride: int) -> str:
        window = {"kernel_shape": [kernel] * 2, "pads": [kernel // 2] * 4, "strides": [stride] * 2}
        return add(
            "Conv",
            source,
            *weights(after, before, kernel, kernel),
            dilations=[1, 1],
            group=1,
            **window,
        )

    last = add("Relu", conv("image", 3, 64, 7, 2))
    last = add("MaxPool", last, kernel_shape=[3, 3], pads=[1] * 4, strides=[2, 2])
    before = 64
    for after in (64, 64, 128, 128, 256, 256, 512, 512):
        stride = after // before
        branch = conv(add("Relu", conv(last, before, after, 3, stride)), after, after, 3, 1)
        shortcut = last if stride == 1 else conv(last, before, after, 1, stride)
        last, before = add("Relu", add("Add", branch, shortcut)), after
    last = add(
        "Gemm", add("Flatten", add("GlobalAveragePool", last)), *weights(1000, 512), transB=1
    )

    image = helper.make_tensor_value_info("image", TensorProto.FLOAT, [1, 3, 224, 224])
    logits = helper.make_tensor_value_info(last, TensorProto.FLOAT, [1, 1000])
    graph = helper.make_graph(nodes, "resnet18", [image], [logits], stored)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
