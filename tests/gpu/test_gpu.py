"""--device gpu, on software drivers and on doubles that pose as GPUs."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from tests.gpu.drivers import DOUBLE_A, DOUBLE_B, LAVAPIPE, SWIFTSHADER, using
from tests.models import ncnn, tflite
from tests.models.tflite_graph import options
from tests.support.product import (
    ONCE,
    TINYNET,
    call,
    case,
    cases,
    notes,
    refusal,
    result,
    small_model,
    tinynet,
)

GPU = ["--device", "gpu"]
SOFTWARE = {"ncnn": using(LAVAPIPE), "tflite": using(SWIFTSHADER)}
both = pytest.mark.parametrize("backend", SOFTWARE)


def conv(backend):
    return small_model(backend, "conv")


def checked(backend):
    return [conv(backend), "--reference", conv("ort")]


def codes(found):
    return {warning["code"] for warning in found["warnings"]}


def test_the_gpu_is_used_only_when_it_is_asked_for():
    found = cases(conv("ncnn"), conv("tflite"), env=using(DOUBLE_A))
    assert [item["device"] for item in found] == ["cpu", "cpu"]


@both
def test_a_software_driver_is_named_and_right_and_never_ranked(backend):
    flags = ["--reference", TINYNET, "--device", "gpu,cpu", "--rounds", 1, "--time", 0.1]
    found = result("run", tinynet(backend), *flags, env=SOFTWARE[backend])
    software, cpu = found["cases"]
    assert (software["device"], software["status"]) == ("gpu-software", "ok")
    assert software["effective"]["adapter"].startswith(("llvmpipe", "SwiftShader"))
    assert software["effective"]["driver"] in notes(software)
    assert "printed" not in notes(software)
    assert software["latency_ms"]
    assert (software["relative"], cpu["relative"]["ratio"]) == (None, 1)
    assert (found["ranking"]["fastest"], found["ranking"]["runner_up"]) == (1, None)
    assert "software_driver" in codes(found)


@both
def test_a_gpu_is_ranked_and_a_sample_waits_for_its_work(backend):
    flags = ["--device", "cpu,gpu", "--rounds", 1, "--time", 0.1]
    found = result("run", *checked(backend), *flags, env=using(DOUBLE_A, fault="late 30"))
    gpu = found["cases"][1]
    assert (gpu["device"], gpu["status"]) == ("gpu", "ok")
    assert gpu["effective"]["adapter"] == "Test double A"
    assert gpu["effective"]["cpu_operators"] == "0"
    assert gpu["latency_ms"]["min"] >= 30
    assert found["ranking"]["runner_up"] == 1
    assert not codes(found) & {"software_driver", "device_differs", "cpu_fallback"}


@both
def test_fp32_is_fp32_and_fp16_rounds(backend):
    found = cases(*checked(backend), *GPU, "--precision", "fp32,fp16", env=SOFTWARE[backend])
    assert [item["effective"]["precision"] for item in found] == ["fp32", "fp16"]
    exact, rounded = (item["accuracy"]["outputs"][0]["rel_l2"] for item in found)
    # A half has 11 bits, and a float 24.
    assert exact < 2**-20 < 2**-14 < rounded < 2**-8


def partly_on_the_cpu(backend):
    """Gives the model, and its last operator, which the GPU lacks."""
    if backend == "ncnn":
        layers = ["Input x 0 1 x 0=4 1=4 2=3", "ReLU a 1 1 x a", "CumulativeSum b 1 1 a y"]
        return ncnn.save(Path("part.param"), layers), "CumulativeSum"
    graph = tflite.Graph()
    x, a, y = (graph.tensor(name, [1, 4, 4, 3]) for name in "xay")
    graph.add("ADD", [x, x], a, options("Add"))
    graph.add("LOCAL_RESPONSE_NORMALIZATION", [a], y, options("LocalResponseNormalization", bias=1))
    graph.ends([x], [y]).save(Path("part.tflite"))
    return "part.tflite", "LOCAL_RESPONSE_NORMALIZATION"


@both
def test_operators_on_the_cpu_are_counted(backend):
    model, kind = partly_on_the_cpu(backend)
    found = result("run", model, "--reference", model, *GPU, *ONCE, env=using(DOUBLE_A))
    (item,) = found["cases"]
    assert (item["device"], item["status"]) == ("gpu+cpu", "ok")
    assert [item["effective"][f"{side}_operators"] for side in ("gpu", "cpu")] == ["1", "1"]
    (warning,) = (w for w in found["warnings"] if w["code"] == "cpu_fallback")
    assert warning["args"] == {"count": 1, "total": 2, "types": kind}


def test_a_model_that_the_gpu_takes_none_of_is_labelled_cpu():
    layers = ["Input x 0 1 x 0=4 1=4 2=3", "CumulativeSum b 1 1 x y"]
    models = ncnn.save(Path("sum.param"), layers), small_model("tflite", "copy_float64")
    assert [item["device"] for item in cases(*models, *GPU, env=using(DOUBLE_A))] == ["cpu"] * 2


def test_doctor_lists_the_adapters_or_says_why_there_is_none():
    def runtimes(env):
        return {item["backend"]: item for item in result("doctor", env=env)["runtimes"]}

    found = runtimes(using(DOUBLE_A, SWIFTSHADER))
    without = runtimes(using())
    for backend in SOFTWARE:
        adapters = [item for item in found[backend]["devices"] if item["kind"] == "gpu"]
        kinds = {item["name"].split()[0]: item["software"] for item in adapters}
        assert kinds == {"Test": False, "SwiftShader": True}
        assert all(item["driver"] for item in adapters)
        assert without[backend]["unavailable"] is None
        assert "Install the Vulkan driver" in without[backend]["no_gpu"]
    assert "Test double A" in call("doctor", env=using(DOUBLE_A)).stdout


@both
def test_a_gpu_is_preferred_and_an_option_picks_another(backend):
    env = using(SWIFTSHADER, DOUBLE_A, DOUBLE_B)

    def picked(choice, **how):
        return case(conv(backend), *GPU, "--option", f"{backend}.adapter={choice}", env=env, **how)

    assert picked("auto")["device"] == "gpu"
    missing = picked("GeForce", status=1)
    assert missing["status"] == "unavailable"
    # The loader decides their order, and the second is no runtime's default.
    (second,) = re.findall(r"1, (Test double .)", missing["error"])
    for choice in (1, second[-8:].lower()):
        assert picked(choice)["effective"]["adapter"] == second


def test_what_reaches_no_gpu_is_unavailable_with_the_cure_and_the_cpu_goes_on():
    models = [conv(backend) for backend in ("ncnn", "tflite", "mnn", "ort")]
    found = cases(*models, "--device", "gpu,cpu", env=using())
    assert [item["status"] for item in found] == ["unavailable", "ok"] * 4
    cures = ["Install the Vulkan driver"] * 2 + ["an SDK of MNN", "--device cpu"]
    for item, cure in zip(found[::2], cures, strict=True):
        assert cure in item["error"]


def test_an_adapter_that_litert_refuses_is_unavailable():
    item = case(conv("tflite"), *GPU, env=using(DOUBLE_A, fault="narrow 1"), status=1)
    assert item["status"] == "unavailable"
    assert "cannot use Test double A" in item["error"]


@both
@pytest.mark.parametrize(
    ("fault", "cause"),
    [("lost 1", "lost"), ("lost 30", "lost"), ("memory 1", "memory"), ("memory 3", "memory")],
)
def test_a_failing_gpu_is_that_cases_error_even_with_no_reference(backend, fault, cause):
    flags = ["--device", "gpu,cpu", "--rounds", 1, "--time", 0.2]
    found = result("run", conv(backend), *flags, env=using(DOUBLE_A, fault=fault), status=1)
    gpu, cpu = found["cases"]
    assert gpu["status"] in ("error", "unavailable")
    assert gpu["latency_ms"] is None
    assert cause in gpu["error"]
    assert "--shape" in gpu["error"]
    assert cpu["status"] == "ok"


@both
def test_the_first_and_the_cached_load_are_given(backend):
    flags = [f"--option={backend}.cache=on", f"--option={backend}.cache_dir=着色器"]
    run = ["run", *checked(backend), *GPU, *flags, "--rounds", 2, "--time", 0]
    (item,) = result(*run, env=using(SWIFTSHADER))["cases"]
    assert item["status"] == "ok"
    assert min(item["first_load_ms"], item["cached_load_ms"]) > 0
    # A damaged cache is made again.
    for file in Path("着色器").glob("*/*"):
        file.write_bytes(file.read_bytes()[:100])
    assert result(*run, env=using(SWIFTSHADER))["cases"][0]["status"] == "ok"


@both
def test_it_runs_in_one_process(backend):
    flags = [*GPU, "--in-process", "--threads", "1,2", "--rounds", 1, "--time", 0]
    found = result("run", *checked(backend), *flags, env=using(DOUBLE_A))["cases"]
    assert [(item["device"], item["status"]) for item in found] == [("gpu", "ok")] * 2


def test_diverge_finds_a_wrong_layer_on_the_gpu():
    wrong = ncnn.conv(Path("wrong.param"))
    weights = np.fromfile("wrong.bin", np.float32)
    weights[-1] += 1
    weights.tofile("wrong.bin")
    found = result("diverge", conv("ort"), wrong, *GPU, env=SOFTWARE["ncnn"], status=1)
    assert "mix" in json.dumps(found["conclusion"])
    assert "software_driver" in codes(found)
    right = result("diverge", conv("ort"), conv("tflite"), *GPU, env=SOFTWARE["tflite"])
    assert "Adapter: SwiftShader" in "".join(right["notes"])


def test_profile_says_where_each_operator_ran():
    model, _ = partly_on_the_cpu("ncnn")
    (profile,) = result("profile", model, *GPU, "--time", 0.1, env=using(DOUBLE_A))["profiles"]
    assert profile["device"] == "gpu+cpu"
    places = [(op["type"], op["device"], op["output_shapes"]) for op in profile["operators"]]
    assert places == [("ReLU", "gpu", [[1, 3, 4, 4]]), ("CumulativeSum", "cpu", [[1, 3, 4, 4]])]
    refused = call("profile", conv("tflite"), *GPU, env=using(DOUBLE_A), status=1)
    assert "no operator times" in refused.stdout + refused.stderr


def test_gate_judges_outputs_on_a_software_driver_and_no_speed():
    flags = [*GPU, "--time", 0.1]
    same = result("gate", conv("tflite"), conv("tflite"), *flags, env=SOFTWARE["tflite"], status=3)
    assert same["pairs"][0]["cause"]["code"] == "speed_on_software"
    assert same["pairs"][0]["ratio"] is None


def test_gate_compares_no_saved_runs_of_different_adapters():
    for name, driver in {"a.json": DOUBLE_A, "b.json": DOUBLE_B}.items():
        call("run", conv("tflite"), *GPU, *ONCE, "--json", name, env=using(driver))
    assert "adapter" in refusal("gate", "a.json", "b.json")


def test_tune_picks_no_software_driver():
    tune = ["tune", conv("ort"), "--to", "ncnn", "--variants", "fp32", "--time", 0.1, *GPU]
    software = result(*tune, env=SOFTWARE["ncnn"], status=3)
    assert (software["best"], software["conclusion"]["code"]) == (None, "no_winner_on_software")


def test_convert_refuses_the_gpu():
    assert "run --device gpu" in refusal("convert", TINYNET, "--to=mnn", "--out=ports", *GPU)
