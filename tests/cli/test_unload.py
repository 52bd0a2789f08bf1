"""A model that cannot be unloaded keeps all that was found before."""

from pathlib import Path

import numpy as np
import openpyxl
import pytest

from tests.support.product import EMULATOR, SCRIPTED, call, one_node, result, script

pytestmark = pytest.mark.skipif(bool(EMULATOR), reason="it needs workers")


@pytest.fixture
def copy():
    return one_node("copy.onnx", "Identity", [1, 4])


def unload_warning(got):
    (warning,) = (item for item in got["warnings"] if item["code"] == "unload_failed")
    return warning


@pytest.mark.parametrize(
    ("what", "flags", "cause"),
    [
        ("crash", [], "SIGSEGV"),
        ("hang", ["--timeout", 3], "timed out"),
        ("fail", [], "the script says so"),
        ("fail", ["--in-process"], "the script says so"),
    ],
)
def test_the_timings_and_the_verdict_stay(copy, what, flags, cause):
    models = script("a.mnn", f"{what} unload"), script("b.mnn", "copy")
    plan = ["--rounds", 6, "--time", 0.05]
    got = result("run", *models, "--reference", copy, *plan, *flags, env=SCRIPTED)
    item, other = got["cases"]
    assert (item["status"], item["accuracy"]["verdict"], item["rounds"]) == ("ok", "pass", 6)
    assert item["latency_ms"]["ci95"]
    assert item["effective"] == other["effective"]
    assert (item["peak_rss_mb"] is None) == ("--in-process" in flags)
    stages = item["stages_ms"]
    assert stages.pop("unload") is None
    assert stages.pop("sum")["avg"] == pytest.approx(sum(one["avg"] for one in stages.values()))
    assert other["stages_ms"]["unload"]["avg"] > 0
    assert unload_warning(got)["cases"] == [0]
    assert cause in unload_warning(got)["text"]


def test_every_report_shows_it_with_no_unload_time():
    model = script("a.mnn", "crash unload")
    reports = ["--json", "r.json", "--xlsx", "r.xlsx"]
    said = call("run", model, "--rounds", 2, "--time", 0, *reports, env=SCRIPTED).stdout
    assert "a.mnn did not unload" in said
    assert "a.mnn did not unload" in call("report", "r.json").stdout
    rows = list(openpyxl.load_workbook("r.xlsx")["Cases"].values)
    figures = {str(title).split(" (")[0]: value for title, value in zip(*rows[:2], strict=True)}
    assert figures["Unload avg"] is None
    assert figures["LoadModel avg"] > 0


def test_every_sample_is_still_checked(copy):
    Path("samples").mkdir()
    for number in range(3):
        np.save(f"samples/{number}.npy", np.arange(4, dtype=np.float32)[None] + number)
    model = script("a.mnn", "crash unload")
    got = result("run", model, "--reference", copy, "--input", "samples", "--time", 0, env=SCRIPTED)
    accuracy = got["cases"][0]["accuracy"]
    assert (accuracy["verdict"], accuracy["samples"]["count"]) == ("pass", 3)


@pytest.mark.parametrize(
    ("command", "flags"),
    [("compare", []), ("diverge", []), ("gate", ["--time", 0.05, "--threshold", 1e5])],
)
def test_the_other_commands_finish_and_warn(copy, command, flags):
    got = result(command, copy, script("a.mnn", "crash unload"), *flags, env=SCRIPTED)
    assert "a.mnn" in unload_warning(got)["text"]
