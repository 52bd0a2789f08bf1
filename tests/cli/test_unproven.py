"""What was not checked is never a pass."""

import shutil
from pathlib import Path

import numpy as np
import onnx
import pytest
from PIL import Image

from tests.cli.test_conclusion import text_of
from tests.support.checks import graph, node, normal, samples, scaled, verdict, warnings
from tests.support.product import (
    ONCE,
    TINYNET,
    call,
    case,
    notes,
    one_node,
    refusal,
    result,
    small_model,
)

INT64 = onnx.TensorProto.INT64


def unproven(*arguments):
    """The codes of its warnings."""
    got = result("run", *arguments, "--rounds", 1, "--time", 0.02, status=3)
    (item,) = got["cases"]
    assert (item["status"], item["accuracy"]["verdict"], got["ranking"]) == ("unproven",) * 2 + (
        None,
    )
    assert item["latency_ms"]
    return warnings(got)


@pytest.mark.parametrize(
    ("value", "code"), [(0, "dead_reference"), (0.25, "dead_reference"), (np.nan, "only_nan")]
)
def test_two_dead_models_prove_nothing(value, code):
    dead = scaled("dead.onnx", [1, 20], 0, value)
    np.save("x.npy", normal(1, 20))
    assert code in unproven(dead, "--reference", dead, "--input", "x.npy")
    call("compare", dead, dead, status=3)
    call("diverge", dead, dead, "--precision", "fp32", status=3)


def test_files_of_zeros_match_but_the_dump_of_a_dead_model_proves_nothing():
    assert verdict(np.zeros(9), np.zeros(9)) == "pass"
    assert verdict(np.full(9, np.nan), np.full(9, np.nan)) == "unproven"
    dead = scaled("dead.onnx", [1, 20], 0)
    case(dead, "--dump", "dump")
    assert unproven(dead, "--reference", "dump")[0] == "dead_reference"


def test_one_sample_that_finds_something_is_enough():
    relu = one_node("relu.onnx", "Relu", [1, 8])
    folder = samples([-np.ones((1, 8)), normal(1, 8), -np.ones((1, 8))])
    assert case(relu, "--reference", relu, "--input", folder)["status"] == "ok"


def test_outputs_that_ignore_the_generated_inputs_prove_nothing():
    deaf = scaled("deaf.onnx", [1, 20], 0, normal(1, 20))
    assert unproven(deaf, "--reference", deaf) == ["outputs_ignore_inputs"]
    call("compare", deaf, deaf, status=3)


def test_a_check_of_some_outputs_is_whole_only_if_the_user_says_so():
    np.save("three.npy", np.full((1, 4, 5, 6), 3, np.float32))
    flags = [small_model("ort", "two_way"), "--input=a=const:1", "--input=b=const:2"]
    assert unproven(*flags, "--expect", "sum=three.npy") == ["output_without_reference"]
    assert case(*flags, "--expect", "sum=three.npy", "--only", "sum")["status"] == "ok"
    assert "--only summ" in case(*flags, "--expect=sum=three.npy", "--only=summ", status=1)["error"]


def test_an_expected_tensor_that_no_output_uses():
    nodes = [node("Neg", ["x"], [name]) for name in "abc"]
    model = graph("three.onnx", nodes, {"x": [2]}, {name: [2] for name in "abc"})
    np.savez("right.npz", a=np.float32([-1, -1]), other=np.ones(7))
    assert "reference_not_used" in unproven(model, "--input=const:1", "--expect", "right.npz")


def test_a_second_expected_file_for_one_output():
    np.save("a.npy", np.float32([-1, -1]))
    np.save("b.npy", np.float32([7, 7]))
    flags = ["--input=const:1", "--expect=a.npy", "--expect=b.npy"]
    assert unproven(one_node("neg.onnx", "Neg", [2]), *flags) == ["expect_not_used"]


def test_a_reference_folder_that_lacks_an_input_or_the_outputs():
    model = one_node("neg.onnx", "Neg", [1, 4])
    Path("data").mkdir()
    np.savetxt("data/y.txt", [-0.5] * 4)
    assert unproven(model, "--reference", "data") == ["input_filled_in"]
    assert case(model, "--reference", "data", "--input", "const:0.5")["status"] == "ok"
    shutil.move("data/y.txt", "data/x.txt")
    assert "reference_has_nothing" in unproven(model, "--reference", "data")


def test_inputs_that_are_known_to_differ():
    sign = one_node("sign.onnx", "Sign", [1, 8])
    renamed = one_node("renamed.onnx", "Sign", [1, 8], names=("in0", "y"))
    for name, factor in (("a", 1), ("copy", 1), ("b", 2)):
        np.save(name, factor * normal(1, 8))
        case(sign, "--input", f"{name}.npy", "--dump", f"dump_{name}")
    both = [renamed, "--reference", sign, "--input", "x=a.npy", "--input"]
    assert unproven(*both, "in0=b.npy") == ["own_input_values"]
    assert case(*both, "in0=copy.npy")["status"] == "ok"
    assert unproven(sign, "--reference", "dump_a", "--input", "b.npy") == ["inputs_differ"]
    call("compare", "dump_a", "dump_b", status=3)


def test_inputs_of_another_type_are_the_same_inputs():
    np.save("ids.npy", np.arange(8)[None])
    wide, narrow = (
        one_node(f"{kind}.onnx", "Neg", [1, 8], kind) for kind in (INT64, onnx.TensorProto.INT32)
    )
    case(wide, "--input", "ids.npy", "--dump", "wide")
    case(narrow, "--input", "ids.npy", "--reference", "wide", "--dump", "narrow")
    assert result("compare", "wide", "narrow")["warnings"] == []


def test_fp16_that_did_nothing_is_unproven_and_held_to_the_limits_of_fp32():
    right, off = scaled("right.onnx", [1, 50]), scaled("off.onnx", [1, 50], 1.01)
    assert unproven(right, "--reference", right, "--precision", "fp16") == ["fp16_no_effect"]
    wrong = case(off, "--reference", right, "--precision", "fp16", status=1)
    assert wrong["accuracy"]["precision"] == "fp32"
    both = result("run", right, "--reference", right, "--precision", "fp16,fp32", "--time", 0.1)
    assert both["ranking"] == both["ranking"] | {"fastest": 1, "tied": []}
    assert warnings(result("diverge", TINYNET, TINYNET, status=3)) == ["fp16_no_effect"]


def test_where_fp16_did_nothing_the_first_layer_past_its_range_is_named():
    model = scaled("m.onnx", [1, 50], 70_000, 1)
    got = result("run", model, "--reference", model, "--precision=fp16", *ONCE, status=3)
    cure, layer = got["warnings"]
    assert "--on arm" in cure["text"]
    assert (layer["code"], layer["args"]["layer"][:3]) == ("first_beyond_fp16", "'t'")


def test_nan_with_no_reference_is_never_the_fastest():
    root = one_node("root.onnx", "Sqrt", [1, 8])
    assert "nan_on_generated_input" in unproven(root, "--input", "random:-1:1")
    folder = samples([np.ones((1, 8)), normal(1, 8)])
    for source in (f"{folder}/s1.npy", folder):
        assert case(root, "--input", source, status=1)["status"] == "inaccurate"


@pytest.mark.parametrize("kind", ["md", "csv", "xlsx", "junit"])
def test_every_format_says_unproven(kind):
    flags = ["--reference", TINYNET, "--precision", "fp16", *ONCE, f"--{kind}", f"r.{kind}"]
    for text in (call("run", TINYNET, *flags, status=3).stdout, text_of(f"r.{kind}")):
        assert "proves nothing about fp16" in text
        assert "No case is proven right" in text


def test_a_failure_comes_before_an_unproven_model():
    right, wrong = scaled("right.onnx", [1, 9]), scaled("wrong.onnx", [1, 9], 2)
    call("run", right, wrong, "--reference", right, "--precision", "fp16", *ONCE, status=1)


@pytest.mark.parametrize("flag", [["--mean", 127], ["--scale", 0.5], ["--bgr"], ["--letterbox"]])
def test_a_flag_for_pictures_that_applies_to_nothing_is_a_wrong_call(flag):
    np.save("x.npy", normal(1, 3, 160, 160))
    for source in ([], ["--input", "x.npy"]):
        assert flag[0] in refusal("run", TINYNET, *source, *flag)
    assert flag[0] in refusal("compare", "x.npy", "x.npy", *flag)


def test_a_picture_that_the_flag_cannot_change_is_a_wrong_call_too():
    Image.new("RGB", (8, 8)).save("p.png")
    pixels = one_node("bytes.onnx", "Identity", [1, 8, 8, 3], onnx.TensorProto.UINT8)
    assert "integers" in refusal("run", pixels, "--input", "p.png", "--mean", 127)
    grey = one_node("grey.onnx", "Relu", [1, 1, 8, 8])
    assert "grey" in refusal("run", grey, "--input", "p.png", "--bgr")


def layers(path, quantised, gain=1):
    """Thirty layers that each turn the signs. The first ones store their weights as int8."""
    nodes, weights = [], {"step": np.float32(1 / 64), "gain": np.float32(gain)}
    for i in range(30):
        if i < quantised:
            weights[f"q{i}"] = -64 * np.eye(16, dtype=np.int8)
            nodes.append(node("DequantizeLinear", [f"q{i}", "step"], [f"w{i}"]))
        else:
            weights[f"w{i}"] = -np.eye(16, dtype=np.float32)
        nodes.append(node("MatMul", [f"t{i}", f"w{i}"], [f"t{i + 1}"]))
    nodes.append(node("Mul", ["t30", "gain"], ["y"]))
    return graph(path, nodes, {"t0": [1, 16]}, {"y": [1, 16]}, **weights)


@pytest.mark.parametrize(("quantised", "row"), [(1, "fp32"), (3, "fp16"), (20, "int8")])
def test_the_limits_follow_how_much_is_stored_coarsely(quantised, row):
    flags = [layers("port.onnx", quantised, 1.08), "--reference", layers("source.onnx", 0)]
    assert case(*flags, status=int(row != "int8"))["accuracy"]["precision"] == row
    assert case(*flags, "--limits", "fp32", status=1)["accuracy"]["precision"] == "fp32"
    assert "int8 limits" in call("run", *flags, "--limits", "int8", "--time", 0.02).stdout


def test_a_random_model_is_told_so_and_no_layer_after_the_noise_is_blamed():
    def noisy(path, gain):
        nodes = [
            node("MatMul", ["x", "w"], ["before"]),
            node("RandomNormalLike", ["before"], ["noise"]),
            node("Add", ["before", "noise"], ["sum"]),
            node("MatMul", ["sum", "v"], ["y"]),
        ]
        ends = {"x": [8, 16]}, {"y": [8, 16]}
        return graph(path, nodes, *ends, w=gain * normal(16, 16), v=normal(16, 16))

    source = noisy("source.onnx", 1)
    assert "random_output" in unproven(source, "--reference", source)
    shutil.copy(source, "copy.onnx")
    got = result("diverge", source, "copy.onnx", status=3)
    assert (got["first"], "random_output" in warnings(got)) == (None, True)
    assert (
        result("diverge", source, noisy("off.onnx", 1.1), status=1)["first"]["tensor"] == "before"
    )


@pytest.mark.parametrize("name", ["length", "n"])
def test_a_generated_length_exercises_the_model(name):
    def gated(path, gains):
        nodes = [
            node("Less", ["steps", name], ["valid"]),
            node("Where", ["valid", "gains", "zero"], ["w"]),
            node("Mul", ["frames", "w"], ["y"]),
        ]
        inputs = {"frames": [1, 20, 8], name: ([1], INT64)}
        stored = {"steps": np.arange(20)[:, None], "gains": np.float32(gains)[:, None]}
        return graph(path, nodes, inputs, {"y": [1, 20, 8]}, **stored, zero=np.float32(0))

    right, wrong = gated("right.onnx", [1] * 20), gated("wrong.onnx", [1] * 10 + [2] * 10)
    assert "15 of 20" in notes(case(wrong, "--reference", right, status=1))


def test_a_generated_mask_has_ones_and_then_zeros():
    model = one_node("m.onnx", "Identity", [1, 8], INT64, ("attention_mask", "y"))
    folder = case(model, "--dump", "dump")["dump_dir"]
    assert np.load(f"{folder}/y.npy").tolist() == [[1] * 6 + [0] * 2]
