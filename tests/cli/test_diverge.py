from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper

from tests.models import mnn, mslite, ncnn, networks, tflite
from tests.support.product import (
    BUILD,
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
from tools.faults import spoiled


def first_wrong(reference, model, *flags):
    return result("diverge", reference, model, *flags, status=1)["first"]


def converted(model, backend):
    if backend == "mnn":
        return mnn.convert(model, Path("m.mnn"))
    return (
        mslite.convert(model, Path("m.ms"), BUILD) if backend == "mslite" else save("m.onnx", model)
    )


def chain(path, *steps, **weights):
    """Each step is an operator's type, its output, and its other inputs."""
    nodes, last = [], "x"
    for kind, output, *others in steps:
        nodes.append(helper.make_node(kind, [last, *others], [output], f"{output}_node"))
        last = output
    ends = [networks.value("x", [1, 64])], [networks.value(last, [1, 64])]
    return save(
        path, networks.model(nodes, *ends, {name: np.float32(v) for name, v in weights.items()})
    )


@pytest.mark.parametrize("backend", EXTENSIONS)
def test_an_untouched_conversion_names_none_and_finds_every_activation(backend):
    got = result("diverge", TINYNET, tinynet(backend), "--precision", "fp32")
    assert got["first"] is None
    assert [layer["tensor"] for layer in got["layers"]] == [
        node.output[0] for node in onnx.load(TINYNET).graph.node
    ]
    assert {layer["state"] for layer in got["layers"] if layer["type"] == "Relu"} == {"agrees"}


@pytest.mark.parametrize("backend", ["ort", "mnn", "mslite"])
@pytest.mark.parametrize(
    ("layer", "fault"),
    [
        ("stem", "scale"),
        ("block2_pointwise", "channel"),
        ("block5_depthwise", "scale"),
        ("block4_pointwise", "shuffle"),
        ("block7_depthwise", "shuffle"),
    ],
)
def test_the_spoiled_convolution_or_its_fused_activation_is_named(backend, layer, fault):
    first = first_wrong(TINYNET, converted(spoiled(onnx.load(TINYNET), layer, fault), backend))
    assert first["tensor"] in (layer, f"{layer}_relu")


@pytest.mark.parametrize("backend", ["ncnn", "tflite"])
@pytest.mark.parametrize(
    ("weights", "names"), [("CONV_WEIGHTS", ["conv_out", "relu_out"]), ("MIX_WEIGHTS", ["y"])]
)
def test_it_is_named_across_layouts_too(backend, weights, names, monkeypatch):
    module = {"ncnn": ncnn, "tflite": tflite}[backend]
    monkeypatch.setattr(module, weights, getattr(networks, weights) * np.float32(1.05))
    Path("m.tflite").write_bytes(tflite.conv().bytes())
    model = ncnn.conv(Path("m.param")) if backend == "ncnn" else "m.tflite"
    assert first_wrong(small_model("ort", "conv"), model)["tensor"] in names


def test_own_error_is_told_from_inherited_even_below_the_limit():
    steps = [("Tanh", "t"), ("Mul", "m", "k"), ("Add", "a", "two"), ("Add", "s", "back")]
    reference = chain("r.onnx", *steps, k=2, two=0.01, back=-1)
    got = result(
        "diverge", reference, chain("m.onnx", *steps, k=2.0016, two=0.01, back=-1), status=1
    )
    assert (got["first"]["tensor"], got["first"]["operator"]) == ("m", "m_node")
    assert got["layers"][1]["rel_l2"] == pytest.approx(0.0008, rel=1e-3)
    assert got["layers"][3]["state"] == "inherits"


def test_a_small_error_does_not_hide_a_large_one_and_alone_is_harmless():
    steps = [("Mul", "small", "k"), ("Cos", "c"), ("Mul", "large", "j"), ("Add", "y", "b")]
    reference = chain("r.onnx", *steps, k=2, j=3, b=100)
    first = first_wrong(reference, chain("m.onnx", *steps, k=2.002, j=3.15, b=100))
    assert first["tensor"] == "large"
    assert "began at 'small'" in first["reason"]
    assert (
        result("diverge", reference, chain("m.onnx", *steps, k=2.002, j=3, b=100))["first"] is None
    )


def test_an_error_that_large_values_hide_for_a_layer_is_still_inherited():
    steps = [("Mul", "m", "k"), ("Add", "masked", "mask"), ("Relu", "y")]
    mask = [-1e9, 0] * 32
    got = result(
        "diverge",
        chain("r.onnx", *steps, k=2, mask=mask),
        chain("m.onnx", *steps, k=2.1, mask=mask),
        status=1,
    )
    assert [layer["state"] for layer in got["layers"]] == ["jumps", "agrees", "inherits"]


def test_a_scale_that_moves_to_the_next_layer_is_no_fault():
    steps = [("Mul", "m", "k"), ("Add", "a", "b"), ("Mul", "y", "back")]
    got = result(
        "diverge",
        chain("r.onnx", *steps, k=2, b=4, back=3),
        chain("m.onnx", *steps, k=2.2, b=4.4, back=3 / 1.1),
    )
    assert got["first"] is None


def test_a_missing_activation_is_named():
    reference = chain("r.onnx", ("Add", "a", "b"), ("Relu", "r"), ("Cos", "y"), b=-0.7)
    assert (
        first_wrong(reference, chain("m.onnx", ("Add", "a", "b"), ("Cos", "y"), b=-0.7))["tensor"]
        == "r"
    )


def test_the_first_nan_and_the_layers_beyond_fp16_are_named():
    steps = [("Mul", "huge", "k"), ("Div", "small", "k"), ("Pow", "p", "e"), ("Add", "y", "k")]
    reference = chain("r.onnx", *steps, k=1e6, e=2)
    got = result(
        "diverge",
        reference,
        chain("m.onnx", *steps, k=1e6, e=0.5),
        "--input",
        "random:-1:-0.1",
        status=1,
    )
    assert got["first"]["tensor"] == got["first_non_finite"]["tensor"] == "p"
    assert [layer["tensor"] for layer in got["beyond_fp16"]] == ["huge", "y"]


def test_outputs_of_one_shape_with_new_names_are_told_apart_by_value():
    Path("m.param").write_text(
        small_model("ncnn", "two_way")
        .read_text()
        .replace("sum", "out1")
        .replace("difference", "out0")
    )
    Path("m.bin").write_bytes(b"")
    assert result("diverge", small_model("ort", "two_way"), "m.param")["first"] is None


@pytest.mark.parametrize("backend", EXTENSIONS)
def test_one_model_in_fp16_against_fp32(backend):
    got = result(
        "diverge",
        tinynet(backend),
        tinynet(backend),
        "--precision",
        "fp16",
        "--shape",
        "1x3x160x160",
        status=None,
    )
    did_nothing = "fp16_no_effect" in [warning["code"] for warning in got["warnings"]]
    assert (got["first"], got["exit_status"]) == (None, 3 if did_nothing else 0)
    assert sum(layer["state"] == "agrees" for layer in got["layers"]) >= 15


def test_it_says_so_if_showing_the_layers_changes_the_result():
    got = result(
        "diverge",
        one_node("r.onnx", "Relu", [1, 4]),
        script("m.mnn", "shy run"),
        env=SCRIPTED,
        status=1,
    )
    assert got["exposing_changes_outputs"]
    assert any("other outputs" in note for note in got["notes"])


def test_the_reference_must_be_onnx_and_a_damaged_model_is_named():
    assert "ONNX" in refusal("diverge", tinynet("mnn"), TINYNET)
    Path("empty.mnn").write_bytes(b"")
    assert "empty.mnn" in call("diverge", TINYNET, "empty.mnn", status=1).stderr
