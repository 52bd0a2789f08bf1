"""--dim and --time-samples."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.models import networks
from tests.support.checks import graph, node, normal, samples, scaled, warnings
from tests.support.product import (
    ONCE,
    call,
    case,
    cases,
    onnx_of,
    refusal,
    result,
    save,
    small_model,
)

QUICK = ["--rounds", 1, "--time", 0.01]


def shapes(item):
    return [tensor["shape"] for tensor in item["inputs"]]


def decoder(mask="past + length"):
    inputs = {"ids": ["batch", "length"], "cache": ["batch", 2, "past", 4], "mask": ["batch", mask]}
    nodes = [node("Neg", [name], [f"{name}_out"]) for name in inputs]
    outputs = {f"{name}_out": shape for name, shape in inputs.items()}
    return graph("decoder.onnx", nodes, inputs, outputs)


@pytest.mark.parametrize(
    ("formula", "size"),
    [("past + length", 8), ("past+1", 6), ("2*past - length - 1", 6), ("past//2 + length*2", 8)],
)
def test_a_name_sets_every_input_that_has_it_and_formulas_follow(formula, size):
    item = case(decoder(formula), "--dim", "length=3", "--dim", "past=5")
    assert shapes(item) == [[1, 3], [1, 2, 5, 4], [1, size]]
    assert item["dims"] == {"length": 3, "past": 5}


def test_another_formula_is_set_by_its_text_and_shape_beats_dim():
    flags = ["--dim", "length=3", "--dim", "past=0", "--dim", "max(a,b)=7", "--shape", "ids=1x9"]
    item = case(decoder("max(a,b)"), *flags)
    assert shapes(item) == [[1, 9], [1, 2, 0, 4], [1, 7]]
    assert item["dims"] == {"max(a,b)": 7, "past": 0}


def test_inspect_and_the_errors_give_the_names():
    assert result("inspect", decoder())["size_names"]["cache"] == ["batch", "", "past", ""]
    assert "The names are batch, length, past." in refusal("run", decoder(), "--dim", "lenght=3")
    assert "--dim NAME=N for batch, past" in case(decoder(), "--dim", "length=3", status=1)["error"]
    assert "--reference" in refusal("run", small_model("mnn", "dynamic"), "--dim", "height=3")


@pytest.mark.parametrize("value", ["3", "past=", "past=-1", "past=1.5", "past=1,,2", "=3"])
def test_a_wrong_value_is_a_wrong_call(value):
    assert "write NAME=N" in refusal("run", decoder(), f"--dim={value}")


@pytest.mark.parametrize("backend", ["mnn", "ncnn", "tflite", "mslite"])
@pytest.mark.parametrize("as_reference", [True, False])
def test_a_port_takes_the_names_of_its_source(backend, as_reference):
    source = [*["--reference"] * as_reference, small_model("ort", "dynamic")]
    flags = ["--dim", "height=6,12", "--dim", "width=10"]
    first, second, *_ = cases(small_model(backend, "dynamic"), *source, *flags)
    assert [sorted(shapes(item)[0]) for item in (first, second)] == [[1, 3, 6, 10], [1, 3, 10, 12]]
    assert first["label"]["shapes"] == "height=6"
    assert not as_reference or second["accuracy"]["verdict"] == "pass"


def test_gate_takes_the_names_from_a_reference_or_from_beside_the_old_model():
    port, source = small_model("mnn", "dynamic"), small_model("ort", "dynamic")
    flags = ["--dim", "height=6", "--dim", "width=10", "--time", 0.02, "--threshold", 900]
    named = result("gate", port, port, "--reference", source, *flags)
    beside = shutil.copy(port, "net.mnn"), shutil.copy(source, "net.onnx")
    for got in (named, result("gate", beside[0], port, *flags)):
        assert [shapes(item) for item in got["cases"]] == [[[1, 3, 6, 10]]] * 2


def test_convert_makes_ports_of_that_size():
    save("net.onnx", networks.dynamic())
    flags = ["--to", "mnn", "--out", "out", "--dim", "width=10"]
    (item,) = result("convert", "net.onnx", *flags, "--dim", "height=6")["cases"]
    assert item["accuracy"]["verdict"] == "pass"
    assert result("inspect", "out/net.mnn")["inputs"][0]["shape"] == [1, 3, 6, 10]
    assert "is for one" in refusal("convert", "net.onnx", *flags, "--dim", "height=6,8")


def test_each_size_has_its_own_ranking_and_each_model_a_curve():
    models = [scaled(name, [1, "n"]) for name in ("a.onnx", "b.onnx")]
    got = result("run", *models, "--dim", "n=64,8", *QUICK)
    assert got["ranking"] is None
    assert "sizes_differ" not in warnings(got)
    assert [(w["name"], w["cases"]) for w in got["workloads"]] == [
        ("n=64", [0, 2]),
        ("n=8", [1, 3]),
    ]
    assert all(w["ranking"]["fastest"] in w["cases"] for w in got["workloads"])
    assert got["size_curves"][1]["points"] == [
        {"size": size, "latency_ms": got["cases"][i]["latency_ms"]["median"], "case_index": i}
        for size, i in ((8, 3), (64, 2))
    ]
    assert "Latency against size" in call("run", models[0], "--shape", "1x8,1x64", *QUICK).stdout


def test_a_model_that_lacks_the_name_is_not_said_to_have_that_size():
    _, fixed = cases(scaled("a.onnx", [1, "n"]), scaled("b.onnx", [1, 5]), "--dim", "n=8")
    assert (fixed["dims"], shapes(fixed)) == ({}, [[1, 5]])


def test_a_generated_input_is_as_long_as_each_sample():
    model = onnx_of("m.onnx", "(float[1,n] m, float[1,n] x) => (float[1,n] y) {y = Add(x, m)}")
    folder = samples([normal(1, 3), normal(1, 7)])
    dump = case(
        model, "--input", f"x={folder}", "--input", "m=const:1", "--dump", "d", "--dump-all"
    )
    last = sorted(Path(dump["dump_dir"]).glob("*/y.npy"))[-1]
    assert np.array_equal(np.load(last), normal(1, 7) + 1)


def picky():
    """It fails on a value above 3, and so shows which samples were run."""
    text = "(float[1,n] x) => (float[1,n] y) {i = Cast<to=7>(x) y = Gather(table, i)}"
    return onnx_of("picky.onnx", text, table=np.float32([5, 6, 7, 8]))


@pytest.mark.parametrize("where", [[], ["--in-process"]])
def test_all_samples_are_timed_equally_often_whatever_their_length(where):
    folder = samples([[[0, 1]], [[1, 2, 3]], [[2, 3]], [[3, 2, 1, 0]], [[1, 0]]])
    flags = ["--reference", picky(), "--input", folder, "--time-samples", "--rounds", 2]
    got = result("run", picky(), *flags, "--time", 0.05, *where)
    (item,) = got["cases"]
    assert (item["accuracy"]["verdict"], item["rounds"]) == ("pass", 2)
    assert "outputs_drift" not in warnings(got)
    timed = [(sample["name"], sample["size"]) for sample in item["timed_samples"]]
    assert timed == [(f"s{i}.npy", size) for i, size in enumerate([2, 3, 2, 4, 2])]
    passes = [ms for turn in item["turns"] for ms in turn["samples_ms"]]
    latency = item["latency_ms"]
    assert latency["count"] == 5 * len(passes)
    assert latency["min"] <= min(passes) <= latency["median"] <= max(passes) <= latency["max"]
    assert [point["size"] for point in got["size_curves"][0]["points"]] == [2, 3, 4]


def test_the_later_samples_reach_the_warm_runs():
    flags = ["--input", samples([[[0, 1]], [[1, 9]]]), *QUICK]
    for more, stage in (([], "sample s1.npy"), (["--time-samples"], "Warm runs")):
        assert stage in result("run", picky(), *flags, *more, status=1)["cases"][0]["error"]


def test_gate_times_all_samples_and_no_time_times_none():
    flags = ["--input", samples([[[0, 1]], [[1, 2]]]), "--time-samples"]
    got = result("gate", picky(), picky(), *flags, "--time", 0.02, "--threshold", 900)
    assert [len(item["timed_samples"]) for item in got["cases"]] == [2, 2]
    assert result("run", picky(), *flags, *ONCE)["cases"][0]["timed_samples"] == []
