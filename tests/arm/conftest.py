import numpy as np
import pytest
from onnx import helper

from tests.models import ncnn, networks
from tests.support.product import BUILD, result, save


@pytest.fixture(autouse=True)
def agent():
    if not (BUILD / "lib/nngauge/agents/linux-aarch64/lib").exists():
        pytest.skip("`make test-arm` builds the standalone agent")


@pytest.fixture
def overflow(own_folder, tmp_path):
    """As ONNX and for ncnn. `grown` is 8 * 300 * 300 times the input; `y` is small again."""
    factors = {"first": 300, "grown": 300, "y": 1 / 720_000}
    nodes, layers, weights, stored, source = [], ["Input x 0 1 x 0=6 1=6 2=8"], {}, b"", "x"
    for name, factor in factors.items():
        matrix = (np.ones((8, 8)) if name == "grown" else np.eye(8)) * factor
        weights[f"{name}_w"] = matrix.astype("f").reshape(8, 8, 1, 1)
        nodes.append(networks.conv_node(name, [source, f"{name}_w"], name, 1))
        layers.append(f"Convolution {name} 1 1 {source} {name} 0=8 1=1 6=64")
        stored += ncnn.tagged(matrix)
        source = name
    ends = ([helper.make_tensor_value_info(name, 1, [1, 8, 6, 6])] for name in "xy")
    source = save(tmp_path / "overflow.onnx", networks.model(nodes, *ends, weights))
    return source, ncnn.save(tmp_path / "overflow.param", layers, stored)


@pytest.fixture
def slim(shared):
    """The model in five formats, and the flags that check it against its source on a photo."""
    folder = shared / "models"
    source = folder / "ultraface/version-slim-320_simplified.onnx"
    names = ["slim-320.mnn", "slim_320.param", "version-slim-320_without_postprocessing.tflite"]
    (made,) = result("convert", source, "--to=ms", "--out=ms")["conversions"][0]["files"]
    flags = ["--reference", source, "--input", folder / "derived/slim320_astronaut_input.npy"]
    return [source, *(folder / "ultraface" / name for name in names), made], flags
