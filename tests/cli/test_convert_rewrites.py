"""Patterns that the real converters refuse or get wrong, through `convert`."""

import numpy as np
import pytest

from tests.models.networks import noise
from tests.rewrites.patterns import LOWEST, PATTERNS, attention
from tests.support.product import onnx_of, python_outputs, result, save


def convert(source, to, *flags, status=0):
    return result("convert", source, "--to", to, "--out", "out", *flags, status=status)


def rewrites(got):
    return [[item["name"] for item in made["rewrites"]] for made in got["conversions"]]


def warnings(got, code):
    return [warning["text"] for warning in got["warnings"] if warning["code"] == code]


def padded_on_the_left():
    """The first row of a causal mask then has no key at all."""
    np.savez("x.npz", q=noise(1, 2, 6, 4), k=noise(1, 2, 4, 6), mask=[[0, 1, 1, 1, 0, 1]])
    return "--input=x.npz"


def test_pytorchs_attention_passes_on_all_four_with_no_warning():
    got = convert(save("m.onnx", attention(LOWEST).model()), "all", padded_on_the_left())
    assert [item["status"] for item in got["cases"]] == ["ok"] * 4
    assert rewrites(got)[1] == ["nan_guard", "gather_nd", "float_masks"]
    assert not warnings(got, "rewrite_condition")


def test_a_rewrite_is_left_out_for_an_input_that_breaks_its_condition():
    source = save("m.onnx", attention(-np.inf).model())
    np.savez("whole.npz", q=noise(1, 2, 6, 4), k=noise(1, 2, 4, 6), mask=np.ones((1, 6), int))
    usual = convert(source, "ms", "--input=whole.npz")
    assert "wholly masked" in warnings(usual, "rewrite_condition")[0]
    other = convert(source, "ms", padded_on_the_left())
    assert rewrites(other)[0][0] == "masked_rows"
    assert "'nan_guard' is left out" in other["conversions"][0]["steps"][0]


@pytest.mark.parametrize(
    ("name", "index", "to"),
    [
        ("exact_gelu", 0, "mnn"),
        ("unit_dilations", 0, "ms"),
        ("layer_norm_epsilon", 0, "ms"),
        ("ceil_mode", 0, "mnn"),
        ("arg_max", 0, "ncnn"),
        ("reduce_one_axis", 0, "ncnn"),
        ("constant_outputs", 0, "mnn"),
        ("resize_by_matmul", 0, "mnn"),
        ("layer_norm_axes", 0, "ncnn"),
    ],
)
def test_a_pattern_passes_by_its_rewrite(name, index, to):
    got = convert(save("m.onnx", PATTERNS[name][index].model()), to, "--input=random:-4:4")
    assert name in rewrites(got)[0]
    assert got["cases"][0]["accuracy"]["outputs"][0]["rel_l2"] < 1e-5


def test_a_port_that_does_not_load_has_its_node_named():
    text = """(float[1,6,10] x) => (float[1,6,10] y) {
        [embed] a = MatMul(x, w)  [pick] b = Hardmax<axis = -1>(a)  [scale] y = Mul(b, x) }"""
    found = convert(onnx_of("m.onnx", text, w=noise(10, 10)), "ncnn", status=1)["conversions"][0]
    assert (found["refusal"]["stage"], found["refusal"]["nodes"]) == ("does_not_run", ["pick"])
    assert found["refusal"]["parts"][0]["nodes"][0]["attributes"] == {"axis": "-1"}


def test_a_wrong_port_gets_a_reproducer_that_is_wrong_too():
    """1e-9 is 0 in fp16, and made-up weights would hide that."""
    text = "(float[1,8] x) => (float[1,8] y) {a = Tanh(x) [small] b = MatMul(a, tiny) y = Sin(b)}"
    source = onnx_of("m.onnx", text, tiny=noise(8, 8) * np.float32(1e-9))
    found = convert(source, "onnx", "--variants=fp16", status=1)["conversions"][0]["refusal"]
    assert (found["stage"], found["nodes"], found["real_weights"]) == ("wrong", ["small"], True)
    inputs = np.load(found["parts"][0]["inputs"])
    assert python_outputs(found["reproducer"], **inputs)[0].all()
    convert(found["reproducer"], "onnx", "--variants=fp16", status=1)


def test_a_cache_of_four_axes_keeps_its_layout_at_both_ends():
    text = """(float[1,3,6,7] x, float[1,2,5,8] past)
        => (float[1,4,6,7] y, float[1,2,5,8] present) {
        y = Conv(x, w)  present = Softmax(past) }"""
    for item in convert(onnx_of("m.onnx", text, w=noise(4, 3, 1, 1)), "tflite,ms")["cases"]:
        shapes = {end["name"]: end["shape"] for end in item["inputs"] + item["outputs"]}
        assert shapes["x"] == [1, 6, 7, 3]
        assert shapes["past"] == shapes["present"] == [1, 2, 5, 8]


def test_an_output_that_is_listed_twice_is_ported_once():
    source = onnx_of("m.onnx", "(float[1,6] x) => (float[1,6] y, float[1,6] y) {y = Relu(x)}")
    assert [len(item["outputs"]) for item in convert(source, "mnn,ncnn,ms")["cases"]] == [1] * 3


def test_tied_weights_that_are_stored_twice_are_named():
    text = """(int64[1,5] ids) => (float[1,5,900] y) {
        rows = Gather(table, ids)  columns = Transpose(table)  y = MatMul(rows, columns) }"""
    got = convert(onnx_of("m.onnx", text, table=noise(900, 32)), "mnn")
    assert "the tied weights 'table'" in warnings(got, "port_larger")[0]


def test_a_port_for_the_npu_keeps_its_clip_apart_and_is_unproven_on_a_cpu():
    text = """(float[1,3,6,7] x) => (float[1,4,6,7] y) <float low = {0}, float high = {6}> {
        a = Conv(x, w)  y = Clip(a, low, high) }"""
    source = onnx_of("m.onnx", text, w=noise(4, 3, 1, 1))
    convert(source, "ms")
    assert "Minimum" not in result("inspect", "out/m.ms")["operators"]
    item = convert(source, "ms", "--device=npu", status=3)["cases"][0]
    assert (item["status"], item["accuracy"]["outputs"][0]["verdict"]) == ("unproven", "pass")
    assert {"Maximum", "Minimum"} <= set(result("inspect", "out/m.ms")["operators"])
