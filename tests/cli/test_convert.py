import json
import os
import shutil
import stat
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper

from tests.models import networks
from tests.support.product import TINYNET, call, cases, one_node, refusal, result, save
from tools.faults import spoiled

TARGETS = ["mnn", "ncnn", "tflite", "ms"]


def convert(model, to, *flags, **how):
    return result("convert", model, "--to", to, "--out", "out", *flags, **how)


def listing(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def twins(*names, size=(5, 7)):
    """Outputs of one shape, from convolutions that state no attribute."""
    random = np.random.default_rng(0)
    weights = {f"w{i}": random.standard_normal((4, 3, 1, 1), "f") for i in range(len(names))}
    nodes = [helper.make_node("Conv", ["in:0", f"w{i}"], [name]) for i, name in enumerate(names)]
    outputs = [networks.value(name, [1, 4, *size]) for name in names]
    return networks.model(nodes, [networks.value("in:0", [1, 3, *size])], outputs, weights)


def stand_in(name, script):
    """A program on the PATH."""
    Path("bin").mkdir()
    Path("bin", name).write_text(f"#!/bin/sh\n{script}\n")
    Path("bin", name).chmod(stat.S_IRWXU)
    return {"PATH": f"{Path('bin').absolute()}:{os.environ['PATH']}"}


def test_all_four_are_right_and_nothing_else_is_left_or_touched():
    Path("in").mkdir()
    source = Path(shutil.copy(TINYNET, "in/模型 $(a).onnx"))
    got = convert(source, "all")
    assert [(item["backend"], item["status"]) for item in got["cases"]] == [
        (backend, "ok") for backend in ["mnn", "ncnn", "tflite", "mslite"]
    ]
    names = [f"模型 $(a).{end}" for end in ["mnn", "ms", "ncnn.bin", "ncnn.param", "tflite"]]
    assert listing("out") == names
    assert all(Path(item["model"]).parent == Path("out") for item in got["cases"])
    assert listing("in") == [source.name]
    assert source.read_bytes() == TINYNET.read_bytes()
    assert got["conversions"][2]["inputs"][0]["shape"] == [1, 160, 160, 3]
    assert all(item["cached"] for item in convert(source, "all")["conversions"])


@pytest.mark.parametrize("size", [(5, 7), (4, 4)], ids=["plain", "cube"])
def test_same_shaped_outputs_pair_without_a_map_wherever_the_files_go(size):
    source = save("m.onnx", twins("z b", "2", "/a/b:0", "out0", size=size))
    convert(source, "all")
    shutil.move("out", "elsewhere")
    empty_cache = {"NNGAUGE_CACHE": "empty"}
    checked = cases("elsewhere", "--reference", source, env=empty_cache)
    assert [len(item["accuracy"]["outputs"]) for item in checked] == [4] * 4
    assert result("diverge", source, "elsewhere/m.ncnn.param", env=empty_cache)["first"] is None


def test_open_sizes_take_the_stated_shape_and_external_data_is_taken_in():
    onnx.save(networks.dynamic(), "m.onnx", save_as_external_data=True, size_threshold=0)
    assert "--shape" in refusal("convert", "m.onnx", "--to", "mnn", "--out", "out")
    for item in convert("m.onnx", "all,onnx", "--shape", "1x3x10x12")["cases"]:
        assert sorted(result("inspect", item["model"])["inputs"][0]["shape"])[-3:] == [3, 10, 12]
    assert len(listing("out")) == 6


def test_weights_that_are_listed_as_inputs_are_pointed_out_and_unlisted():
    model = networks.conv()
    model.graph.input.extend(networks.value(w.name, w.dims) for w in model.graph.initializer)
    assert "convert --to onnx" in "".join(cases(save("m.onnx", model))[0]["notes"])
    convert("m.onnx", "onnx")
    assert [value.name for value in onnx.load("out/m_repaired.onnx").graph.input] == ["x"]


def test_a_converter_that_fails_names_the_operator_and_stops_no_other():
    source = one_node("m.onnx", "Hardmax", [2, 6])
    got = convert(source, "ncnn,onnx,ms", status=1)
    assert [item["status"] for item in got["cases"]] == ["error", "ok", "error"]
    for index in (0, 2):
        error = got["cases"][index]["error"]
        assert "Hardmax" in error
        assert "\n" not in error
        assert "Hardmax" in Path(got["conversions"][index]["log"]).read_text()
    assert got["conversions"][2]["files"] == []


def test_a_wrong_conversion_is_reported_with_its_first_wrong_layer():
    """1e-9 is 0 in fp16."""
    weights = {"a": np.eye(8, dtype="f"), "tiny": np.eye(8, dtype="f") * np.float32(1e-9)}
    nodes = [
        helper.make_node("MatMul", ["x", "a"], ["fine"]),
        helper.make_node("Tanh", ["fine"], ["bent"]),
        helper.make_node("MatMul", ["bent", "tiny"], ["lost"]),
        helper.make_node("Sin", ["lost"], ["y"]),
    ]
    ends = [networks.value("x", [1, 8])], [networks.value("y", [1, 8])]
    source = save("m.onnx", networks.model(nodes, *ends, weights))
    got = convert(source, "onnx", "--variants", "fp32,fp16", status=1)
    assert [item["status"] for item in got["cases"]] == ["ok", "inaccurate"]
    assert got["conversions"][1]["first"]["tensor"] == "lost"
    text = call("convert", source, "--to=onnx", "--variants=fp16", "--out=out", status=1).stdout
    assert "WRONG" in text
    assert "'lost' (MatMul)" in text


def test_fp16_weights_halve_each_file():
    got = convert(TINYNET, "all", "--variants", "fp16")["cases"]
    assert [item["weights"] for item in got] == ["fp16"] * 5
    assert all(item["size_bytes"] < 0.7 * TINYNET.stat().st_size for item in got)


def test_a_file_of_the_user_is_replaced_only_on_request():
    Path("out").mkdir()
    Path("out/tinynet.mnn").write_text("mine")
    assert "--overwrite" in refusal("convert", TINYNET, "--to", "mnn", "--out", "out")
    assert Path("out/tinynet.mnn").read_text() == "mine"
    assert convert(TINYNET, "mnn", "--overwrite")["cases"][0]["status"] == "ok"


def test_a_changed_model_is_not_served_from_the_cache():
    convert(save("m.onnx", twins("a")), "mnn")
    assert convert(save("m.onnx", spoiled(twins("a"), "a", "scale")), "mnn")["cases"][0]["accuracy"]


def test_an_installation_is_announced_first_and_its_failure_is_explained():
    empty = {"NNGAUGE_CACHE": "empty"}
    states = {item["target"]: item["state"] for item in result("doctor", env=empty)["converters"]}
    assert (states["tflite"], states["ms"], states["om"]) == ("on_first_use", "ready", "missing")
    broken = empty | stand_in("python3", "exit 3")
    done = call("convert", TINYNET, "--to", "mnn", "--out", "out", status=1, env=broken)
    assert done.stderr.startswith("nngauge: installing ")
    assert "python3 with venv" in done.stderr


def test_a_converter_that_hangs_is_stopped():
    env = stand_in("omg", "sleep 1000")
    got = convert(TINYNET, "om", "--timeout", 0.3, status=1, env=env)
    assert "--timeout" in got["cases"][0]["error"]


@pytest.mark.parametrize(
    ("via", "layer"),
    list(
        zip(
            TARGETS,
            ["stem", "block2_pointwise", "block5_depthwise", "block7_pointwise"],
            strict=True,
        )
    ),
)
def test_outputs_alone_lead_to_the_spoiled_layer(via, layer):
    wrong = save("wrong.onnx", spoiled(onnx.load(TINYNET), layer, "scale"))
    got = result("diverge", TINYNET, wrong, "--via", via, status=1)
    assert got["first"]["tensor"] == layer
    seen = [item for item in got["layers"] if item["counterpart"]]
    assert len(seen) < len(got["layers"]) / 2
    assert result("diverge", TINYNET, "--via", via)["first"] is None


def test_a_saved_conversion_is_reported_again():
    call("convert", TINYNET, "--to", "mnn", "--out", "out", "--json", "r.json")
    assert result("report", "r.json") == json.loads(Path("r.json").read_text())


def test_real_models_convert_to_all_four(shared):
    for model in ["ultraface/version-slim-320.onnx", "mnist/mnist-8.onnx"]:
        got = convert(shared / "models" / model, "all")
        assert [item["status"] for item in got["cases"]] == ["ok"] * 4


def test_tokens_and_their_mask_convert_to_all_four():
    weights = {
        "table": np.random.default_rng(0).standard_normal((2, 8), "f"),
        "axes": np.array([2]),
    }
    nodes = [
        helper.make_node("Gather", ["table", "ids"], ["rows"], axis=0),
        helper.make_node("Unsqueeze", ["mask", "axes"], ["column"]),
        helper.make_node("Cast", ["column"], ["factor"], to=onnx.TensorProto.FLOAT),
        helper.make_node("Mul", ["rows", "factor"], ["y"]),
    ]
    inputs = [networks.value(name, [1, 5], onnx.TensorProto.INT64) for name in ("ids", "mask")]
    source = save(
        "m.onnx", networks.model(nodes, inputs, [networks.value("y", [1, 5, 8])], weights)
    )
    np.savez("x.npz", ids=[[0, 1, 1, 0, 1]], mask=[[1, 1, 1, 1, 0]])
    assert [item["status"] for item in convert(source, "all", "--input", "x.npz")["cases"]] == [
        "ok"
    ] * 4
