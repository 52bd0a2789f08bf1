"""Kinds of model that need something of the ONNX Runtime backend."""

from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest

from tests.models import networks
from tests.models.networks import noise
from tests.support.product import call, case, cases, notes, onnx_of, result, save


def as_ort(source, path):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = path
    onnxruntime.InferenceSession(source, options)
    return path


def test_an_ort_file_runs_and_is_found_in_a_folder():
    Path("app").mkdir()
    source = save("m.onnx", networks.dynamic())
    port = as_ort(source, "app/m.ort")
    (item,) = cases("app", "--reference", source, "--shape", "1x3x7x5")
    assert (item["model"], item["accuracy"]["verdict"]) == (port, "pass")
    described = result("inspect", port)
    assert described["operators"] == {"Conv": 2, "Relu": 1}
    assert described["inputs"][0]["shape"] == [1, 3, -1, -1]
    Path(port).write_bytes(Path(port).read_bytes()[:300])
    assert "truncated" in case(port, status=1)["error"]


def test_an_ort_file_says_that_its_weights_are_int8():
    text = """(float[1,8] x) => (float[1,8] y) <float scale = {0.02}> {
        real = DequantizeLinear(w, scale)
        y = MatMul(x, real) }"""
    source = onnx_of("m.onnx", text, w=(noise(8, 8) * 30).astype(np.int8))
    assert result("inspect", as_ort(source, "m.ort"))["weights"] == "int8"


def classifier(path, labels):
    text = f"""(float[2,3] x) => (float[2,3] p, string[2] label, seq(map(string, float)) by_class)
        <string[3] names = {{{labels}}}> {{
        p = Softmax(x)
        best = ArgMax<axis = 1, keepdims = 0>(p)
        label = Gather(names, best)
        by_class = ai.onnx.ml.ZipMap<classlabels_strings = ["c", "a", "b"]>(p) }}"""
    return onnx_of(path, text)


def test_strings_and_maps_are_read_and_checked():
    x = np.float32([[3, 1, 2], [0, 4, 1]])
    p = np.exp(x) / np.exp(x).sum(axis=1, keepdims=True)
    label = np.int32([list(b"ox\0"), list(b"cat")])
    for name, values in {"x": x, "p": p, "label": label, "by_class": p[:, [1, 2, 0]]}.items():
        np.save(name, values)
    model = classifier("m.onnx", '"ox", "cat", "dog"')
    expected = [f"--expect={name}={name}.npy" for name in ("p", "label", "by_class")]
    item = case(model, "--input", "x.npy", *expected)
    assert [output["verdict"] for output in item["accuracy"]["outputs"]] == ["pass"] * 3
    assert "the keys are left out" in notes(item)
    other = classifier("other.onnx", '"ox", "cbt", "dog"')
    wrong = case(other, "--reference", model, "--input", "x.npy", status=1)["accuracy"]["outputs"]
    assert [output["verdict"] for output in wrong] == ["pass", "fail", "pass"]
    call("diverge", model, other, "--input", "x.npy", status=1)


@pytest.mark.parametrize(("sizes", "shape"), [("3, 3", [2, 3]), ("2, 4", [6])])
def test_a_sequence_is_read_item_after_item(sizes, shape):
    text = f"""(float[6] x) => (seq(float[n]) y) <int64[2] sizes = {{{sizes}}}> {{
        y = SplitToSequence(x, sizes) }}"""
    np.save("x.npy", noise(6))
    item = case(onnx_of("m.onnx", text), "--input", "x.npy", "--expect", "y=x.npy")
    assert (item["accuracy"]["verdict"], item["outputs"][0]["shape"]) == ("pass", shape)


def cached_download():
    """As Hugging Face's cache has it: both files are links into one folder of blobs."""
    for folder in ("blobs", "snapshot"):
        Path(folder).mkdir()
    how = {"save_as_external_data": True, "location": "m.data", "size_threshold": 0}
    onnx.save(networks.conv(), "snapshot/m.onnx", **how)
    for name, blob in {"m.onnx": "1f", "m.data": "2e"}.items():
        Path("snapshot", name).rename(f"blobs/{blob}")
        Path("snapshot", name).symlink_to(f"../blobs/{blob}")
    return "snapshot/m.onnx"


def test_external_data_behind_links_is_converted_and_traced():
    made = result("convert", cached_download(), "--to", "mnn", "--out", "out")
    assert made["cases"][0]["accuracy"]["verdict"] == "pass"
    assert result("diverge", "snapshot/m.onnx", "out/m.mnn")["first"] is None
