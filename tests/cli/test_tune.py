"""No test here asserts which case is fastest; bench/tune.py does."""

import json
from pathlib import Path

import numpy as np

from tests.support.checks import normal, samples, warnings
from tests.support.product import TINYNET, call, case, notes, one_node, refusal, result

QUICK = ["--time", 0.5, "--to", "onnx,mnn"]


def test_the_winner_is_right_measured_afresh_and_runs_from_its_file():
    call("tune", TINYNET, *QUICK, "--threads", "1,2", "--out", "best", "--json", "r.json")
    got = json.loads(Path("r.json").read_text())
    best = got["cases"][got["best"]]
    assert (best["status"], best["rounds"], got["fates"][got["best"]]) == ("ok", 10, "finalist")
    assert got["front"][0] == got["best"]
    assert got["cases"][0]["model"] == str(TINYNET)
    assert {item["threads"] for item in got["cases"]} == {1, 2}
    assert f"{best['threads']}" in "".join(line for line in got["recipe"] if "Thread" in line)
    assert case(best["model"], "--reference", TINYNET)["status"] == "ok"
    assert best["model"] == str(TINYNET) or Path(best["model"]).parent == Path("best")
    assert "int8 was not tried" in got["notes"][0]
    text = call("report", "r.json").stdout
    assert all(part in text for part in [best["model"], *got["recipe"]])


def test_a_limit_on_size_leaves_only_the_small_files():
    half = 0.75 * TINYNET.stat().st_size / 2**20
    got = result("tune", TINYNET, *QUICK, "--threads", 1, "--max-size", half)
    assert {got["cases"][index]["weights"] for index in got["front"]} <= {"fp16", "int8"}
    assert all(got["cases"][index]["size_bytes"] <= half * 2**20 for index in got["front"])
    assert got["fates"][0] == "over_limit"


def test_a_limit_on_error_drops_the_rounded_files():
    np.save("x.npy", np.random.default_rng(0).random((1, 3, 160, 160), "f"))
    got = result("tune", TINYNET, *QUICK, "--threads", 1, "--input", "x.npy", "--max-rel-l2", 2e-5)
    in_fp32 = [item for item in got["cases"] if item["precision"] == "fp32"]
    outcomes = {(item["weights"], item["status"]) for item in in_fp32}
    assert got["confirmed"] <= (got["tied"] == [])
    assert outcomes == {("fp32", "ok"), ("fp16", "inaccurate"), ("int8", "inaccurate")}
    assert got["cases"][got["best"]]["weights"] == "fp32"


def test_int8_from_one_input_is_never_picked():
    np.save("x.npy", np.random.default_rng(0).random((1, 3, 160, 160), "f"))
    flags = [
        "--time",
        0.2,
        "--to",
        "onnx",
        "--variants",
        "int8",
        "--threads",
        1,
        "--input",
        "x.npy",
    ]
    done = call("tune", TINYNET, *flags, "--task", "classes", "--json", "r.json")
    got = json.loads(Path("r.json").read_text())
    assert {item["status"] for item in got["cases"] if item["weights"] == "int8"} == {"unproven"}
    assert got["cases"][got["best"]]["weights"] == "fp32"
    assert "this will take about" in done.stderr


def test_sizes_are_looked_at_before_the_search():
    source = one_node("m.onnx", "Tanh", [1, "n"])
    flags = ["--time", 0.2, "--variants", "fp32", "--threads", 1]
    got = result(
        "tune", source, *flags, "--to=ncnn", "--input", samples([normal(1, 5), normal(1, 9)])
    )
    assert "samples_differ_in_size" in warnings(got)
    assert {item["backend"] for item in got["cases"]} == {"ort"}
    assert "s1.npy" in refusal("tune", source, *flags, "--input", "samples", "--shape", "1x5")

    got = result("tune", source, *flags, "--to", "mnn", "--shape", "1x5")
    for item in got["cases"]:
        assert ("takes only [1,5]" in notes(item)) == (item["backend"] == "mnn")


def test_with_nothing_within_the_limits_there_is_no_winner():
    got = result("tune", TINYNET, *QUICK, "--max-memory", 0.1, status=1)
    assert (got["best"], got["front"]) == (None, [])
    assert "--in-process" in refusal("tune", TINYNET, "--max-memory", 9, "--in-process")


def test_a_converter_that_fails_does_not_fail_the_search():
    source = one_node("m.onnx", "Hardmax", [2, 6])
    done = call("tune", source, "--time", 0.2, "--to", "ncnn", "--threads", 1)
    assert "Best: " in done.stdout
    assert "Hardmax" in done.stdout
