"""Speeds here differ a thousandfold, or come from edited Results; bench/gate.py has the rest."""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import onnx
import pytest

from tests.support.product import SCRIPTED, TINYNET, call, refusal, result, save, script, tinynet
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
        ("gone.onnx", "skipped"),
        ("same.mnn (mnn)", "system-out"),
    ]
    assert (suite.get("tests"), suite.get("failures"), suite.get("skipped")) == ("3", "1", "1")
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
    ("low", "high", "verdict", "strict_status"),
    [(5, 10.4, "pass", 0), (10.4, 10.7, "inconclusive", 1), (10.7, 11, "regressed", 1)],
)
def test_saved_results_are_judged_on_the_interval(measured, low, high, verdict, strict_status):
    files = saved("old.json", measured, 10, 10.1), saved("new.json", measured, low, high)
    got = result("gate", *files, status=int(verdict == "regressed"))
    assert got["verdict"] == verdict
    assert got["pairs"][0]["interval"] == pytest.approx([low / 10.1, high / 10])
    assert "separate runs" in got["notes"][0]
    call("gate", *files, "--strict", status=strict_status)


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
