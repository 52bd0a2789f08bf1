import importlib
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest

from tests.support.product import PROGRAM, ROOT, TINYNET, call, python_outputs, tinynet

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


def test_every_command_is_a_function(nngauge):
    commands = re.findall(r"^  (\w+) ", call("--help").stdout, re.M)
    assert sorted(commands) == [name for name in nngauge.__all__ if name.islower()]


def test_the_commands_on_one_model(nngauge):
    assert nngauge.inspect(TINYNET)["command"] == "inspect"
    assert nngauge.doctor()["command"] == "doctor"
    assert nngauge.diverge(TINYNET, tinynet("mnn"), input=IMAGE)["first"] is None
    (profiled,) = nngauge.profile(TINYNET, input={"image": IMAGE}, time=0.1)["profiles"]
    assert profiled["backend"] == "ort"
    (made,) = nngauge.convert(TINYNET, input=IMAGE, to="mnn", out=Path("out"))["conversions"]
    assert made["files"] == ["out/tinynet.mnn"]
    tuned = nngauge.tune(TINYNET, to="onnx", variants="fp32", threads=1, time=0.3)
    assert tuned["cases"][tuned["best"]]["status"] == "ok"
    nngauge.tensor(IMAGE, "image.bin")
    assert Path("image.bin").read_bytes() == IMAGE.tobytes()


def test_gate_and_report_take_results(nngauge):
    old = nngauge.run(TINYNET, reference=TINYNET, rounds=6, time=0.2)
    assert nngauge.gate(old, old, threshold=1e5)["verdict"] == "pass"
    assert nngauge.report(old, md="old.md")["cases"] == old["cases"]
    assert "tinynet.onnx" in Path("old.md").read_text()


def test_init_and_serve(nngauge):
    shutil.copytree(TINYNET.parent, "models")
    nngauge.init("models")
    with pytest.raises(nngauge.Error, match="is there already"):
        nngauge.init("models")
    with nngauge.serve("models") as address:
        port = urlsplit(address).port
        socket.create_connection(("127.0.0.1", port)).close()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
    with pytest.raises(nngauge.Error, match="none"), nngauge.serve("none"):
        pass


def test_a_type_checker_finds_a_wrong_call():
    Path("use.py").write_text(
        "import nngauge\nnngauge.gate('a', 'b')['verdict']\nnngauge.tune(3)\n"
    )
    command = [sys.executable, "-m", "mypy", "--strict", "use.py"]
    done = subprocess.run(
        command, env={"MYPYPATH": ROOT / "python"}, capture_output=True, text=True, check=False
    )
    assert re.findall(r"^(\S+): error", done.stdout, re.M) == ["use.py:3"]
