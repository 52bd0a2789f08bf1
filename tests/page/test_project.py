"""The project file and named sizes, in the page."""

from pathlib import Path

from playwright.sync_api import expect

from tests.page.test_app import quick
from tests.page.test_form import field, finished
from tests.support.checks import normal, samples, scaled

PROJECT = """\
rounds = 1
time = 0.05
threads = 2
dump = "../out"

[[model]]
match = "tinynet.*"
reference = "tinynet.onnx"

[[model]]
match = "text.onnx"
dim = "n=4,16"
"""


def test_the_form_starts_with_the_project_file_and_can_do_without(page, models, address):
    scaled(models / "text.onnx", [1, "n"])
    (models / "nngauge.toml").write_text(PROJECT)
    page.goto(address)
    expect(field(page, "Project file")).to_have_value("nngauge.toml")
    expect(field(page, "Threads")).to_have_count(0)
    got = finished(page, "Run all")
    assert [w["name"] for w in got["workloads"]] == ["text.onnx, n=4", "text.onnx, n=16", "tinynet"]
    assert {item["threads"] for item in got["cases"]} == {2}
    assert got["command_line"].endswith("--config nngauge.toml")
    assert not Path("out").exists()
    expect(page.get_by_text("Latency against n", exact=True)).to_be_visible()

    page.goto(address)
    field(page, "Project file").select_option("none")
    page.get_by_label("text.onnx").check()
    field(page, "Named sizes").fill("n=5")
    quick(page)
    (item,) = finished(page)["cases"]
    assert (item["threads"], item["dims"]) == (1, {"n": 5})


def test_the_form_times_all_samples(page, models, address):
    scaled(models / "text.onnx", [1, "n"])
    samples([normal(1, 3), normal(1, 9)], "models/samples")
    page.goto(address)
    page.get_by_label("text.onnx").check()
    field(page, "Or a folder of inputs or samples").select_option("samples")
    page.get_by_label("Time all samples").check()
    quick(page)
    field(page, "Warm time (s)").fill("0.05")
    assert len(finished(page)["cases"][0]["timed_samples"]) == 2
    expect(page.get_by_role("region", name="Timed samples").first).to_contain_text("s1.npy")
