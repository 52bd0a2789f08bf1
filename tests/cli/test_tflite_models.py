"""Kinds of model that need something of the TFLite backend."""

import struct

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema

from tests.models.networks import noise
from tests.models.tflite_graph import Graph, options
from tests.support.product import call, case, notes, onnx_of, refusal, result


def names(item, side):
    return [tensor["name"] for tensor in item[side]]


def fused_lstm(w, r, b, intermediates):
    """The weights have ONNX's order of gates: input, output, forget, cell."""
    graph = Graph()
    x, y = graph.tensor("x", [5, 2, 4]), graph.tensor("y", [5, 2, 3])

    def gates(name, values):
        return [graph.constant(f"{name}{i}", np.split(values[0], 4)[i]) for i in (0, 2, 3, 1)]

    state = [graph.variable(name, [2, 3]) for name in "hc"]
    inputs = [x, *gates("w", w), *gates("r", r), -1, -1, -1, *gates("b", b), -1, -1, *state]
    tanh = schema.ActivationFunctionType.TANH
    settings = options("UnidirectionalSequenceLSTM", fusedActivationFunction=tanh, timeMajor=True)
    graph.add("UNIDIRECTIONAL_SEQUENCE_LSTM", [*inputs, -1, -1, -1, -1], y, settings)
    graph.main.operators[0].intermediates = [
        graph.tensor(f"gate{i}", [0]) for i in range(intermediates)
    ]
    return graph.ends([x], [y]).save("m.tflite")


@pytest.mark.parametrize("intermediates", [0, 5])
def test_a_fused_lstm_starts_each_inference_from_zero(intermediates):
    w, r, b = noise(1, 12, 4), noise(1, 12, 3), noise(1, 12)
    text = """(float[5,2,4] x) => (float[5,2,3] y) <int64[1] one = {1}> {
        all = LSTM<hidden_size = 3>(x, w, r, b)
        y = Squeeze(all, one) }"""
    source = onnx_of("m.onnx", text, w=w, r=r, b=np.concatenate([b, 0 * b], axis=1))
    port = fused_lstm(w, r, b, intermediates)
    got = result("run", port, "--reference", source, "--rounds", 1, "--time", 0.05)
    assert got["cases"][0]["accuracy"]["verdict"] == "pass"
    assert "outputs_drift" not in [warning["code"] for warning in got["warnings"]]


def signed():
    """The last signature has an operator that TFLite lacks, as those for training do."""
    graph = Graph()
    for number, (key, kind) in enumerate(
        {"rectify": "RELU", "negate": "NEG", "train": "Flex"}.items()
    ):
        if number:
            graph.next_subgraph()
        x, y = graph.tensor(f"{key}_x:0", [1, 4 + number]), graph.tensor("Call:0", [1, 4 + number])
        graph.add(kind, [x], y)
        graph.ends([x], [y]).sign(key, ["features"], ["result"])
    return graph.save("m.tflite")


@pytest.mark.parametrize(
    ("signature", "x", "y"),
    [("rectify", [1, -2, 3, -4], [1, 0, 3, 0]), ("negate", [1, -2, 3, -4, 5], [-1, 2, -3, 4, -5])],
)
def test_a_signature_is_chosen_and_names_the_ends(signature, x, y):
    np.save("x.npy", np.float32([x]))
    np.save("y.npy", np.float32([y]))
    flags = ["--signature", signature, "--input", "features=x.npy", "--expect", "result=y.npy"]
    item = case(signed(), *flags)
    assert (names(item, "inputs"), names(item, "outputs")) == (["features"], ["result"])
    assert item["accuracy"]["verdict"] == "pass"
    described = result("inspect", "m.tflite", "--signature", signature)
    assert (described["inputs"][0]["shape"], len(described["operators"])) == ([1, len(x)], 1)
    call("compare", "m.tflite", "m.tflite", "--signature", signature)


def test_signatures_are_listed_where_none_or_a_wrong_one_is_chosen():
    assert "'rectify', 'negate', 'train'; 'rectify' is used" in notes(case(signed()))
    assert "it has 'rectify', 'negate'" in case("m.tflite", "--signature", "x", status=1)["error"]
    relu = onnx_of("m.onnx", "(float[4] x) => (float[4] y) {y = Relu(x)}")
    assert "only a TFLite model" in refusal("run", relu, "--signature", "negate")


def test_the_tensors_own_names_still_serve_flags_and_references():
    assert names(case(signed(), "--input", "rectify_x:0=const:1"), "inputs") == ["rectify_x:0"]
    text = '(float[1,4] "rectify_x:0") => (float[1,4] "Call:0") {"Call:0" = Relu("rectify_x:0")}'
    item = case("m.tflite", "--reference", onnx_of("m.onnx", text))
    assert names(item, "outputs") == ["Call:0"]


def cube_source(channels):
    text = f"(float[1,{channels},8,8] x) => (float[1,8,8,8] y) {{y = Conv(x, w)}}"
    return onnx_of("m.onnx", text, w=noise(8, channels, 1, 1))


def cube_port(channels, keeps_nchw, ending="TRANSPOSE"):
    graph = Graph()

    def transposed(source, order, name):
        shape = [graph.main.tensors[source].shape[axis] for axis in order]
        inputs = [source, graph.constant(f"{name}_order", np.int32(order))]
        return graph.add("TRANSPOSE", inputs, graph.tensor(name, shape))

    x = graph.tensor("x", [1, channels, 8, 8] if keeps_nchw else [1, 8, 8, channels])
    weights = graph.constant("w", noise(8, channels, 1, 1).transpose(0, 2, 3, 1))
    inputs = [transposed(x, [0, 2, 3, 1], "last") if keeps_nchw else x, weights]
    inputs.append(graph.constant("b", np.zeros(8, "f")))
    y = graph.tensor("conv" if keeps_nchw else "y", [1, 8, 8, 8])
    graph.add("CONV_2D", inputs, y, options("Conv2D", strideH=1, strideW=1))
    if keeps_nchw and ending == "TRANSPOSE":
        y = transposed(y, [0, 3, 1, 2], "y")
    elif keeps_nchw:
        # The same in two steps, of which neither shows a layout.
        y = transposed(transposed(y, [0, 1, 3, 2], "half"), [0, 2, 1, 3], "y")
    return graph.ends([x], [y]).save("m.tflite")


@pytest.mark.parametrize("channels", [3, 8])
@pytest.mark.parametrize(("keeps_nchw", "ending"), [(False, ""), (True, "TRANSPOSE"), (True, "")])
def test_the_layout_of_a_cube_is_read_from_the_graph(channels, keeps_nchw, ending):
    item = case(cube_port(channels, keeps_nchw, ending), "--reference", cube_source(channels))
    assert item["accuracy"]["verdict"] == "pass"
    assert item["outputs"][0]["layout"] == ("NCHW" if keeps_nchw else "NHWC")


def test_a_stated_layout_overrules_the_guess_but_not_the_sources_graph():
    both = cube_source(3), cube_port(3, keeps_nchw=True)
    call("compare", *both, "--layout", "y=NCHW")
    call("compare", *both, "--layout", "y=NHWC", status=1)
    call("diverge", *both, "--layout", "y=NHWC", status=1)
    assert "Give one of: x, y" in refusal("compare", *both, "--layout", "z=NHWC")
    assert "NAME=NCHW" in refusal("compare", *both, "--layout", "NHWC")


def test_a_source_with_its_channels_last_is_stated_so_with_its_port():
    text = """(float[1,8,8,8] x) => (float[1,8,8,8] y) {
        first = Transpose<perm = [0,3,1,2]>(x)
        conv = Conv(first, w)
        y = Transpose<perm = [0,2,3,1]>(conv) }"""
    both = onnx_of("m.onnx", text, w=noise(8, 8, 1, 1)), cube_port(8, keeps_nchw=False)
    call("compare", *both, "--layout", "x=NHWC", "--layout", "y=nhwc")


def test_files_take_a_stated_layout_too():
    np.save("a.npy", noise(1, 8, 8, 8))
    np.save("b.npy", noise(1, 8, 8, 8).transpose(0, 2, 3, 1))
    call("compare", "a.npy", "b.npy", status=1)
    call("compare", "a.npy", "b.npy", "--layout", "a=NCHW", "--layout", "b=NHWC")


@pytest.mark.parametrize("stored", [0, None])
def test_an_input_may_have_a_size_of_zero(stored):
    graph = Graph()
    past, x = graph.tensor("past", [1, stored, 8]), graph.tensor("x", [1, 3, 8])
    y = graph.tensor("y", [1, 3 if stored == 0 else None, 8])
    graph.add("CONCATENATION", [past, x], y, options("Concatenation", axis=1))
    port = graph.ends([past, x], [y]).save("m.tflite")
    np.save("x.npy", noise(1, 3, 8))
    item = case(port, "--shape", "past=1x0x8", "--input", "x=x.npy", "--expect", "y=x.npy")
    assert item["accuracy"]["verdict"] == "pass"


def test_an_output_of_strings_is_read_as_their_bytes():
    graph = Graph()
    table = graph.tensor("table", [2], "string")
    graph.main.tensors[table].buffer = graph.buffer(struct.pack("<4i", 2, 16, 18, 21) + b"oxcat")
    x, y = graph.tensor("x", [2], "int32"), graph.tensor("y", [2], "string")
    graph.add("GATHER", [table, x], y, options("Gather"))
    port = graph.ends([x], [y]).save("m.tflite")
    np.save("x.npy", np.int32([1, 0]))
    np.save("y.npy", np.int32([list(b"cat"), list(b"ox\0")]))
    assert case(port, "--input", "x.npy", "--expect", "y.npy")["accuracy"]["verdict"] == "pass"


def test_an_output_that_nothing_writes_is_blamed_on_the_converter():
    graph = Graph()
    x, y, lost = (graph.tensor(name, [4]) for name in ("x", "y", "lost"))
    graph.add("RELU", [x], y)
    port = graph.ends([x], [y, lost]).save("m.tflite")
    assert "output 'lost': the converter lost it" in case(port, status=1)["error"]
