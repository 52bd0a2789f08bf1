"""The main jobs on a real runtime. `make portable` runs these on its builds too."""

import json
from pathlib import Path

import numpy as np
import onnx
import openpyxl
from PIL import Image

from tests.support.product import TINYNET, call, case, python_outputs, result, save
from tools.faults import spoiled

IMAGE = np.random.default_rng(0).random((1, 3, 160, 160), np.float32)


def test_onnx_runtime_gives_what_its_python_package_gives():
    np.savez_compressed("x.npz", image=IMAGE)
    (expected,) = python_outputs(TINYNET, image=IMAGE)
    np.savetxt("y.txt", expected)
    item = case(TINYNET, "--input", "x.npz", "--expect", "y.txt", "--dump", "d")
    assert item["accuracy"]["verdict"] == "pass"
    np.testing.assert_allclose(np.load(f"{item['dump_dir']}/logits.npy"), expected, atol=1e-4)


def test_a_timed_run_of_a_picture_makes_its_workbook():
    Image.fromarray((IMAGE[0].transpose(1, 2, 0) * 255).astype("uint8")).save("photo.jpg")
    flags = ["--input", "photo.jpg", "--rounds", 6, "--time", 0.1, "--threads", 2]
    call("run", TINYNET, *flags, "--json", "r.json", "--xlsx", "r.xlsx")
    (item,) = json.loads(Path("r.json").read_text())["cases"]
    low, high = item["latency_ms"]["ci95"]
    assert 0 < low <= item["latency_ms"]["median"] <= high
    assert openpyxl.load_workbook("r.xlsx").worksheets[0]["B2"].value == TINYNET.name


def test_the_spoiled_layer_is_named_and_the_operators_are_timed():
    wrong = save("wrong.onnx", spoiled(onnx.load(TINYNET), "block2_pointwise", "scale"))
    assert result("diverge", TINYNET, wrong, status=1)["first"]["tensor"] == "block2_pointwise"
    operators = result("profile", TINYNET, "--time", 0.1)["operators"]
    assert sum(item["kind"] == "depthwise convolution" for item in operators) == 7
