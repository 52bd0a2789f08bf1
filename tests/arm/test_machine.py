"""The standalone agent on a real kernel with no libc, as a user who is not root."""

import shutil
from pathlib import Path

import pytest

from tests.arm import machine
from tests.devices import lab
from tests.devices.standins import in_machine
from tests.support.product import EXAMPLE, ONCE, TINYNET, call, case, cases, result, small_model


@pytest.fixture(scope="module")
def booted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("machine")
    with machine.running(folder):
        yield folder


@pytest.fixture
def attach(booted, own_folder, monkeypatch):
    lab.use_stand_ins(monkeypatch)

    def as_device_of(tool):
        device = lab.attach("M1", tool)
        (device / "machine").symlink_to(booted)
        return device

    return as_device_of


def printed(device, script):
    return in_machine(device, script)[1].decode().split()


def test_only_the_runtime_that_a_job_needs_is_pushed_and_nothing_of_the_users_stays(attach):
    device = attach("hdc")
    assert printed(device, "rm -rf /data/local/tmp/nngauge; id -u; ls /lib*/*.so* 2>&-") == ["2000"]
    flags = [
        "--reference",
        small_model("ort", "conv"),
        "--precision=fp16",
        "--threads=2",
        "--rounds=1",
        "--time=0.1",
    ]
    got = result("run", small_model("ncnn", "conv"), *flags, "--on", "hdc")
    (item,) = got["cases"]
    assert (item["status"], item["effective"]["precision"]) == ("ok", "fp16")
    assert (got["machine"]["agent"], got["method"]["in_process"]) == ("standalone", False)
    assert got["conclusion"]["details"][-1]["code"] == "ran_standalone"
    assert printed(device, "stat -c %a /data/local/tmp/nngauge") == ["700"]
    left = {Path(path).name for path in printed(device, "find /data/local/tmp -type f")}
    assert {name for name in left if "nngauge" in name} == {"nngauge-agent", "libnngauge_ncnn.so"}
    assert all(".so" in name for name in left - {"nngauge-agent"})


def test_five_runtimes_give_the_right_answer(attach):
    attach("adb")
    got = cases(EXAMPLE, "--reference", TINYNET, "--on", "adb")
    assert [item["status"] for item in got] == ["ok"] * 5


def test_they_give_slims_too(attach, slim):
    attach("hdc")
    models, flags = slim
    assert [item["status"] for item in cases(*models, *flags, "--on", "hdc")] == ["ok"] * 5


def test_it_takes_over_from_a_native_agent_whose_loader_the_system_lacks(attach):
    attach("adb")
    native = Path("own/agents/android-aarch64")
    native.mkdir(parents=True)
    shutil.copy(lab.OWN / "agents/linux-aarch64/nngauge-agent", native)
    assert case(TINYNET, "--on", "adb")["status"] == "ok"
    said = call("run", TINYNET, *ONCE, "--on=adb", "--agent=native", status=1).stderr
    assert "lacks the 64-bit loader" in said


def test_a_refusal_in_busyboxs_words_is_explained(attach):
    attach("adb")
    lab.make_foreign_agent(Path("own"))
    assert "32-bit" in call("run", TINYNET, *ONCE, "--on", "adb", status=1).stderr
