"""Kinds of model that need something of the ncnn backend."""

import re
import struct
from pathlib import Path

import numpy as np
import pytest

from tests.models import ncnn, networks
from tests.models.networks import CONV_WEIGHTS, MIX_WEIGHTS, noise
from tests.support.product import case, cases, onnx_of, result, save


def verdict(model, *flags):
    return case(model, *flags)["accuracy"]["verdict"]


def error(model, *flags):
    return case(model, *flags, status=1)["error"]


@pytest.mark.parametrize("stated", ["0=3 1=7 2=9", "0=9 1=7 2=3"])
def test_an_input_line_may_have_the_channels_first_or_last(stated):
    port = ncnn.conv(Path("m.param"), stated)
    assert result("inspect", port)["inputs"][0]["shape"] == [1, 3, 7, 9]
    assert verdict(port, "--reference", save("m.onnx", networks.conv(7, 9))) == "pass"


def test_the_channels_of_an_old_input_line_are_found_behind_a_pool():
    layers = ["Input x 0 1 x 0=3 1=8 2=6", "Pooling p 1 1 x p 1=2 2=2", "Scale s 1 1 p y 0=3"]
    port = ncnn.save(Path("m.param"), layers, ncnn.plain([1, 2, 3]))
    assert case(port)["outputs"][0]["shape"] == [1, 3, 4, 3]


@pytest.mark.parametrize("shape", [(1, 3, 6, 8), (2, 8, 4, 10)])
def test_the_focus_layer_slices_as_yolov5_does(shape):
    port = ncnn.save(Path("m.param"), ["Input x 0 1 x", "YoloV5Focus focus 1 1 x y"])
    x = noise(*shape)
    np.save("x.npy", x)
    corners = [x[..., ::2, ::2], x[..., 1::2, ::2], x[..., ::2, 1::2], x[..., 1::2, 1::2]]
    np.save("y.npy", np.concatenate(corners, axis=1))
    assert verdict(port, "--input", "x.npy", "--expect", "y.npy") == "pass"


@pytest.mark.parametrize(("kind", "cause"), [("MyWarp", "custom layer"), ("ArgMax", "this build")])
def test_a_layer_that_is_missing_is_refused_by_name(kind, cause):
    port = ncnn.save(Path("m.param"), ["Input x 0 1 x 0=4", f"{kind} odd 1 1 x y"])
    assert re.search(f"no layer type '{kind}'.*{cause}", error(port))


def test_a_batch_runs_as_a_batch():
    source = save("m.onnx", networks.conv(batch=3))
    assert verdict(ncnn.conv(Path("open.param"), ""), "--reference", source) == "pass"
    stated = ncnn.conv(Path("stated.param"))
    assert "--shape 'x=3x3x9x9'" in error(stated, "--reference", source)
    assert verdict(stated, "--reference", source, "--shape", "x=3x3x9x9") == "pass"


def gru(steps, batch, features=4):
    text = f"""(float[{steps},{batch},{features}] x, float[1,{batch},3] h)
        => (float[{steps},{batch},3] y, float[1,{batch},3] last) <int64[1] one = {{1}}> {{
        all, last = GRU<hidden_size = 3, linear_before_reset = 1>(x, w, r, b, , h)
        y = Squeeze(all, one) }}"""
    return onnx_of("m.onnx", text, w=noise(1, 9, features), r=noise(1, 9, 3), b=noise(1, 18))


@pytest.mark.parametrize(("steps", "batch"), [(1, 2), (5, 2), (4, 1), (3, 1)])
def test_a_gru_with_its_batch_on_the_second_axis_passes(steps, batch):
    source = gru(steps, batch)
    made = result("convert", source, "--to", "ncnn", "--out", "out")
    assert made["cases"][0]["inputs"][0]["shape"] == [steps, batch, 4]
    # As pnnx writes it, which is with no shape and no batch.
    port = Path("out/m.ncnn.param")
    port.write_text(re.sub(r"(?m)^(Input \S+ 0 1 \S+).*", r"\1", port.read_text()))
    assert verdict(port, "--reference", source) == "pass"


def test_a_batch_that_could_be_on_either_axis_is_not_guessed():
    source = gru(2, 2)
    result("convert", source, "--to", "ncnn", "--out", "out")
    port = Path("out/m.ncnn.param")
    port.write_text(re.sub(r"(?m)^(Input \S+ 0 1 \S+).*", r"\1", port.read_text()))
    assert "ncnn.batch_axis" in error(port, "--reference", source)
    assert verdict(port, "--reference", source, "--option", "ncnn.batch_axis=second") == "pass"


def binary_conv(path, last_type=6):
    """The conv network, as ncnn2mem writes it. Each layer is its type, its numbers of bottoms and
    tops, those, and pairs of id and value. The first convolution has a leaky ReLU of slope 0."""
    layers = [
        [16, 0, 1, 0, 0, 9, 1, 9, 2, 3],
        [6, 1, 1, 0, 1, 0, 5, 1, 3, 4, 1, 5, 1, 6, CONV_WEIGHTS.size, 9, 2, -23310, 1, 0],
        [last_type, 1, 1, 1, 2, 0, 6, 1, 1, 6, MIX_WEIGHTS.size],
    ]
    words = [7767517, 3, 3, *(word for layer in layers for word in (*layer, -233))]
    Path(path).write_bytes(struct.pack(f"<{len(words)}i", *words))
    return path


def test_a_binary_param_runs_with_its_weights_and_is_found_in_a_folder():
    Path("app").mkdir()
    ncnn.conv(Path("app/net.param")).unlink()
    port = binary_conv("app/net.param.bin")
    Path("app/other.rknn").write_bytes(b"RKNN")
    flags = ["--reference", save("m.onnx", networks.conv()), "--rounds", 1, "--time", 0]
    got = result("run", "app", *flags)
    assert [(item["model"], item["status"]) for item in got["cases"]] == [(port, "ok")]
    assert "app/other.rknn" in " ".join(got["notes"])
    assert result("inspect", port)["operators"] == {"Convolution": 2, "Input": 1}
    assert len(cases(port, "app/net.bin")) == 1


def test_a_binary_param_that_is_cut_or_has_a_custom_layer_says_so():
    ncnn.conv(Path("net.param"))
    assert "custom layer" in error(binary_conv("net.param.bin", last_type=256))
    whole = Path(binary_conv("net.param.bin")).read_bytes()
    for size in range(4, len(whole), 28):
        Path("net.param.bin").write_bytes(whole[:size])
        assert "truncated" in error("net.param.bin")
