"""--on arm: ARM's own kernels under qemu-user, for verdicts and nothing else."""

import csv
import json
import re
from pathlib import Path

import numpy as np
import onnx
import openpyxl
import pytest
from onnx import helper

from tests.models import ncnn, networks
from tests.support.checks import normal, samples, warnings
from tests.support.int8_ends import CHAINS, ported
from tests.support.product import (
    EXAMPLE,
    EXTENSIONS,
    TINYNET,
    call,
    case,
    cases,
    onnx_of,
    python_outputs,
    refusal,
    result,
    save,
    small_model,
)

ARM = ["--on", "arm"]
FP16 = ["--precision", "fp16"]
CONV = small_model("ort", "conv")
FIGURES = ["latency_ms", "stages_ms", "relative", "peak_rss_mb", "first_load_ms", "sustained"]


def has_no_figure(got):
    return (
        got["machine"]["emulated"]
        and got["ranking"] is None
        and all(item[key] is None for item in got["cases"] for key in FIGURES)
        and not any(item["turns"] or item["readings"] for item in got["cases"])
    )


def test_five_runtimes_give_the_right_answer_and_no_report_has_a_time_a_rank_or_memory():
    reports = ["--json=r.json", "--csv=r.csv", "--md=r.md", "--xlsx=r.xlsx"]
    image = np.random.default_rng(0).random((1, 3, 160, 160), np.float32)
    np.save("x.npy", image)
    np.save("y.npy", python_outputs(TINYNET, image=image)[0])
    printed = call("run", EXAMPLE, "--input=x.npy", "--expect=y.npy", *ARM, *reports).stdout
    got = result("report", "r.json")
    assert {item["backend"]: item["status"] for item in got["cases"]} == dict.fromkeys(
        EXTENSIONS, "ok"
    )
    assert has_no_figure(got)
    assert (got["machine"]["architecture"], got["machine"]["agent"]) == ("aarch64", "standalone")
    for text in (printed, Path("r.md").read_text()):
        assert "5 of 5 cases are right" in text
        assert "Linux builds" in text
        assert not re.search(r"\b(ms|MB)\b[^.]|[Ff]astest", text.replace(".ms", ""))
    sheet = list(openpyxl.load_workbook("r.xlsx").worksheets[0].values)
    for titles, *rows in (sheet, csv.reader(Path("r.csv").read_text("utf-8-sig").splitlines())):
        timed = [i for i, title in enumerate(titles) if re.search("ms\\)|memory|Ra(nk|tio)", title)]
        assert len(timed) > 20
        assert not any(row[i] for row in rows for i in timed)


def test_values_past_65504_fail_in_fp16_and_pass_in_fp32(overflow):
    source, port = overflow
    flags = [port, "--reference", source, "--input=random:0.5:1", "--precision=fp32,fp16"]
    got = result("run", *flags, *ARM, status=1)
    full, half = got["cases"]
    assert (full["status"], half["status"]) == ("ok", "inaccurate")
    (output,) = half["accuracy"]["outputs"]
    assert output["nan_count"] + output["inf_count"] == 8 * 6 * 6
    assert "'grown'" in got["warnings"][-1]["text"]


def test_diverge_names_the_layer_that_overflows(overflow):
    got = result("diverge", *overflow, "--input=random:0.5:1", *FP16, *ARM, status=1)
    assert (got["first"]["tensor"], got["first_non_finite"]["tensor"]) == ("grown", "grown")


def test_fp16_applies_where_the_runtime_and_the_processor_have_it():
    models = [small_model(backend, "conv") for backend in EXTENSIONS]
    flags = ["--reference", CONV, *FP16]
    got = result("run", *models, *flags, *ARM, status=3)
    for item in got["cases"]:
        error = item["accuracy"]["outputs"][0]["rel_l2"]
        # fp16 has 11 bits, and fp32 24.
        if item["backend"] in ("ncnn", "mnn", "tflite"):
            assert (item["status"], 1e-4 < error < 1e-2) == ("ok", True)
        else:
            assert (item["status"], error < 1e-6) == ("unproven", True)
    assert warnings(got) == ["fp16_no_effect_on_arm"]
    older = cases(*models, *flags, "--on", "arm:Cortex-A53", status=3)
    assert [item["status"] for item in older] == ["unproven"] * 5


def test_ncnns_gemm_rounds_to_fp16_on_armv8_0_too():
    weights = np.random.default_rng(0).standard_normal((16, 16), np.float32)
    node = helper.make_node("MatMul", ["x", "w"], ["y"])
    ends = ([networks.value(name, [1, 8, 16])] for name in "xy")
    source = save("m.onnx", networks.model([node], *ends, {"w": weights}))
    layers = ["Input x 0 1 x 0=16 1=8", "Gemm g 1 1 x y 5=1 6=1 8=16 9=16 10=-1"]
    port = ncnn.save(Path("m.param"), layers, ncnn.tagged(weights))
    item = case(port, "--reference", source, *FP16, "--on", "arm:a53")
    assert (item["effective"]["precision"], item["effective"]["fp16_layers"]) == ("fp16", "Gemm")
    assert 1e-4 < item["accuracy"]["outputs"][0]["rel_l2"] < 1e-2


@pytest.mark.parametrize("chain", [*CHAINS, "quantise cast"])
def test_mnns_int8_inputs_and_outputs_are_exact(chain):
    assert case(*ported(chain), *ARM)["accuracy"]["outputs"][0]["max_abs"] == 0


def test_gate_judges_the_outputs_alone():
    got = result("gate", CONV, small_model("mnn", "conv"), *ARM)
    assert (got["verdict"], got["pairs"][0]["ratio"], got["outputs_only"]) == ("pass", None, True)
    assert has_no_figure(got)
    wrong = onnx.load(CONV)
    wrong.graph.node[1].op_type = "Abs"
    assert result("gate", CONV, save("w.onnx", wrong), *ARM, status=1)["verdict"] == "regressed"


def test_convert_checks_an_fp16_port_in_fp16_where_its_runtime_can(overflow):
    flags = ["--input=random:0.5:1", "--out=ported", *ARM]
    got = result("convert", overflow[0], "--to=ncnn", "--variants=fp32,fp16", *flags, status=1)
    assert [item["status"] for item in got["cases"]] == ["ok", "inaccurate"]
    assert got["conversions"][1]["first"]["tensor"] == "grown"
    assert has_no_figure(got)
    (item,) = result("convert", CONV, "--to=ms", "--variants=fp16", *flags)["cases"]
    assert (item["status"], item["precision"]) == ("ok", "fp32")


def test_fp16_mixed_keeps_only_the_layer_that_overflows(overflow):
    flags = ["--input=random:0.5:1", "--to=ncnn", "--out=ported", *ARM]
    got = result("convert", overflow[0], "--variants=fp16-mixed", *flags)
    (item,), (conversion,) = got["cases"], got["conversions"]
    assert (item["status"], item["effective"]["precision"]) == ("ok", "fp16")
    assert conversion["mixing"]["kept"] == [{"name": "grown", "op_type": "Conv", "harm": None}]
    assert [one["status"] for one in conversion["mixing"]["tries"]] == ["inaccurate", "ok"]
    assert all(one["speedup"] is None for one in conversion["mixing"]["tries"])


def test_fp16_mixed_keeps_all_that_reads_a_huge_tensor_where_it_cannot_be_scaled():
    weights = {name: 0.1 + abs(normal(4, 4, 1, 1, seed=ord(name))) / 4 for name in "abc"}
    source = onnx_of(
        "m.onnx",
        """(float[1,4,6,8] x) => (float[1,4,6,8] y) <float k = {1000}> {
            p = Conv(x, a)  q = Mul(p, k)  squared = Mul(q, q)  root = Sqrt(squared)
            r = Conv(root, b)  y = Conv(r, c)
        }""",
        **weights,
    )
    flags = ["--input=random:0.5:1", "--to=ncnn", "--variants=fp16-mixed", "--out=ported", *ARM]
    (conversion,) = result("convert", source, *flags)["conversions"]
    assert sorted(conversion["kept_in_float"]) == ["root", "squared"]


def test_int8_ports_pass_on_arms_own_kernels():
    folder = samples(normal(1, 3, 9, 9, seed=seed) for seed in range(2))
    flags = ["--to=all", "--variants=int8", "--input", folder, "--out=ported", *ARM]
    assert [item["status"] for item in result("convert", CONV, *flags)["cases"]] == ["ok"] * 5


def test_tune_checks_every_case_and_names_no_winner(overflow):
    flags = ["--input=random:0.5:1", "--to=ncnn", "--variants=fp32", "--out=best", *ARM]
    printed = call("tune", overflow[0], *flags, "--json=r.json").stdout
    got = json.loads(Path("r.json").read_text())
    assert got["fates"] == ["screened", "no_effect", "screened", "failed"]
    assert (got["best"], got["front"], has_no_figure(got)) == (None, [], True)
    assert "2 of 3 cases are right" in printed
    assert "no_winner_to_deliver" in warnings(got)


@pytest.mark.parametrize(
    "words", ["profile", "run --sustain=1", "run --cores=0", "tune --max-memory=100"]
)
def test_what_is_about_time_or_memory_alone_is_refused(words):
    assert "needs a real device" in refusal(*words.split(), CONV, *ARM)


def test_an_unknown_processor_and_a_missing_emulator_get_their_cures():
    assert "-cpu help" in call("run", CONV, "--on=arm:kirin", status=1).stderr
    assert "qemu-user" in call("run", CONV, *ARM, status=1, env={"PATH": "/none"}).stderr


def test_slim_is_right_on_five_runtimes_and_in_fp16_on_mnn_and_ncnn(slim):
    models, flags = slim
    assert [item["status"] for item in cases(*models, *flags, *ARM)] == ["ok"] * 5
    for item in cases(*models[1:3], *flags, *FP16, *ARM):
        assert item["status"] == "ok"
        assert 1e-3 < max(output["rel_l2"] for output in item["accuracy"]["outputs"]) < 3e-2
