"""Makes tinynet, a small MobileNet-like classifier with seeded weights, in five formats.

It has learnt nothing: it is there to be measured and compared. After `make test`, from the root:

    ~/.cache/nngauge/test-python/bin/python -m examples.make_tinynet
"""

import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

FOLDER = Path(__file__).parent / "tinynet"
INPUT_SHAPE = [1, 3, 160, 160]
CLASSES = 10
STEM_CHANNELS = 16
# Output channels and stride. A block that changes neither is residual.
BLOCKS = [(32, 2), (32, 1), (64, 2), (64, 1), (64, 1), (96, 2), (96, 1)]

Floats = NDArray[np.float32]


class Builder:
    """Adds layers, and runs what it has so far on sample images to scale the next one."""

    def __init__(self) -> None:
        self.random = np.random.default_rng(1)
        self.nodes: list[onnx.NodeProto] = []
        self.weights: dict[str, Floats] = {}
        # Noise of several brightnesses and contrasts.
        noise = self.random.uniform(-1, 1, (16, *INPUT_SHAPE[1:]))
        contrast = self.random.uniform(0.3, 1, (16, 3, 1, 1))
        brightness = self.random.uniform(-0.5, 0.5, (16, 3, 1, 1))
        self.samples = (noise * contrast + brightness).astype(np.float32)

    def model(self, batch: int, output: onnx.ValueInfoProto) -> onnx.ModelProto:
        image = helper.make_tensor_value_info("image", TensorProto.FLOAT, [batch, *INPUT_SHAPE[1:]])
        stored = [numpy_helper.from_array(values, name) for name, values in self.weights.items()]
        graph = helper.make_graph(self.nodes, "tinynet", [image], [output], stored)
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)

    def add(self, kind: str, name: str, inputs: list[str], **attributes: int | list[int]) -> str:
        node = helper.make_node(kind, inputs, [name], name)
        node.attribute.extend(helper.make_attribute(*item) for item in attributes.items())
        self.nodes.append(node)
        return name

    def weighted(
        self, kind: str, name: str, source: str, shape: list[int], **attributes: int | list[int]
    ) -> str:
        """Gives each channel mean 0 and variance 1 on the samples, as a folded BatchNorm would.

        Without that, deep random layers give nearly the same output for every input.
        """
        weight, bias = f"{name}.weight", f"{name}.bias"
        self.weights[weight] = self.random.standard_normal(shape, np.float32)
        self.weights[bias] = np.zeros(shape[0], np.float32)
        self.add(kind, name, [source, weight, bias], **attributes)
        so_far = self.model(len(self.samples), onnx.ValueInfoProto(name=name))
        session = onnxruntime.InferenceSession(so_far.SerializeToString())
        channels = session.run(None, {"image": self.samples})[0].swapaxes(0, 1)
        channels = channels.reshape(shape[0], -1)
        spread = channels.std(axis=1)
        self.weights[weight] /= spread.reshape(-1, *[1] * (len(shape) - 1))
        self.weights[bias] = -channels.mean(axis=1) / spread
        return name

    def conv(self, name: str, source: str, shape: list[int], stride: int = 1) -> str:
        """`shape` is that of the weights; with one input channel it is depthwise."""
        kernel = shape[2:]
        # MindSpore Lite's converter needs every attribute spelt out.
        return self.weighted(
            "Conv",
            name,
            source,
            shape,
            kernel_shape=kernel,
            pads=[kernel[0] // 2] * 4,
            strides=[stride] * 2,
            dilations=[1, 1],
            group=shape[0] if shape[1] == 1 else 1,
        )

    def relu(self, source: str) -> str:
        return self.add("Relu", f"{source}_relu", [source])

    def block(self, name: str, source: str, before: int, after: int, stride: int) -> str:
        spatial = self.relu(self.conv(f"{name}_depthwise", source, [before, 1, 3, 3], stride))
        mixed = self.conv(f"{name}_pointwise", spatial, [after, before, 1, 1])
        if before == after and stride == 1:
            mixed = self.add("Add", f"{name}_residual", [source, mixed])
        return self.relu(mixed)


def tinynet() -> onnx.ModelProto:
    net = Builder()
    channels = STEM_CHANNELS
    last = net.relu(net.conv("stem", "image", [channels, 3, 3, 3], stride=2))
    for index, (after, stride) in enumerate(BLOCKS, 1):
        last = net.block(f"block{index}", last, channels, after, stride)
        channels = after
    pooled = net.add("Flatten", "features", [net.add("GlobalAveragePool", "pool", [last])])
    net.weighted("Gemm", "logits", pooled, [CLASSES, channels], transB=1)
    model = net.model(1, helper.make_tensor_value_info("logits", TensorProto.FLOAT, [1, CLASSES]))
    onnx.checker.check_model(model, full_check=True)
    return model


def main() -> None:
    source = FOLDER / "tinynet.onnx"
    onnx.save(tinynet(), source)
    program = FOLDER.parents[1] / "build/nngauge"
    flags = ["--to", "all", "--out", str(FOLDER), "--overwrite"]
    subprocess.run([program, "convert", source, *flags], check=True)


if __name__ == "__main__":
    main()
