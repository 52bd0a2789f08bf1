"""`run` on the five real runtimes."""

import hashlib
import os
import pty
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest

from tests.models import ncnn, networks
from tests.support.product import (
    BUILD,
    EXAMPLE,
    EXTENSIONS,
    ONCE,
    PROGRAM,
    TINYNET,
    call,
    case,
    cases,
    notes,
    one_node,
    python_outputs,
    refusal,
    result,
    save,
    small_model,
    tinynet,
)

STAGES = ["load_model", "init_tensors", "run_model", "get_result", "unload"]


@pytest.mark.parametrize("mode", [[], ["--in-process"]])
def test_all_five_runtimes_are_timed_and_agree(mode):
    models = [tinynet(backend) for backend in EXTENSIONS]
    run = result(
        "run",
        *models,
        "--reference",
        TINYNET,
        "--threads",
        "1,2",
        "--rounds",
        6,
        "--time",
        1,
        *mode,
    )
    assert [(c["backend"], c["threads"]) for c in run["cases"]] == [
        (b, n) for b in EXTENSIONS for n in (1, 2)
    ]
    assert run["cases"][0]["relative"] == {"ratio": 1, "ci95": [1, 1]}
    for item in run["cases"]:
        assert (item["status"], item["accuracy"]["verdict"]) == ("ok", "pass")
        assert item["sha256"] == hashlib.sha256(Path(item["model"]).read_bytes()).hexdigest()
        assert "seed 0" in notes(item)
        assert (item["peak_rss_mb"] is None) == bool(mode)
        stages, latency = item["stages_ms"], item["latency_ms"]
        assert all(0 < s["min"] <= s["avg"] <= s["max"] for s in stages.values())
        assert stages["sum"]["avg"] == pytest.approx(sum(stages[name]["avg"] for name in STAGES))
        rounds = [
            [ms for t in item["turns"] if t["round"] == n for ms in t["samples_ms"]]
            for n in range(6)
        ]
        medians = [np.median(samples) for samples in rounds]
        assert latency["median"] == pytest.approx(np.median(medians))
        assert latency["ci95"] == pytest.approx([min(medians), max(medians)])
        assert (
            item["relative"]["ci95"][0] <= item["relative"]["ratio"] <= item["relative"]["ci95"][1]
        )
    ratios = [item["relative"]["ratio"] for item in run["cases"]]
    assert run["ranking"]["fastest"] == np.argmin(ratios)


def test_below_six_rounds_there_is_no_interval_and_no_winner():
    text = call(
        "run", TINYNET, tinynet("mnn"), "--rounds", 2, "--time", 0.1, "--json", "r.json"
    ).stdout
    assert "Too few rounds" in text
    assert all(item["latency_ms"]["ci95"] is None for item in result("report", "r.json")["cases"])


def test_a_wrong_case_is_timed_but_never_the_fastest():
    one_node("right.onnx", "Tanh", [1, 100_000])
    one_node("wrong.onnx", "Identity", [1, 100_000])
    run = result(
        "run",
        "wrong.onnx",
        "right.onnx",
        "--reference",
        "right.onnx",
        "--rounds",
        2,
        "--time",
        0.1,
        status=1,
    )
    assert run["cases"][0]["status"] == "inaccurate"
    assert run["cases"][0]["latency_ms"]
    assert run["ranking"]["fastest"] == 1


def test_a_hundred_rounds_give_a_hundred_samples_of_each_stage():
    item = result("run", small_model("ncnn", "conv"), "--rounds", 100, "--time", 0)["cases"][0]
    assert (item["rounds"], item["latency_ms"]) == (100, None)


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="it needs a free core")
def test_only_a_quick_check_of_one_case_has_the_reference_run_beside_it():
    def ran_beside(*flags):
        found = result("run", tinynet("mnn"), "--reference", TINYNET, *flags)["cases"]
        assert {item["accuracy"]["verdict"] for item in found} == {"pass"}
        return "the reference ran on another core" in notes(found[0])

    assert ran_beside(*ONCE)
    assert not ran_beside("--rounds", 2, "--time", 0)
    assert not ran_beside("--rounds", 1, "--time", 0.05)
    assert not ran_beside(*ONCE, "--threads", "1,2")
    assert not ran_beside(*ONCE, "--in-process")


def test_a_pause_lies_between_inferences():
    item = result("run", small_model("ort", "conv"), "--rounds", 1, "--time", 1, "--pause", 33)[
        "cases"
    ][0]
    assert np.diff([turn["start_s"] for turn in item["turns"]]).min() >= 0.033


@pytest.mark.parametrize("backend", EXTENSIONS)
def test_a_9x9_tensor_goes_through_each_runtime_in_its_own_layout(backend):
    x = np.random.default_rng(0).standard_normal((1, 3, 9, 9), np.float32)
    np.save("x.npy", x)
    np.save("y.npy", python_outputs(small_model("ort", "conv"), x=x)[0])
    item = case(small_model(backend, "conv"), "--input", "x.npy", "--expect", "y.npy")
    assert item["accuracy"]["outputs"][0]["max_abs"] < 1e-5


def test_a_named_input_reaches_a_model_that_calls_it_otherwise():
    np.save("y.npy", np.full((2, 3), 7, np.float32))
    renamed = one_node("renamed.onnx", "Relu", [2, 3], names=("in0", "out0"))
    items = cases(
        renamed, small_model("ort", "copy_float32"), "--input", "x=const:7", "--expect", "y.npy"
    )
    assert [item["accuracy"]["verdict"] for item in items] == ["pass", "pass"]


def test_a_folder_gives_every_model_in_any_letter_case_and_a_workbook():
    shutil.copytree(EXAMPLE, "models")
    Path("models/tinynet.mnn").rename("models/TINYNET.MNN")
    Path("models/broken.tflite").write_bytes(b"")
    Path("models/._tinynet.onnx").write_bytes(b"left by macOS")
    text = call("run", "models", *ONCE, status=1).stdout
    (workbook,) = Path().glob("*.xlsx")
    assert re.fullmatch(r"benchmark_\d{8}_\d{6}\.xlsx", workbook.name)
    assert workbook.name in text
    assert [item["status"] for item in cases("models", status=1)] == ["error"] + ["ok"] * 5
    assert len(list(Path().glob("*.xlsx"))) == 1


def test_a_dynamic_size_needs_a_shape_and_only_a_batch_defaults():
    one_node("open.onnx", "Relu", ["n", 3, "h", "w"])
    assert "--shape" in case("open.onnx", status=1)["error"]
    item = case(one_node("batch.onnx", "Relu", ["n", 3]))
    assert item["inputs"][0]["shape"] == [1, 3]
    assert "batch" in notes(item)


@pytest.mark.parametrize("backend", EXTENSIONS)
def test_shapes_multiply_into_cases_and_a_model_takes_the_references(backend):
    reference = small_model("ort", "dynamic")
    items = cases(
        small_model(backend, "dynamic"), "--reference", reference, "--shape", "1x3x5x7,1x3x8x6"
    )
    assert [sorted(item["outputs"][0]["shape"]) for item in items] == [[1, 5, 6, 7], [1, 6, 6, 8]]


def test_generated_integers_are_safe_indexes_and_can_be_set():
    node = onnx.helper.make_node("Gather", ["table", "ids"], ["y"])
    ends = [networks.value("ids", [64], onnx.TensorProto.INT64)], [networks.value("y", [64])]
    save("lookup.onnx", networks.model([node], *ends, {"table": np.float32([5, 6, 7])}))
    assert case("lookup.onnx")["status"] == "ok"
    np.save("sevens.npy", np.full(64, 7, np.float32))
    assert (
        case("lookup.onnx", "--input", "ids=const:2", "--expect", "sevens.npy")["accuracy"][
            "verdict"
        ]
        == "pass"
    )


def test_outputs_that_only_scores_could_tell_apart_need_map():
    model = networks.two_way()
    for node, output, name in zip(model.graph.node, model.graph.output, "pq", strict=True):
        node.output[0] = output.name = name
    both = [save("renamed.onnx", model), "--reference", small_model("ort", "two_way")]
    item = case(*both, status=1)
    assert "--map" in item["error"]
    assert item["stages_ms"] is None
    assert case(*both, "--map", "p=sum", "--map", "q=difference")["status"] == "ok"
    assert (
        case(*both, "--map", "q=sum", "--map", "p=difference", status=1)["status"] == "inaccurate"
    )


@pytest.mark.parametrize("backend", ["tflite", "mslite"])
def test_one_float_input_serves_a_quantised_model_and_clipping_is_counted(backend):
    x = np.float32([[-1, -0.5, 0, 0.25, 0.5, 1, 2, 3]])
    np.save("x.npy", x)
    np.save("y.npy", 2 * x)
    model = small_model(backend, "quantised")
    assert (
        case(model, "--input", "x.npy", "--expect", "y.npy")["accuracy"]["outputs"][0]["max_abs"]
        == 0
    )
    np.save("large.npy", x + np.float32([1000, 1000, 0, 0, 0, 0, 0, 0]))
    assert re.search(r"\b2 of 8.*clipped", notes(case(model, "--input", "large.npy")))


def test_plain_bytes_are_left_alone_and_integers_get_a_match_rate():
    np.save("x.npy", np.uint8([[0, 1, 128], [200, 254, 255]]))
    np.save("y.npy", np.uint8([[0, 1, 128], [200, 0, 0]]))
    item = case(
        small_model("tflite", "copy_uint8"), "--input", "x.npy", "--expect", "y.npy", status=1
    )
    assert item["accuracy"]["outputs"][0]["match_rate"] == pytest.approx(4 / 6)


def test_fp16_gives_the_request_and_the_effect():
    full, half = cases(TINYNET, "--precision", "fp32,fp16")
    assert (full["precision"], half["precision"], half["effective"]["precision"]) == (
        "fp32",
        "fp16",
        "fp32",
    )
    assert "fp16→fp32" in call("run", TINYNET, "--precision", "fp16", *ONCE).stdout
    assert case(tinynet("ncnn"), "--shape", "1x3x160x160")["effective"]["precision"] == "fp32"


def test_limits_follow_the_stored_weights():
    ncnn.conv(Path("half.param"), dtype="float16")
    assert (
        case("half.param", "--reference", small_model("ort", "conv"))["accuracy"]["precision"]
        == "fp16"
    )


def test_a_forward_type_that_is_missing_is_not_claimed():
    item = case(tinynet("mnn"), "--option", "mnn.forward_type=opencl")
    assert (item["device"], item["options"]) == ("cpu", {"forward_type": "opencl"})
    assert "opencl" in notes(item).lower()


def test_mnn_runs_a_model_through_its_module_api_too():
    assert (
        case(tinynet("mnn"), "--reference", TINYNET, "--option", "mnn.api=module")["accuracy"][
            "verdict"
        ]
        == "pass"
    )


def test_an_unavailable_case_fails_a_run_only_if_nothing_else_ran():
    om = small_model("hiai", "conv")
    assert [item["status"] for item in cases(om, TINYNET)] == ["unavailable", "ok"]
    assert "HarmonyOS" in case(om, status=1)["error"]
    assert "--device cpu" in case(TINYNET, "--device", "npu", status=1)["error"]


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        (["missing.onnx"], "missing.onnx"),
        (["--rounds", 0], "--rounds"),
        (["--threads", "two"], "--threads"),
        (["--time", "nan"], "--time"),
        (["--precision", "fp8"], "fp16"),
        (["--option", "mnn.forward=cpu"], "forward_type"),
        (["--option", "mnn.forward_type=gpu9"], "opencl"),
        (["--option", "nothing"], "BACKEND.KEY=VALUE"),
        (["--input", "nope=random"], "'image'"),
        (["--input", "missing.npy"], "missing.npy"),
        (["--shape", "1x3xax4"], "--shape"),
        (["--fast"], "--fast"),
        (["--xlsx", "no/such/folder.xlsx"], "no/such"),
        (["--json", TINYNET], "not overwritten"),
        (["--json", "a", "--csv", "./a"], "two reports"),
    ],
)
def test_a_wrong_call_names_its_cause(flags, says):
    assert says in refusal("run", TINYNET, *flags)


def test_progress_shows_on_a_terminal_only():
    assert call("run", TINYNET, *ONCE).stderr == ""
    ours, theirs = pty.openpty()
    subprocess.run(
        [PROGRAM, "run", TINYNET, "--time", "0.3"],
        stdout=subprocess.DEVNULL,
        stderr=theirs,
        check=True,
    )
    assert re.search(rb"\[[#.]+\] +\d+%", os.read(ours, 10_000))


@pytest.mark.parametrize("backend", EXTENSIONS)
def test_inspect_reads_each_format(backend):
    seen = result("inspect", tinynet(backend))
    assert (len(seen["inputs"]), len(seen["outputs"])) == (1, 1)
    assert sum(
        count
        for name, count in seen["operators"].items()
        if "conv" in name.lower().replace("convert", "")
    ) in (15, 16)
    Path(cut := f"cut.{EXTENSIONS[backend]}").write_bytes(tinynet(backend).read_bytes()[:1000])
    assert cut in refusal("inspect", cut)


def test_doctor_lists_every_backend_with_its_options():
    runtimes = {runtime["backend"]: runtime for runtime in result("doctor")["runtimes"]}
    assert [name for name, runtime in runtimes.items() if runtime["unavailable"]] == ["hiai"]
    assert "band_mode" in [option["key"] for option in runtimes["hiai"]["options"]]


def test_a_missing_plug_in_is_unavailable_and_the_rest_works():
    Path("lib/nngauge").mkdir(parents=True)
    shutil.copy(PROGRAM, ".")
    Path("lib/nngauge/libnngauge_ort.so").symlink_to(BUILD / "lib/nngauge/libnngauge_ort.so")
    Path("lib/nngauge/mnn.unavailable").write_text("its download failed")
    done = subprocess.run(
        ["./nngauge", "run", TINYNET, tinynet("mnn"), "--time=0"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "its download failed" in done.stdout
