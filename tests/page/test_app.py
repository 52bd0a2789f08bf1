"""Whole flows through the page, against the real server and runtimes."""

import json
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
from playwright.sync_api import expect

from tests.page.conftest import ODD_FILE, ODD_TENSOR, serving, write_odd_model
from tests.support.product import BUILD


def quick(page, rounds="2", seconds="0"):
    page.get_by_label("Run count").fill(rounds)
    page.get_by_label("Warm time").fill(seconds)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, f"Download {name}")
    download.value.save_as(download.value.suggested_filename)
    return Path(download.value.suggested_filename)


def test_a_dropped_model_is_run_checked_dumped_profiled_and_kept(page, models):
    content = list(Path(write_odd_model(ODD_FILE)).read_bytes())
    np.save(models / "x.npy", np.linspace(0.5, 1, 400, dtype=np.float32).reshape(1, 8, 50))
    with serving() as address:
        page.goto(address)
        expect(page.get_by_label("tinynet.mnn")).to_be_visible()
        drop = """([name, bytes]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }"""
        page.evaluate(drop, [ODD_FILE, content])
        page.get_by_label("Values").fill("x.npy")
        quick(page)
        page.get_by_label("Accuracy").check()
        page.get_by_label("Profiling").check()
        page.get_by_label("Dump").select_option("outputs")
        press(page, "Run")

        viewer = page.get_by_role("region", name="Dumped tensors")
        expect(viewer).to_contain_text(ODD_TENSOR)
        expect(viewer.get_by_role("listitem").first).to_contain_text("0.46211")  # tanh(0.5)
        assert (
            openpyxl.load_workbook(downloaded(page, "Excel")).worksheets[0]["B2"].value == ODD_FILE
        )
        assert len(zipfile.ZipFile(downloaded(page, "Dump")).namelist()) == 3
        assert (
            json.loads(downloaded(page, "JSON").read_text())["cases"][0]["accuracy"]["verdict"]
            == "pass"
        )
        line = page.locator(".command").inner_text()
        subprocess.run(line, shell=True, cwd=models, env={"PATH": BUILD}, check=True)
        page.get_by_role("link", name="Results").click()
        expect(page.get_by_text("done")).to_have_count(2)

    with serving() as address:
        page.goto(address + "#results")
        page.get_by_role("link", name="profile").click()
        expect(page.get_by_role("region", name="Operators")).to_contain_text(ODD_TENSOR)


def test_run_all_ends_with_each_models_average_sum(page, address):
    page.set_viewport_size({"width": 380, "height": 800})
    page.goto(address)
    quick(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    press(page, "Run all")
    expect(page.get_by_role("region", name="Average Sum").locator("tbody tr")).to_have_count(5)
    expect(page.get_by_role("status")).to_contain_text("done")


def test_jobs_queue_show_progress_and_can_be_cancelled(page, address):
    page.goto(address)
    page.get_by_label("tinynet.mnn").check()
    quick(page, "100", "600")
    page.get_by_label("Profiling").check()
    press(page, "Run")
    expect(page.get_by_text("round 1 of 100")).to_be_visible()
    page.get_by_role("link", name="Results (2 to go)").click()
    expect(page.get_by_text("Waiting for its turn")).to_be_visible()
    for left in (1, 0):
        page.get_by_role("button", name="Cancel").first.click()
        expect(page.get_by_role("button", name="Cancel")).to_have_count(left)
    expect(page.get_by_text("cancelled")).to_have_count(2)


def test_a_backends_option_and_a_shape_reach_the_job_and_a_mistake_is_explained(page, address):
    page.goto(address)
    page.get_by_label("Backend").select_option("ncnn")
    page.get_by_label("tinynet.ncnn.param").check()
    page.get_by_label("Shape").fill("1x3x64x64")
    page.get_by_text("Options of ncnn").click()
    page.get_by_label("winograd").select_option("off")
    page.get_by_label("Threads").fill("many")
    quick(page)
    press(page, "Run")
    expect(page.get_by_role("alert")).to_contain_text("--threads many")
    page.get_by_label("Threads").fill("2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("done")
    expect(page.locator(".command")).to_contain_text(
        "--shape 1x3x64x64 --threads 2 --precision fp32 --option ncnn.winograd=off"
    )


def test_the_wrong_layer_is_looked_for_from_the_page(page, address):
    page.goto(address)
    page.get_by_label("tinynet.tflite").check()
    page.get_by_label("Accuracy").check()
    press(page, "Find the wrong layer")
    expect(page.get_by_role("heading", name="No layer goes wrong")).to_be_visible()


def test_the_device_page_runs_the_self_test_on_the_double(page, models, monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", str(BUILD / "test-plugins/hiai/plain"))
    with serving() as address:
        page.goto(address + "#device")
        expect(page.get_by_role("region", name="hiai")).to_contain_text("HIAI_F")
        press(page, "Run the self-test")
        expect(page.get_by_text("Add, static shapes")).to_contain_text("pass")


def test_an_empty_folder_and_a_stopped_server_say_what_to_do(page):
    Path("models").mkdir()
    with serving() as address:
        page.goto(address)
        expect(page.get_by_text("No model here yet")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("Start nngauge serve again")
