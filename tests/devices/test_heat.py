"""Sensors, cores, cooling and sustained runs, with a folder in place of /sys."""

import os
import threading
from pathlib import Path

import openpyxl
import pytest

from tests.devices import lab
from tests.support.product import ONCE, SCRIPTED, TINYNET, call, case, refusal, result, script

pytestmark = pytest.mark.skipif(
    not {0, 1} <= os.sched_getaffinity(0), reason="it needs cores 0 and 1"
)


def chip(degrees=40, mhz=2400, root="sys"):
    """Core 1 is the big one. Only the first of the zones is the chip's temperature."""
    lab.write_sysfs(
        Path(root),
        cpu0=(9800, 1000),
        cpu1=(9900, mhz),
        soc_thermal=degrees,
        battery=99,
        cpu_trip=95,
    )


@pytest.fixture(autouse=True)
def sysfs(own_folder, monkeypatch):
    monkeypatch.setenv("NNGAUGE_SYSFS", str(Path("sys").absolute()))


def test_the_kinds_of_cores_and_the_readings_are_recorded_on_a_device():
    lab.make_agents(Path("own"))
    chip(root=lab.attach("B1", "hdc") / "sys")
    got = result("run", TINYNET, "--rounds", 2, "--time", 0.1, "--on", "hdc", "--cores", "little")
    kinds = [(kind["cores"], kind["max_mhz"]) for kind in got["machine"]["core_kinds"]]
    assert kinds[:2] == [([1], 9900), ([0], 9800)]
    assert got["machine"]["temperature_c"] == 40
    assert got["method"]["cores"] == kinds[-1][0]
    assert [item["temperature_c"] for item in got["cases"][0]["readings"]] == [40, 40]


def temperature():
    return result("run", TINYNET, *ONCE)["machine"]["temperature_c"]


@pytest.mark.parametrize(
    "zone",
    [
        *["BIG", "MID", "LITTLE", "G3D", "TPU", "MNGS"],  # Exynos and Tensor.
        *["cpuss-0-usr", "gpuss-0", "nspss-0"],  # Snapdragon.
        *["mtktscpu", "cpu_big1", "apu1", "cluster0", "bigcore0-thermal", "package-thermal"],
    ],
)
def test_the_hottest_part_of_the_chip_is_read_whatever_its_maker_calls_it(zone):
    """A Pixel's soc_therm lies on the board, beside the chip."""
    lab.write_sysfs(Path("sys"), soc_therm=41, battery=99, **{zone: 92})
    assert temperature() == 92


def test_a_name_inside_another_word_is_not_the_chips():
    lab.write_sysfs(Path("sys"), BIG=50, usb_input=90, charger_output=91, humidity=92)
    assert temperature() == 50


def test_all_zones_count_where_none_of_the_chips_can_be_read():
    lab.write_sysfs(Path("sys"), BIG=0, acpitz=55, board=40)
    assert temperature() == 55


def test_a_sensor_that_was_off_at_the_start_is_read_once_it_is_on():
    lab.write_sysfs(Path("sys"), BIG=60, TPU=0)
    threading.Timer(1, lab.write_sysfs, [Path("sys")], {"BIG": 40, "TPU": 44}).start()
    (item,) = result("run", TINYNET, "--cool-to", 45, "--rounds", 1, "--time", 0.5)["cases"]
    assert item["readings"][-1]["temperature_c"] == 44


@pytest.mark.parametrize("mode", [[], ["--in-process"]])
@pytest.mark.parametrize(
    ("cores", "allowed"), [("0", "0"), ("1", "1"), (" 0-1", "0-1"), ("1,0", "0-1")]
)
def test_the_runtime_keeps_to_the_cores(cores, allowed, mode):
    item = case(script("m.mnn", "cores run"), "--cores", cores, *mode, env=SCRIPTED)
    assert f"Cpus_allowed_list:\t{allowed}" in item["notes"][-1]


def test_big_is_all_but_the_slowest_kind():
    chip()
    assert 1 in result("run", TINYNET, *ONCE, "--cores", "BIG")["method"]["cores"]


@pytest.mark.parametrize(
    "flag", ["--cores=big", "--cores=999", "--cores=1-0", "--cores=fast", "--cool-to=30"]
)
def test_what_this_machine_cannot_do_is_refused(flag):
    assert flag.split("=")[0] in refusal("run", TINYNET, flag)


def test_a_round_waits_until_the_chip_is_cool():
    chip(degrees=60)
    assert "Cool-down" in case(TINYNET, "--cool-to", 45, "--timeout", 0.4, status=1)["error"]
    threading.Timer(1, chip, [44]).start()
    (item,) = result("run", TINYNET, "--cool-to", 45, "--rounds", 1, "--time", 0.05)["cases"]
    assert {reading["temperature_c"] for reading in item["readings"]} == {44}


@pytest.mark.parametrize("sensors", [True, False])
def test_a_sustained_run_says_when_it_slowed_and_whether_heat_did_it(sensors):
    """The scripted model is several times as slow from one second after its load on."""
    if sensors:
        chip()
        threading.Timer(2, chip, [80, 1200]).start()
    reports = ["--json", "r.json", "--xlsx", "r.xlsx"]
    text = call(
        "run", script("m.mnn", "tire run"), *ONCE, "--sustain", 4, *reports, env=SCRIPTED
    ).stdout
    run = result("report", "r.json")["cases"][0]["sustained"]
    assert run["slowed_at_s"] < 1.5
    assert run["last"]["latency_ms"] >= 20
    assert run["throttled"] == sensors
    assert ("Throttling began at" if sensors else "no sensor shows throttling") in text
    assert openpyxl.load_workbook("r.xlsx")["Sustained"].max_row == len(run["curve"]) + 1
