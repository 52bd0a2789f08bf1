"""The page at a phone's size, through the app's real bridge and Node-API module."""

import json
import re
import socket
import struct
import time
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from tests.devices import lab, standins
from tests.page.conftest import ODD_FILE
from tests.page.test_app import press, quick
from tests.support.product import one_node, script


class Phone:
    def __init__(self, page):
        self.page, self.process = page, None
        self.device = lab.attach("P1", "hdc", npu=True)
        self.files = self.device / "sandbox/data/storage/el2/base/haps/entry/files"
        page.set_viewport_size({"width": 380, "height": 800})
        page.expose_function("toApp", self.send)
        page.add_init_script("window.nngaugeBridge = { send: (text) => window.toApp(text) }")

    def start(self):
        ours, theirs = socket.socketpair()
        ours.settimeout(60)
        with ours, theirs:
            self.process = standins.start_app(
                self.device, "page", str(theirs.fileno()), pass_fds=[theirs.fileno()]
            )
            self.lines = ours.makefile("rw")
        self.page.goto((self.device / "app/resfile/page.html").as_uri())

    def send(self, text):
        try:
            print(text, file=self.lines, flush=True)
            return self.lines.readline() or '{"error": "the app is gone"}'
        except OSError:
            return '{"error": "the app is gone"}'

    def pick(self, button, *files):
        (self.device / "picked.json").write_text(
            json.dumps([str(Path(file).absolute()) for file in files])
        )
        press(self.page, button)
        expect(self.page.get_by_role("button", name="Add models or inputs")).to_be_enabled()

    def wait_until(self, condition):
        """The bridge is served only while the page is waited for."""
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.page.inner_text("main")
            self.page.wait_for_timeout(50)

    def saved(self, pattern):
        self.wait_until(lambda: any(path.stat().st_size for path in self.device.glob(pattern)))
        return next(self.device.glob(pattern)).read_bytes()


@pytest.fixture
def phone(page):
    made = Phone(page)
    yield made
    page.goto("about:blank")
    made.process.kill()
    made.process.wait()


def test_run_all_takes_the_bundled_models_through_five_runtimes_and_shows_its_workbook(phone, page):
    lab.install_app(phone.device)
    phone.start()
    quick(page, seconds="0.2")
    page.get_by_label("Accuracy").check()
    page.get_by_label("Dump").select_option("outputs")
    page.get_by_text("Cores and heat").click()
    page.get_by_label("Sustain").fill("1")
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    press(page, "Run all")
    shown = page.get_by_text(re.compile(r"files.benchmark_\d{8}_\d{6}\.xlsx$"))
    rows = list(openpyxl.load_workbook(shown.inner_text(timeout=60_000)).worksheets[0].values)
    assert [row[rows[0].index("Verdict")] for row in rows[1:]] == ["pass"] * 5
    expect(page.get_by_role("img", name="Latency over time")).to_be_visible()
    expect(page.get_by_role("region", name="Dumped tensors")).to_contain_text("image")
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    assert (phone.device / "screen").read_text() == "true"
    for name, pattern, start in [("HTML", "*.html", b"<!doctype"), ("Dump", "*.zip", b"PK")]:
        press(page, f"Download {name}")
        assert phone.saved(pattern).startswith(start)


def test_picked_files_are_checked_and_profiled_and_the_npu_tests_itself(phone, page):
    lab.install_app(phone.device)
    phone.start()
    np.savetxt("x.txt", np.full(400, 0.25))
    np.savetxt("y.txt", np.full(400, np.tanh(0.25)))
    one_node("m.onnx", "Tanh", [1, 400])
    phone.pick("Add reference data", "x.txt", "y.txt")
    phone.pick("Add models or inputs", Path("m.onnx").rename(ODD_FILE))
    expect(page.get_by_label(ODD_FILE)).to_be_checked()
    quick(page)
    page.get_by_label("Accuracy").check()
    page.get_by_label("Profiling").check()
    press(page, "Run")
    expect(page.get_by_role("region", name="Accuracy")).to_contain_text("excellent")
    expect(page.locator(".command")).to_contain_text("--reference reference_data")
    page.get_by_role("link", name="Results").click()
    expect(page.get_by_text("done")).to_have_count(2)
    page.get_by_role("link", name="Device").click()
    press(page, "Run the self-test")
    expect(page.get_by_text("Add, static shapes")).to_contain_text("pass")


def test_a_refused_file_does_not_stop_the_other_picked_ones(phone, page):
    lab.install_app(phone.device)
    phone.start()
    press(page, "中文")
    picked = [one_node(name, "Tanh", [1, 4]) for name in (".hidden.onnx", "second.onnx")]
    (phone.device / "picked.json").write_text(json.dumps([str(Path(p).absolute()) for p in picked]))
    press(page, "添加模型或输入")
    expect(page.get_by_label("second.onnx")).to_be_checked()
    expect(page.get_by_role("alert")).to_contain_text("“.hidden.onnx”在这里不能用作文件名")


def test_a_job_shows_its_progress_and_can_be_cancelled(phone, page):
    lab.install_app(phone.device)
    phone.start()
    page.get_by_label("tinynet.mnn").check()
    quick(page, "100", "600")
    press(page, "Run")
    expect(page.get_by_text("round 1 of 100")).to_be_visible()
    press(page, "Cancel")
    expect(page.get_by_role("status")).to_contain_text("cancelled")
    assert not list(phone.files.glob("nngauge-results/.unfinished/*"))


def test_a_model_that_kills_the_app_is_recorded_and_the_batch_goes_on_with_nothing_lost(
    phone, page
):
    lab.install_app(phone.device, scripted=True)
    models = phone.device / "app/resfile/bundled/models"
    (models / "tinynet.mnn").unlink()
    for number in range(9):
        script(models / f"{number}.mnn", "crash run" if number == 8 else "copy")
    phone.start()
    page.get_by_label("Backend").select_option("mnn")
    quick(page, seconds="0.5")
    press(page, "Run all")
    phone.wait_until(phone.process.poll)
    kept = b"".join(
        path.read_bytes() for path in phone.files.glob("nngauge-results/.unfinished/*/round-*")
    )

    phone.start()
    page.get_by_role("link", name="Results").click()
    page.get_by_role("link", name="run").click()
    expect(page.locator("main")).to_contain_text("RunModel: the process died here")
    expect(page.get_by_text("The workbook is saved")).to_be_visible()
    (saved,) = phone.files.glob("nngauge-results/*.json")
    cases = json.loads(saved.read_text())["cases"]
    assert [item["rounds"] for item in cases] == [2] * 8 + [0]
    # The first eight were not measured again: CBOR holds a double in big-endian order.
    assert all(
        struct.pack(">d", item["stages_ms"]["load_model"]["max"]) in kept for item in cases[:8]
    )


def test_a_model_that_kills_the_app_when_it_is_unloaded_does_so_once_and_keeps_its_figures(
    phone, page
):
    lab.install_app(phone.device, scripted=True)
    models = phone.device / "app/resfile/bundled/models"
    script(models / "tinynet.mnn", "crash unload")
    phone.start()
    page.get_by_label("Backend").select_option("mnn")
    quick(page, seconds="0.1")
    press(page, "Run all")
    phone.wait_until(phone.process.poll)

    phone.start()
    page.get_by_role("link", name="Results").click()
    page.get_by_role("link", name="run").click()
    expect(page.locator("main")).to_contain_text("tinynet.mnn did not unload")
    (saved,) = phone.files.glob("nngauge-results/*.json")
    (item,) = json.loads(saved.read_text())["cases"]
    assert (item["status"], item["rounds"], item["stages_ms"]["unload"]) == ("ok", 2, None)


def test_a_model_that_kills_the_app_when_it_is_read_does_so_once(phone, page):
    lab.install_app(phone.device, scripted=True)
    script(phone.device / "app/resfile/bundled/models/bad.mnn", "crash describe")
    phone.start()
    page.get_by_label("bad.mnn").check()
    phone.wait_until(phone.process.poll)
    phone.start()
    page.get_by_label("bad.mnn").check()
    expect(page.locator("main")).to_contain_text("the process died here")
