"""`compare` on models, against ONNX Runtime's Python package and arithmetic."""

from pathlib import Path

import numpy as np
import onnx
import pytest

from tests.models import networks
from tests.support.product import (
    EXTENSIONS,
    SCRIPTED,
    TINYNET,
    call,
    one_node,
    refusal,
    result,
    save,
    script,
    small_model,
    tinynet,
)


def times(path, factor, dtype=np.float32):
    nodes = [
        onnx.helper.make_node("Cast", ["k"], ["wide"], to=onnx.TensorProto.FLOAT),
        onnx.helper.make_node("Mul", ["x", "wide"], ["y"]),
    ]
    ends = ([networks.value(name, [1, 4096])] for name in "xy")
    return save(path, networks.model(nodes, *ends, {"k": np.full((1, 4096), factor, dtype)}))


@pytest.mark.parametrize("flags", [[], ["--in-process"]])
@pytest.mark.parametrize("backend", EXTENSIONS)
def test_each_port_agrees_with_its_source(backend, flags):
    found = result("compare", TINYNET, tinynet(backend), *flags)
    assert [one["verdict"] for one in found["comparisons"]] == ["pass"]
    assert "noise" in "\n".join(found["notes"])


def test_the_error_is_that_of_the_given_input_and_shape():
    values = np.random.default_rng(0).standard_normal((1, 50), np.float32)
    np.save("x.npy", values)
    models = [one_node(f"{kind}.onnx", kind, [1, "n"]) for kind in ("Identity", "Relu")]
    found = result("compare", *models, "--input=x.npy", "--shape=1x50", status=1)
    assert found["comparisons"][0]["outputs"][0]["max_abs"] == pytest.approx(-values.min())


def test_each_candidate_is_held_to_the_limits_of_its_own_weights():
    factor = 1 + 2**-8
    models = times("a.onnx", 1), times("b.onnx", factor), times("c.onnx", factor, np.float16)
    found = result("compare", *models, status=1)["comparisons"]
    assert [one["verdict"] for one in found] == ["fail", "pass"]


def test_a_model_that_does_not_run_is_named():
    Path("cut.onnx").write_bytes(TINYNET.read_bytes()[:999])
    assert "cut.onnx: " in call("compare", TINYNET, "cut.onnx", status=1).stderr
    models = script("good.mnn", ""), script("bad.mnn", "crash run")
    assert "bad.mnn: RunModel" in call("compare", *models, status=1, env=SCRIPTED).stderr


def test_what_it_cannot_do_points_to_run():
    np.save("y.npy", np.ones(3))
    assert "--expect" in refusal("compare", TINYNET, "y.npy")
    assert "for models" in refusal("compare", "y.npy", "y.npy", "--input=y.npy")
    Path("samples").mkdir()
    for name in "ab":
        np.save(f"samples/{name}", np.ones((1, 3, 9, 9), np.float32))
    conv = small_model("ort", "conv")
    assert "--reference" in refusal("compare", conv, conv, "--input=samples")
