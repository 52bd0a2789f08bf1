"""What real Kirin devices were seen to do, as the doubles repeat it."""

import json
from pathlib import Path

import numpy as np
import pytest

from tests.models import hiai, mslite
from tests.models.mslite_flatbuffer import Tensor, one_operator
from tests.support.product import BUILD, EMULATOR, ONCE, call, case, result, small_model

DOUBLE = {"LD_LIBRARY_PATH": str(BUILD / "test-plugins/hiai/plain")}
PHONE = {
    "NNGAUGE_PLUGIN_DIR": str(BUILD / "test-plugins/mslite_ndk"),
    "MS_DOUBLE_DEVICES": "NPU_ohos.boot.hardware.KirinX90_v2_0",
}
TAGS = ["hilog -r", "AI_NPUCL", "AI_FMK", "AI_INFRA", "HIAI", "NNRt", "DLSA"]
needs_workers = pytest.mark.skipif(bool(EMULATOR), reason="it needs workers, on x86-64")


def write(name, content):
    Path(name).write_bytes(content)
    return name


def codes(got):
    return {warning["code"] for warning in got["warnings"]}


def refused(model, *flags, env=DOUBLE):
    error = case(model, *flags, status=1, env=env)["error"]
    assert all(tag in error for tag in TAGS), error
    return error


@pytest.mark.parametrize("engines", [[], ["NPUCL"]])
@pytest.mark.parametrize(
    ("stored", "weights", "label"),
    [
        ("float16", "fp16", "fp16 weights"),
        ("float32", "fp32", "fp32→fp16"),
        ("int32", None, "fp32→fp16"),
        (None, None, "fp32→fp16"),
    ],
)
def test_weights_are_called_what_the_file_shows_and_the_npu_computes_in_fp16(
    stored, weights, label, engines
):
    model = write("m.om", hiai.conv(weight_type=stored, engines=engines))
    assert result("inspect", model)["weights"] == weights
    assert ("fp32" in call("inspect", model).stdout) == (weights == "fp32")
    item = case(model, env=DOUBLE)
    assert (item["weights"], item["label"]["precision"]) == (weights, label)
    assert item["effective"]["precision"] == "fp16"


@pytest.mark.parametrize(("engines", "label"), [(["NPUCL"], "npu"), ([], "npu?")])
def test_only_a_model_that_is_compiled_for_the_npu_is_known_to_stay_there(engines, label):
    got = result("run", write("m.om", hiai.conv(engines=engines)), *ONCE, env=DOUBLE)
    assert got["cases"][0]["label"]["device"] == label
    assert ("cpu_parts_unknown" in codes(got)) == (label == "npu?")


def test_an_omc_file_is_found_checked_and_profiled():
    Path("models").mkdir()
    for name in ("a.omc", "b.OMC"):
        write(f"models/{name}", hiai.conv())
    got = result("run", "models", "--reference", small_model("ort", "conv"), *ONCE, env=DOUBLE)
    assert [item["accuracy"]["verdict"] for item in got["cases"]] == ["pass", "pass"]
    assert result("profile", "models/a.omc", "--time", 0, env=DOUBLE)["operators"]


def test_a_file_for_another_chip_is_to_be_converted_for_this_one():
    error = refused(write("m.omc", hiai.marked(hiai.conv(), "other_chip")))
    assert "--chip" in error
    assert "fallback" not in error


def test_the_advice_to_fall_back_works_when_it_is_followed():
    def model(stored, marks):
        return write("m.om", hiai.marked(hiai.conv(engines=[], weight_type=stored), marks))

    fallback = ["--option", "hiai.fallback=on"]
    half = model("float16", "cpu_operator fp16")
    assert "hiai.fallback=on, after converting with" in refused(half)
    assert "--variants fp32" in refused(half, *fallback)
    assert "fallback=on" not in refused(half, *fallback)
    full = model("float32", "cpu_operator")
    assert "hiai.fallback=on" in refused(full)
    assert "--variants" not in refused(full)
    assert case(full, *fallback, env=DOUBLE)["device"] == "unknown"


@pytest.mark.parametrize(("stored", "cure"), [("float32", "--variants fp16"), ("float16", "split")])
def test_a_model_above_200_mib_is_told_of_authentication(stored, cure):
    error = refused(write("m.om", hiai.conv(padding=200 << 20, weight_type=stored)))
    Path("m.om").unlink()
    assert "201 MiB" in error
    assert "authentication" in error
    assert cure in error
    assert ("--variants fp16" in error) == (stored == "float32")


def test_open_shapes_are_named_where_the_build_fails():
    failing = DOUBLE | {"NPU_DOUBLE_FAIL": "OH_NNCompilation_Build"}
    error = refused(small_model("hiai", "dynamic"), "--shape", "1x3x5x7", env=failing)
    assert "fixed --shape" in error
    assert "authentication" not in error


@needs_workers
def test_a_crash_of_the_compiler_says_what_brings_one_about():
    item = case(write("m.om", hiai.marked(hiai.conv(), "crashes_build")), status=1, env=DOUBLE)
    assert all(words in item["error"] for words in ("SIGSEGV", "fixed input shapes", "AI_NPUCL"))


def test_a_phone_that_cannot_profile_says_that_a_run_may_work():
    model = write("m.om", hiai.marked(hiai.conv(), "no_profiling"))
    said = call("profile", model, "--time", 0, status=1, env=DOUBLE).stderr
    assert "no executor while CANN Kit profiles" in said
    assert "fallback" not in said
    assert case(model, env=DOUBLE)["status"] == "ok"


@needs_workers
def test_slow_loads_get_fewer_rounds_and_an_estimate_and_a_stated_timeout_holds():
    slow = DOUBLE | {"NPU_DOUBLE_COMPILE_MS": "3050"}
    model = small_model("hiai", "conv")
    done = call("run", model, "--time", 0.1, "--json", "-", env=slow)
    got = json.loads(done.stdout)
    assert (got["method"]["rounds"], got["cases"][0]["rounds"]) == (6, 6)
    assert "measuring will take about" in done.stderr
    assert "timed out after 1 s" in case(model, "--timeout", 1, status=1, env=slow)["error"]


@needs_workers
@pytest.mark.parametrize("mode", [[], ["--in-process"]])
def test_mslite_leaves_a_model_on_the_npu_loaded_and_says_what_it_cannot_see(mode):
    model, reference = small_model("mslite", "conv"), small_model("ort", "conv")
    got = result(
        "run", model, "--reference", reference, "--rounds", 2, "--time", 0.05, *mode, env=PHONE
    )
    cpu, npu = got["cases"]
    assert (npu["status"], npu["rounds"], npu["stages_ms"]["unload"]) == ("ok", 2, None)
    assert cpu["stages_ms"]["unload"]["avg"] > 0
    assert (npu["label"]["device"], npu["label"]["precision"]) == ("npu?", "fp32→fp16")
    assert "cpu_parts_unknown" in codes(got)
    assert "unload_failed" not in codes(got)


@needs_workers
def test_mslite_keeps_its_figures_where_it_is_asked_to_unload_and_crashes():
    flags = ["--device", "npu", "--option", "mslite.npu_unload=on", "--time", 0.05]
    model = small_model("mslite", "conv")
    got = result("run", model, *flags, "--rounds", 2, env=PHONE)
    assert (got["cases"][0]["device"], got["cases"][0]["rounds"]) == ("npu", 2)
    assert any("SIGTRAP" in warning["text"] for warning in got["warnings"])
    got = result("profile", model, *flags, env=PHONE)
    assert [op["type"] for op in got["operators"]] == ["NNRT"]
    assert "unload_failed" in codes(got)


@needs_workers
def test_mslite_says_that_the_whole_graph_is_refused_and_gives_no_cpu_figure_for_it():
    env = PHONE | {"MS_DOUBLE_REFUSES": "1"}
    error = refused(small_model("mslite", "conv"), "--device", "npu", env=env)
    assert "whole graph" in error
    assert "--to ms --device npu" in error
    assert "newer" not in error
    assert "authentication" not in error


@needs_workers
@pytest.mark.parametrize("device", ["cpu", "npu"])
def test_mslite_names_a_converter_that_is_newer_than_the_engine(device):
    model = write("m.ms", mslite.copy("float32").replace(b"Lite 2.0.0", b"Lite 2.10."))
    error = case(model, "--device", device, status=1, env=PHONE)["error"]
    assert "MindSpore Lite 2.10" in error
    assert "must not be newer" in error


@needs_workers
def test_mslite_weighs_quantised_weights_as_the_delegate_expands_them():
    shape = [51 << 10, 1 << 10]
    weights = Tensor("w", "int8", shape, (0.5, 0), data=np.ones(51 << 20, np.int8))
    ends = Tensor("x", "int8", [1, 1 << 10], (0.5, 0)), Tensor("y", "int8", shape, (0.5, 0))
    model = write("m.ms", one_operator("MulFusion", [ends[0], weights], ends[1]))
    error = refused(model, "--device", "npu", env=PHONE | {"MS_DOUBLE_REFUSES": "1"})
    assert "204 MiB" in error
    assert "store them as fp16" in error
