"""--task and the verdict `unproven`, on the page."""

import json
import urllib.error
import urllib.request
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.cli.test_boxes import boxes
from tests.page.test_app import quick
from tests.page.test_form import field, finished
from tests.support.checks import samples, scaled
from tests.support.product import ONCE, TINYNET, call


def test_the_form_judges_boxes_and_the_report_draws_the_lost_ones(page, address, models):
    scaled(models / "a.onnx", [3, 6])
    scaled(models / "b.onnx", [3, 6], [1, 1, 1, 1, 0.5, 1])
    samples([boxes([0.9, 0.8, 0.4]), boxes([0.9, 0.9, 0.9])], "models/photos")
    page.goto(address)
    page.get_by_label("b.onnx").check()
    page.get_by_label("Accuracy").check()
    field(page, "Reference").select_option("a.onnx")
    field(page, "Or a folder of inputs or samples").select_option("photos")
    field(page, "Judge as").select_option("boxes")
    field(page, "Box format").select_option("rows")
    quick(page)
    task = finished(page)["cases"][0]["accuracy"]["task"]
    assert (task["found"], task["lost"], task["samples"]) == (5, 1, 2)

    decisions = page.get_by_role("region", name="Decisions")
    expect(decisions).to_contain_text("5 found, 1 lost, 0 added")
    picture = decisions.get_by_role("img", name="s0.npy")
    assert picture.evaluate("image => image.naturalWidth") == 320
    frame, lost = picture.bounding_box(), decisions.locator(".picture .lost").bounding_box()
    assert (lost["x"] - frame["x"]) / frame["width"] == pytest.approx(60 / 80, abs=0.01)
    page.goto("about:blank")


def test_an_unproven_case_is_neither_a_pass_nor_a_failure(page):
    flags = ["--reference", TINYNET, "--precision", "fp16", *ONCE, "--html", "r.html"]
    call("run", TINYNET, *flags, status=3)
    page.goto(Path("r.html").resolve().as_uri())
    row = page.get_by_role("region", name="Cases", exact=True)
    expect(row.locator(".badge.warning")).to_contain_text("unproven")
    expect(page.get_by_role("region", name="Conclusion")).to_contain_text("No case is proven right")


def test_the_server_runs_no_script(address, models):
    (models / "mine.py").write_text("open('ran', 'w')\ndef decode(outputs): return []\n")
    np.save(models / "a.npy", boxes([0.9]))
    request = {"command": "compare", "reference": "a.npy", "candidates": ["a.npy"]}
    request |= {"task": "boxes", "decode": "mine.py"}
    body = json.dumps({"method": "submit", "request": request}).encode()
    with pytest.raises(urllib.error.HTTPError) as refused:
        urllib.request.urlopen(address.replace("/?", "/api/call?"), body)
    assert "run no script" in refused.value.read().decode()
    assert not (models / "ran").exists()
