"""--on, with the real agent and the real app behind a real sshd and stand-ins for hdc and adb."""

import json
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import onnx
import openpyxl
import pytest

from tests.devices import lab
from tests.devices.lab import board, phone
from tests.support.checks import normal, samples, scaled
from tests.support.product import (
    EXAMPLE,
    ONCE,
    TINYNET,
    call,
    case,
    cases,
    one_node,
    python_outputs,
    refusal,
    result,
    save,
    script,
    small_model,
    tinynet,
)
from tools.faults import spoiled

IMAGE = np.random.default_rng(0).random((1, 3, 160, 160), np.float32)
ODD = 'it\'s a "模型" $(touch hacked) `touch hacked`;'


def test_five_runtimes_are_timed_checked_and_dumped_and_odd_names_stay_text(on):
    Path(ODD).mkdir()
    for file in EXAMPLE.iterdir():
        shutil.copy(file, f"{ODD}/{ODD}{file.name}")
    np.save(f"{ODD}.npy", IMAGE)
    flags = ["--input", f"{ODD}.npy", "--dump", "d", "--rounds", 2, "--time", 0.4]
    got = result("run", ODD, "--reference", TINYNET, *flags, "--on", on)
    (expected,) = python_outputs(TINYNET, image=IMAGE)
    assert (got["on"], len(got["cases"])) == (on, 5)
    assert got["method"]["in_process"] == (on == "hdc:P1")
    assert got["machine"]["agent"] == ("app" if on == "hdc:P1" else "native")
    for item in got["cases"]:
        assert (item["status"], item["rounds"], Path(item["model"]).parent.name) == ("ok", 2, ODD)
        assert len(item["turns"]) == len(got["cases"][0]["turns"])
        starts = [turn["start_s"] for turn in item["turns"]]
        assert 0 < starts[0] < starts[-1] < 300
        assert starts == sorted(starts)
        dump = Path(item["dump_dir"])
        (output,) = json.loads((dump / "manifest.json").read_text())["outputs"]
        np.testing.assert_allclose(np.load(dump / output["file"]), expected, atol=1e-4)
    assert not list(Path().rglob("hacked"))


def test_profile_diverge_gate_tune_and_doctor_run_there_too(on):
    wrong = save("wrong.onnx", spoiled(onnx.load(TINYNET), "block2_pointwise", "scale"))
    first = result("diverge", TINYNET, wrong, "--on", on, status=1)["first"]
    assert first["tensor"] == "block2_pointwise"
    operators = result(
        "profile", tinynet("ncnn"), "--reference", TINYNET, "--time", 0.2, "--on", on
    )["operators"]
    assert sum(item["kind"] == "depthwise convolution" for item in operators) == 7
    ready = [
        item["backend"]
        for item in result("doctor", "--on", on)["runtimes"]
        if not item["unavailable"]
    ]
    assert len(ready) == 5
    if on == "hdc:B1":
        gate = result(
            "gate", TINYNET, wrong, "--threshold", 1e5, "--time", 0.2, "--on", on, status=1
        )
        assert "wrong" in gate["pairs"][0]["reason"]
        tuned = result(
            "tune",
            TINYNET,
            "--to=onnx",
            "--variants=fp32",
            "--threads=1",
            "--time",
            0.3,
            "--on",
            on,
        )
        assert tuned["cases"][tuned["best"]]["rounds"] == 10


@pytest.mark.parametrize("make", [board, phone])
def test_the_devices_npu_runs_a_model_that_the_host_cannot(make):
    on = ["--on", f"hdc:{make(npu=True).name}"]
    om = small_model("hiai", "conv")
    assert case(om, status=1)["status"] == "unavailable"
    item = case(
        om,
        "--reference",
        small_model("ort", "conv"),
        "--dump",
        "d",
        "--option",
        "hiai.dump=layers",
        *on,
    )
    assert (item["device"], item["accuracy"]["verdict"]) == ("npu", "pass")
    assert Path(item["artifacts"][0]).stat().st_size > 0
    assert result("profile", om, "--time", 0, *on)["profiles"][0]["inference"]["count"] > 0
    assert result("gate", om, om, "--threshold", 1e5, "--time", 0.1, *on)["verdict"] == "pass"
    assert list(result("doctor", *on)["runtimes"][-1]["self_test"].values()) == ["pass"] * 2


@pytest.mark.parametrize("make", [board, phone])
def test_200_samples_are_one_load_and_a_few_exchanges(make):
    device = make(scripted=True)
    Path("samples").mkdir()
    for number in range(200):
        np.save(f"samples/{number}.npy", np.full((1, 4), number + 1, np.float32))
    model = script("m.mnn", "print load")
    flags = ["--input", "samples", "--expect", "samples", "--on", "hdc", *ONCE, "--verbose"]
    done = call("run", model, *flags, "--json", "-")
    (item,) = json.loads(done.stdout)["cases"]
    assert item["accuracy"]["samples"] | {"count": 200, "failed": 0} == item["accuracy"]["samples"]
    assert done.stderr.count("chatter 99") == 2  # One load is timed, and one is for the others.
    assert len((device / "sent").read_text().split()) < 20


def test_what_is_kept_there_is_not_sent_again_and_a_changed_companion_is():
    device = board()

    def run():
        (device / "sent").write_text("")
        flags = ["--input", "samples", "--on", "hdc", "--keep-on-device"]
        item = case("m.onnx", "--reference", "m.onnx", *flags)
        assert (item["status"], item["accuracy"]["samples"]["count"]) == ("ok", 2)
        return [int(size) for size in (device / "sent").read_text().split()]

    Path("samples").mkdir()
    for number in range(2):
        np.save(f"samples/{number}.npy", IMAGE + number)
    onnx.save(onnx.load(TINYNET), "m.onnx", save_as_external_data=True, location="weights")
    assert run().count(IMAGE.nbytes) == 2
    assert max(run()) < 2000
    weights = Path("weights").read_bytes()
    Path("weights").write_bytes(bytes(400) + weights[400:])
    assert len(weights) in run()
    assert not list((device / "tmp/nngauge/inbox").iterdir())


@pytest.mark.parametrize("kind", ["hdc", "app", "adb"])
def test_a_cable_that_is_pulled_keeps_the_finished_rounds(kind):
    device = phone() if kind == "app" else board(tool=kind)
    (device / "unplug").write_text("3")
    on = ["--on", f"{kind.replace('app', 'hdc')}:{device.name}"]
    done = call("run", TINYNET, "--reference", TINYNET, "--time", 0.5, "--json", "-", *on, status=1)
    if kind == "app":
        os.kill(int((device / "pid").read_text()), 9)
    got = json.loads(done.stdout)
    assert (got["interrupted"], got["cases"][0]["rounds"], got["cases"][0]["status"]) == (
        True,
        3,
        "ok",
    )
    assert "the device was lost midway" in done.stderr
    assert "Check the cable" in done.stderr
    assert "files_left_on_device" in [warning["code"] for warning in got["warnings"]]


def test_a_search_that_loses_its_device_keeps_its_stages_and_names_no_winner():
    (board() / "unplug").write_text("2")
    got = result(
        "tune", TINYNET, "--to=onnx", "--threads=1", "--time", 0.3, "--on", "hdc", status=1
    )
    assert (got["best"], got["cases"][0]["rounds"]) == (None, 1)


@pytest.mark.parametrize(("make", "flags"), [(board, []), (board, ["--in-process"]), (phone, [])])
def test_a_model_that_crashes_there_costs_only_its_own_case(make, flags):
    make(scripted=True)
    models = script("a.mnn", "copy"), script("b.mnn", "crash warm"), script("c.mnn", "crash load")
    got = result("run", *models, "--rounds", 2, "--time", 0.1, "--on", "hdc", *flags, status=1)[
        "cases"
    ]
    assert [item["rounds"] for item in got] == [2, 0, 0]
    assert got[1]["error"].startswith("Warm runs: ")
    assert got[2]["error"].startswith("LoadModel: ")


@pytest.mark.parametrize(("make", "flags"), [(board, []), (board, ["--in-process"]), (phone, [])])
def test_a_crash_while_unloading_there_keeps_the_timings_and_every_sample(make, flags):
    make(scripted=True)
    Path("samples").mkdir()
    for number in range(3):
        Path(f"samples/{number}.txt").write_text(f"1 2 3 {number}")
    models = (
        script("a.mnn", "crash unload"),
        script("b.mnn", "crash unload "),
        script("c.mnn", "copy"),
    )
    checked = ["--reference", one_node("copy.onnx", "Identity", [1, 4]), "--input", "samples"]
    got = result("run", *models, *checked, "--rounds", 3, "--time", 0.1, "--on", "hdc", *flags)
    for item in got["cases"]:
        assert (item["status"], item["rounds"], item["accuracy"]["samples"]["count"]) == (
            "ok",
            3,
            3,
        )
    assert [w["cases"] for w in got["warnings"] if w["code"] == "unload_failed"] == [[0], [1]]


def test_several_devices_stand_side_by_side_and_one_that_is_missing_stops_no_other(ssh):
    board()
    board("A1", "adb")
    on = ["--on", "hdc:B1,adb:A1", "--on", ssh, "--on", "hdc:NONE"]
    reports = ["--json", "r.json", "--xlsx", "r.xlsx", "--html", "r.html"]
    done = call(
        "run", tinynet("mnn"), "--rounds=1", "--time=0.1", "--dump", "d", *on, *reports, status=1
    )
    got = json.loads(Path("r.json").read_text())
    assert [inner["on"] for inner in got["results"]] == ["hdc:B1", "adb:A1", ssh]
    assert got["results"][0]["machine"]["product"] == "B1 get const.product.model"
    assert len({inner["cases"][0]["dump_dir"] for inner in got["results"]}) == 3
    assert "hdc:NONE: " in got["failures"][0]
    assert "E001005" in done.stderr
    assert "Latency 3" in done.stdout
    assert {"Side by side", "Cases 3"} <= set(openpyxl.load_workbook("r.xlsx").sheetnames)
    assert result("report", "r.json")["results"][1]["on"] == "adb:A1"
    call("gate", TINYNET, TINYNET, "--threshold=1e5", "--time=0.1", *on[:2], "--junit", "r.xml")
    assert len(ElementTree.parse("r.xml").findall("testsuite")) == 2


def test_doctor_lists_the_devices():
    board()
    (board("B2") / "hdc").write_text("Unauthorized")
    board("A1", "adb")
    assert [list(item.values()) for item in result("doctor")["attached"]] == [
        ["hdc:B1", "ready", "localhost"],
        ["hdc:B2", "unauthorized", "localhost"],
        ["adb:A1", "ready", "Pixel_9"],
    ]


def trouble(address):
    return call("run", TINYNET, *ONCE, "--on", address, status=1).stderr


def test_what_keeps_a_device_from_use_is_named_with_its_cure():
    board("BARE", retail=True)
    assert "Install it" in trouble("hdc:BARE")
    assert "Permission denied" in trouble("hdc:BARE")
    (phone() / "locked").touch()
    assert "Unlock it" in trouble("hdc:P1")
    (board("NOISY") / "noisy").touch()
    assert "tinynet.onnx arrived damaged" in trouble("hdc:NOISY")
    lab.program(board("RISC", "adb") / "bin/uname", "echo riscv64")
    assert "no agent for android-riscv64" in trouble("adb:RISC")
    assert (
        "not on the PATH"
        in call("doctor", "--on", "hdc", status=1, env={"PATH": "/nowhere"}).stderr
    )


def test_a_server_that_refuses_the_user_is_quoted(ssh):
    assert "Permission denied" in trouble(ssh.replace("board@", "other@"))


def test_a_backend_that_the_agent_lacks_is_unavailable():
    board()
    next(Path("own/agents").glob("ohos-*/mnn")).unlink()
    got = cases(TINYNET, tinynet("mnn"), "--on", "hdc")
    assert [item["status"] for item in got] == ["ok", "unavailable"]
    assert "built without it" in got[1]["error"]


@pytest.mark.parametrize(
    "address", ["usb:1", "ssh", "ssh:-oProxyCommand=x", "hdc:a b", "adb:$(x)", "hdc:A,HDC:A"]
)
def test_an_address_that_is_none_is_refused(address):
    assert "--on" in refusal("run", TINYNET, "--on", address)


def test_a_project_that_is_named_times_all_samples_on_its_device(on):
    scaled("a.onnx", [1, "n"])
    scaled("b.onnx", [1, 4])
    samples([normal(1, 3), normal(1, 5), normal(1, 3, seed=1)])
    table = 'match = "a.onnx"\nreference = "a.onnx"\ninput = "samples"\ntime-samples = true'
    Path("p.toml").write_text(f'on = "{on}"\nrounds = 1\ntime = 0.02\n[[model]]\n{table}')
    got = result("run", "a.onnx", "b.onnx", "--config", "p.toml")
    assert got["on"] == on
    assert [[s["size"] for s in item["timed_samples"]] for item in got["cases"]] == [[3, 5, 3], []]
