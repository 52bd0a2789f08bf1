"""The small models after faults that people reported, where they lie beside the checkout."""

from pathlib import Path

import onnx
import pytest

from tests.models import mnn
from tests.support.product import ONCE, call, result

PASSING = [
    "compare nms.onnx nms.mnn",
    "compare conv3d.onnx conv3d.mnn",
    "compare old-input.onnx old-input.param",
    "compare tied-rows.ref.npy tied-rows.out.npy --precision fp16",
    "run focus.param --input focus.in.npy --expect focus.ref.npy",
    "run two-signatures.tflite --signature rectify --input features=random",
    "run two-signatures.tflite --signature negate --input features=random",
    "run ports/cache.onnx --shape past=1x0x8",
    "run ports/zipmap.onnx --reference ports/zipmap.onnx",
    "compare ports/relu.onnx ports/relu.ort",
    "compare ports/net.param ports/net.param.bin",
    "convert ports/gru.onnx --to ncnn",
    "convert ports/unused.onnx --to mnn",
    "convert ports/nhwc.onnx --to tflite --input picture.png",
    "convert ports/stream.onnx --to ms",
    "convert ports/cache.onnx --to tflite --input past=ports/empty.npy",
    "convert ports/twice.onnx --to tflite",
    "convert ports/argmax.onnx --to ncnn",
    "convert ports/pool_head.onnx --to mnn",
    "convert ports/dilations.onnx --to all",
    "convert ports/nan-guard.onnx --to all",
    "convert ports/causal-mask.onnx --to all",
    "convert ports/gelu.onnx --to all --input random:-4:4",
]


@pytest.mark.parametrize("command", PASSING)
def test_it_passes(command, shared, tmp_path, monkeypatch):
    monkeypatch.chdir(shared / "faults")
    words = command.split()
    call(*words, *{"run": ONCE, "convert": ["--out", tmp_path], "compare": []}[words[0]])


@pytest.mark.parametrize("name", ["pool", "pool_head"])
def test_the_pool_that_mnn_gives_another_size_is_named(name, shared):
    source = shared / f"faults/ports/{name}.onnx"
    port = mnn.convert(onnx.load(source), Path("unrewritten.mnn"))
    first = result("diverge", source, port, status=1)["first"]
    assert first["type"] == "MaxPool"
    assert "[1,6,7,8]" in first["reason"]
