import importlib
import shutil

import numpy as np
import pytest

from tests.support.product import PROGRAM, ROOT, TINYNET, python_outputs, tinynet

IMAGE = np.random.default_rng(0).random((1, 3, 160, 160), np.float32)


@pytest.fixture
def nngauge(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "python")
    module = importlib.import_module("nngauge")
    monkeypatch.setattr(module, "PROGRAM", PROGRAM)
    return module


def test_run_takes_arrays_alone_or_by_name_and_flags_as_keywords(nngauge):
    (logits,) = python_outputs(TINYNET, image=IMAGE)
    shutil.copy(tinynet("mnn"), "-m.mnn")
    got = nngauge.run(
        "-m.mnn",
        input=IMAGE,
        expect={"logits": logits},
        threads=[1, 2],
        rounds=1,
        time=0,
        in_process=True,
        bgr=False,
    )
    assert [(item["threads"], item["accuracy"]["verdict"]) for item in got["cases"]] == [
        (1, "pass"),
        (2, "pass"),
    ]
    assert got["method"]["in_process"]
    wrong = nngauge.run(TINYNET, input={"image": "const:0"}, expect=logits, rounds=1, time=0)
    assert wrong["cases"][0]["status"] == "inaccurate"


def test_compare_takes_views_paths_and_mappings(nngauge):
    values = np.arange(1.0, 13).reshape(3, 4).T
    np.save("b.npy", values * 1.5)
    same, scaled = nngauge.compare(values, values.copy(), "b.npy")["comparisons"]
    assert (same["verdict"], scaled["outputs"][0]["rel_l2"]) == ("pass", pytest.approx(0.5))
    named = nngauge.compare({"file": values, "a/b:0": -values}, {"a/b:0": -values, "file": values})
    assert {item["name"]: item["max_abs"] for item in named["comparisons"][0]["outputs"]} == {
        "file": 0,
        "a/b:0": 0,
    }


def test_a_task_decides_and_an_unproven_result_is_returned(nngauge):
    boxes = np.float32([[0, 0, 9, 9, 0.9, 0], [20, 20, 30, 30, 0.8, 1]])
    flags = {"task": "boxes", "decode": "rows"}
    (lost,) = nngauge.compare(boxes, boxes[:1], **flags)["comparisons"]
    assert (lost["verdict"], lost["task"]["lost"]) == ("fail", 1)
    assert nngauge.compare(boxes, boxes, score=0.95, **flags)["exit_status"] == 3


def test_a_wrong_call_raises_its_message(nngauge):
    with pytest.raises(nngauge.Error, match=r"^none\.onnx: no such file"):
        nngauge.run("none.onnx")
