"""Inputs and outputs that converters would lose, rename or transpose."""

import numpy as np
import pytest

from tests.models.networks import noise
from tests.support.product import call, case, onnx_of, result

ALL = "mnn,ncnn,tflite,ms"


def converted(text, to, *flags, **weights):
    """The cases, which have all passed."""
    source = onnx_of("m.onnx", text, **weights)
    made = result("convert", source, "--to", to, "--out", "out", *flags)["cases"]
    assert [item["accuracy"]["verdict"] for item in made] == ["pass"] * len(to.split(","))
    return made


def names(item, side):
    return {tensor["name"] for tensor in item[side]}


def test_an_input_that_nothing_reads_stops_no_port():
    converted("(float[1,4] spare, float[1,6] x) => (float[1,6] y) {y = Relu(x)}", "mnn,ms")


def test_outputs_that_copy_an_input_or_an_output_keep_all_names():
    text = """(float[1,8] x, float[1,8] a)
        => (float[1,8] y, float[1,8] again, float[1,8] next_a, float[1,8] next_b)
        <int64[2] same = {1, 8}> {
        y = Sub(x, a)
        again = Identity(y)
        next_a = Identity(x)
        next_b = Reshape(a, same) }"""
    for item in converted(text, ALL):
        assert names(item, "inputs") == {"x", "a"}
        assert names(item, "outputs") == {"y", "again", "next_a", "next_b"}


def channels_last(height, width, channels):
    return f"""(float[1,{height},{width},{channels}] x) => (float[1,{height},{width},5] y)
        <float mean = {{0.5}}> {{
        centred = Sub(x, mean)
        first = Transpose<perm = [0,3,1,2]>(centred)
        conv = Conv(first, w)
        y = Transpose<perm = [0,2,3,1]>(conv) }}"""


@pytest.mark.parametrize("shape", [(10, 12, 3), (6, 7, 16)])
def test_an_input_that_has_its_channels_last_stays_so(shape):
    for item in converted(channels_last(*shape), "tflite,ms", w=noise(5, shape[2], 1, 1)):
        assert item["inputs"][0]["shape"] == [1, *shape]


def test_a_cube_that_is_stated_to_have_its_channels_last_stays_so():
    weights = noise(5, 6, 1, 1)
    ports = converted(channels_last(6, 6, 6), "tflite,ms,mnn", "--layout", "x=NHWC", w=weights)
    x = noise(1, 6, 6, 6)
    np.save("x.npy", x)
    np.save("y.npy", (x - 0.5) @ weights[:, :, 0, 0].T)
    for port in ports:
        call(
            "run", port["model"], "--input", "x.npy", "--expect", "y.npy", "--time=0", "--rounds=1"
        )


def test_a_decoders_first_step_has_an_empty_cache():
    text = """(float[1,2,3,8] x, float[1,2,p,8] past) => (float[1,2,q,8] present) {
        present = Concat<axis = 2>(past, x) }"""
    converted(text, "tflite,mnn", "--shape", "past=1x2x0x8")
    assert case("m.onnx", "--shape", "past=1x2x0x8")["outputs"][0]["shape"] == [1, 2, 3, 8]


@pytest.mark.parametrize(
    "command", ["run", "compare", "diverge", "profile", "convert", "tune", "gate"]
)
def test_each_command_that_pairs_tensors_has_the_flags_that_its_errors_name(command):
    printed = call(command, "--help").stdout
    assert all(flag in printed for flag in ("--map", "--shape", "--layout", "--signature"))


def test_convert_pairs_as_map_states():
    text = "(float[1,8] x) => (float[1,8] a, float[1,8] b) {a = Neg(x) b = Exp(x)}"
    flags = ["--to", "mnn", "--out", "out", "--map", "a=b", "--map", "b=a"]
    made = result("convert", onnx_of("m.onnx", text), *flags, status=1)
    assert [output["reference"] for output in made["cases"][0]["accuracy"]["outputs"]] == ["a", "b"]
    assert [output["name"] for output in made["cases"][0]["accuracy"]["outputs"]] == ["b", "a"]
