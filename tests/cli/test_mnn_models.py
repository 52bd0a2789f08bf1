"""Kinds of model that need something of the MNN backend."""

from pathlib import Path

import numpy as np
import onnx
import pytest

from tests.models import mnn
from tests.models.networks import noise
from tests.support.product import case, notes, onnx_of

NMS = """(float[1,40,4] boxes, float[1,1,40] scores) => (float[1,n,4] kept)
    <int64[1] most = {30}, float[1] iou = {0.1}, float[1] least = {0.5}, int64 two = {2}> {
    picked = NonMaxSuppression(boxes, scores, most, iou, least)
    rows = Gather<axis = 1>(picked, two)
    kept = Gather<axis = 1>(boxes, rows) }"""
NON_ZERO = """(float[30] x) => (int64[1,n] y) <float half = {0.5}> {
    large = Greater(x, half)
    y = NonZero(large) }"""


def ported(text, *flags, **weights):
    source = onnx_of("m.onnx", text, **weights)
    return mnn.convert(onnx.load(source), Path("m.mnn"), *flags), "--reference", source


def test_boxes_after_nms_have_the_number_that_their_values_give():
    corners = np.random.default_rng(0).random((1, 40, 2), "f")
    np.save("boxes.npy", np.concatenate([corners, corners + 0.3], axis=2))
    item = case(*ported(NMS), "--input", "boxes=boxes.npy")
    assert (item["accuracy"]["verdict"], item["effective"]["api"]) == ("pass", "module")
    assert 1 < item["outputs"][0]["shape"][1] < 30


def test_the_places_of_large_values_have_their_number_too():
    assert case(*ported(NON_ZERO))["accuracy"]["verdict"] == "pass"


@pytest.mark.parametrize(("kind", "shape"), [("Conv", (5, 3)), ("ConvTranspose", (3, 5))])
def test_a_convolution_in_three_dimensions_runs(kind, shape):
    text = f"""(float[1,3,4,6,7] x) => (float[1,5,4,6,7] y) {{
        y = {kind}<kernel_shape = [3,3,3], pads = [1,1,1,1,1,1]>(x, w) }}"""
    item = case(*ported(text, w=noise(*shape, 3, 3, 3)))
    assert item["accuracy"]["verdict"] == "pass"


@pytest.mark.parametrize("api", ["session", "module"])
def test_an_input_that_nothing_reads_stops_nothing(api):
    text = "(float[1,4] spare, float[1,6] x) => (float[1,6] y) {y = Relu(x)}"
    assert case(*ported(text), "--option", f"mnn.api={api}")["accuracy"]["verdict"] == "pass"


def test_low_memory_is_said_to_quantise_the_activations():
    text = "(float[1,16,8,8] x) => (float[1,16,8,8] y) {y = Conv<kernel_shape = [1,1]>(x, w)}"
    low = ("--option", "mnn.memory=low")
    port = ported(text, "--weightQuantBits", "8", w=noise(16, 16, 1, 1))
    normal, rounded = case(*port), case(*port, *low)
    assert (normal["effective"]["precision"], rounded["effective"]["precision"]) == ("fp32", "int8")
    assert "activations" in notes(rounded)
    errors = [item["accuracy"]["outputs"][0]["rel_l2"] for item in (normal, rounded)]
    assert errors[1] > errors[0]
    assert case(*ported(text, w=noise(16, 16, 1, 1)), *low)["effective"]["precision"] == "fp32"
