"""A ResNet-18 as PyTorch exports it: BatchNorm is folded away."""

from collections.abc import Mapping

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from bench.common import Array


def folded(trained: Mapping[str, Array], layer: str) -> tuple[Array, Array]:
    """A layer's weights and bias, by the names that torchvision and timm use."""
    if layer == "fc":
        return trained["fc.weight"], trained["fc.bias"]
    norm = layer.replace("conv", "bn").replace("downsample.0", "downsample.1")
    gain = trained[f"{norm}.weight"] / np.sqrt(trained[f"{norm}.running_var"] + 1e-5)
    bias = trained[f"{norm}.bias"] - gain * trained[f"{norm}.running_mean"]
    return trained[f"{layer}.weight"] * gain[:, None, None, None], bias


def resnet18(trained: Mapping[str, Array] | None = None) -> onnx.ModelProto:
    """Its weights are seeded unless trained ones are given."""
    random = np.random.default_rng(0)
    nodes: list[onnx.NodeProto] = []
    stored: list[onnx.TensorProto] = []

    def add(kind: str, *inputs: str, **attributes: int | list[int]) -> str:
        name = f"{kind.lower()}{len(nodes)}"
        nodes.append(helper.make_node(kind, inputs, [name], name))
        nodes[-1].attribute.extend(helper.make_attribute(*item) for item in attributes.items())
        return name

    def seeded(shape: tuple[int, ...]) -> tuple[Array, Array]:
        values = random.standard_normal(shape) * np.sqrt(1.5 / np.prod(shape[1:]))
        return values, 0.1 * random.standard_normal(shape[0])

    def weights(layer: str, *shape: int) -> list[str]:
        for part in folded(trained, layer) if trained else seeded(shape):
            stored.append(numpy_helper.from_array(part.astype(np.float32), f"w{len(stored)}"))
        return [tensor.name for tensor in stored[-2:]]

    def conv(layer: str, source: str, before: int, after: int, kernel: int, stride: int) -> str:
        window = {"kernel_shape": [kernel] * 2, "pads": [kernel // 2] * 4, "strides": [stride] * 2}
        return add(
            "Conv",
            source,
            *weights(layer, after, before, kernel, kernel),
            dilations=[1, 1],
            group=1,
            **window,
        )

    last = add("Relu", conv("conv1", "image", 3, 64, 7, 2))
    last = add("MaxPool", last, kernel_shape=[3, 3], pads=[1] * 4, strides=[2, 2])
    before = 64
    for index, after in enumerate((64, 64, 128, 128, 256, 256, 512, 512)):
        block, stride = f"layer{index // 2 + 1}.{index % 2}", after // before
        branch = add("Relu", conv(f"{block}.conv1", last, before, after, 3, stride))
        branch = conv(f"{block}.conv2", branch, after, after, 3, 1)
        if stride > 1:
            last = conv(f"{block}.downsample.0", last, before, after, 1, stride)
        last, before = add("Relu", add("Add", branch, last)), after
    last = add(
        "Gemm", add("Flatten", add("GlobalAveragePool", last)), *weights("fc", 1000, 512), transB=1
    )

    image = helper.make_tensor_value_info("image", TensorProto.FLOAT, [1, 3, 224, 224])
    logits = helper.make_tensor_value_info(last, TensorProto.FLOAT, [1, 1000])
    graph = helper.make_graph(nodes, "resnet18", [image], [logits], stored)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
