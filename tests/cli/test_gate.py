"""Speeds here differ a thousandfold, or come from edited Results; bench/gate.py has the rest."""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import onnx
import pytest

from tests.cli.test_unproven import layers
from tests.support.checks import scaled
from tests.support.product import (
    SCRIPTED,
    TINYNET,
    call,
    one_node,
    refusal,
    result,
    save,
    script,
    small_model,
    tinynet,
)
from tools.faults import spoiled

LENIENT = ["--threshold", 1e5, "--time", 0.4]


def test_a_model_that_is_clearly_no_slower_passes_at_the_first_look():
    got = result("gate", TINYNET, tinynet("mnn"), *LENIENT)
    assert got["verdict"] == "pass"
    assert [item["rounds"] for item in got["cases"]] == [8, 8]
    assert got["cases"][1]["accuracy"]["verdict"] == "pass"


@pytest.mark.parametrize(
    ("new", "reason"),
    [("dawdle warm", "is past the threshold"), ("crash run", "NEW did not run"), ("shy", "wrong")],
)
def test_slower_broken_and_wrong_models_regress(new, reason):
    models = script("old.mnn", "copy"), script("new.mnn", new)
    got = result("gate", *models, "--time", 0.4, status=1, env=SCRIPTED)
    assert got["verdict"] == "regressed"
    assert reason in got["pairs"][0]["reason"]


def test_folders_pair_by_name_and_the_reports_keep_names_as_text():
    odd = 'a <b> & "c".onnx'
    for folder in ("old", "new"):
        Path(folder).mkdir()
        shutil.copy(tinynet("mnn"), f"{folder}/same.mnn")
    shutil.copy(TINYNET, f"old/{odd}")
    save(f"new/{odd}", spoiled(onnx.load(TINYNET), "stem", "channel"))
    shutil.copy(TINYNET, "old/gone.onnx")
    shutil.copy(TINYNET, "new/added.onnx")
    call("gate", "old", "new", *LENIENT, "--junit", "r.xml", "--md", "r.md", status=1)
    suite = ElementTree.parse("r.xml").find("testsuite")
    assert [(test.get("name"), test[0].tag) for test in suite] == [
        (f"{odd} (ort)", "failure"),
        ("gone.onnx", "failure"),
        ("same.mnn (mnn)", "system-out"),
    ]
    assert (suite.get("tests"), suite.get("failures"), suite.get("skipped")) == ("3", "2", "0")
    failure = suite.find("testcase/failure")
    assert failure.text == failure.get("message")
    assert "wrong" in failure.text
    comment = Path("r.md").read_text()
    assert comment.startswith("**Verdict: regressed.**")
    assert "added.onnx is new" in comment


@pytest.fixture(scope="module")
def measured():
    return result("run", TINYNET, "--rounds", 6, "--time", 0.1)


def saved(name, measured, low, high, **changes):
    copy = json.loads(json.dumps(measured))
    copy["cases"][0]["latency_ms"] |= {"median": (low + high) / 2, "ci95": [low, high]}
    for part in (copy["machine"], copy["method"], copy["cases"][0]):
        part |= {key: value for key, value in changes.items() if key in part}
    Path(name).write_text(json.dumps(copy))
    return name


@pytest.mark.parametrize(
    ("low", "high", "verdict", "status"),
    [
        (5, 9.1, "pass", 0),
        (5, 10.4, "inconclusive", 3),
        (12.1, 13, "inconclusive", 3),
        (12.3, 13, "regressed", 1),
    ],
)
def test_saved_results_are_judged_with_the_drift_between_runs(measured, low, high, verdict, status):
    files = saved("old.json", measured, 10, 10.1), saved("new.json", measured, low, high)
    got = result("gate", *files, status=status)
    assert got["verdict"] == verdict
    assert got["pairs"][0]["interval"] == pytest.approx([low / 10.1 / 1.15, high / 10 * 1.15])
    assert "separate runs" in got["notes"][0]
    call("gate", *files, "--strict", status=min(status, 1))


def test_a_saved_result_of_another_file_passes_only_if_its_run_checked_it(measured):
    old = saved("old.json", measured, 10, 10)
    got = result("gate", old, saved("new.json", measured, 5, 5, sha256="0"), status=3)
    assert got["pairs"][0]["cause"]["code"] == "outputs_not_compared"
    checked = result("run", TINYNET, "--reference", TINYNET, "--rounds", 6, "--time", 0.1)
    call("gate", old, saved("new.json", checked, 5, 5, sha256="0"))


def test_a_saved_result_with_nan_regresses(measured):
    scaled("nan.onnx", [1, 3, 160, 160], np.nan)
    broken = result("run", "nan.onnx", "--rounds", 6, "--time", 0.1, status=3)
    note = "warning: output 'y' holds 9 NaN and 0 Inf among 9 values"
    old = saved("old.json", measured, 10, 10)
    for new in (saved("a.json", broken, 5, 5), saved("b.json", measured, 5, 5, notes=[note])):
        assert "NaN" in result("gate", old, new, status=1)["pairs"][0]["reason"]


def test_new_does_not_loosen_its_own_limits():
    got = result("gate", layers("old.onnx", 0), layers("new.onnx", 30, 1.14), *LENIENT, status=1)
    assert got["cases"][1]["accuracy"]["precision"] == "fp32"
    call("gate", "old.onnx", "new.onnx", *LENIENT, "--limits", "int8")


@pytest.mark.parametrize(
    ("shape", "dtype", "says"),
    [([8], onnx.TensorProto.FLOAT, "float32 [8]"), ([1, 8], onnx.TensorProto.DOUBLE, "float64")],
)
def test_a_changed_input_or_output_regresses(shape, dtype, says):
    models = one_node("old.onnx", "Neg", [1, 8]), one_node("new.onnx", "Neg", shape, dtype)
    (pair,) = result("gate", *models, *LENIENT, status=1)["pairs"]
    assert [says in change["args"]["new"] for change in pair["changes"]] == [True, True]


def test_a_model_that_cannot_run_here_regresses():
    models = small_model("ort", "conv"), small_model("hiai", "conv")
    assert "NEW did not run" in result("gate", *models, *LENIENT, status=1)["pairs"][0]["reason"]


def test_the_task_decides_and_unproven_outputs_are_inconclusive():
    models = scaled("old.onnx", [1, 10]), scaled("new.onnx", [1, 10], 2)
    call("gate", *models, *LENIENT, status=1)
    call("gate", *models, *LENIENT, "--task", "classes")
    got = result("gate", models[0], models[0], *LENIENT, "--precision", "fp16", status=3)
    assert got["pairs"][0]["cause"]["code"] == "new_is_unproven"


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"cpu": "Another"}, "CPU"),
        ({"threads": 2}, "thread count"),
        ({"precision": "fp16"}, "precision"),
        ({"pause_ms": 5}, "--pause"),
        ({"inputs": [{"name": "image", "dtype": "float32", "shape": [1]}]}, "input shapes"),
    ],
)
def test_results_of_another_machine_or_setting_are_refused(measured, change, named):
    files = saved("old.json", measured, 1, 1), saved("new.json", measured, 1, 1, **change)
    assert named in refusal("gate", *files)


def test_two_different_kinds_are_refused(measured):
    assert "two of a kind" in refusal("gate", saved("old.json", measured, 1, 1), TINYNET)
    assert "two folders" in refusal("gate", TINYNET.parent, TINYNET)
