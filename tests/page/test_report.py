"""--html, in a browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.conftest import ODD_FILE, ODD_TENSOR, write_odd_model
from tests.support.product import EXAMPLE, ROOT, TINYNET, call

QUICK = ["--rounds", 6, "--time", 0.3]


def show(page, *arguments):
    call(*arguments, "--html", "r.html", status=None)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(Path("r.html").absolute().as_uri())
    expect(page.locator("main")).to_be_visible()
    assert len(requests) == 1


def test_a_run_starts_with_the_answer_and_keeps_odd_names_as_text(page):
    Path("empty.mnn").write_bytes(b"")
    show(
        page,
        "run",
        write_odd_model(ODD_FILE),
        write_odd_model("wrong.onnx", "Sin"),
        "empty.mnn",
        "--reference",
        ODD_FILE,
        *QUICK,
    )
    answers = page.locator(".callout")
    expect(answers.nth(0)).to_contain_text(f"The only right case: case 1, {ODD_FILE}")
    expect(answers.nth(1)).to_contain_text(ODD_TENSOR)
    expect(answers.nth(2)).to_contain_text("the file is empty")
    for title in (
        "Samples over time",
        "Speed against error",
        "Scatter",
        "Bland-Altman",
        "Kernel density",
        "Q-Q",
        "Violin",
    ):
        page.get_by_role("img", name=title).locator("canvas").last.hover()
    with page.expect_download() as download:
        page.get_by_label("Save image: Violin").click()
    assert Path(download.value.path()).read_bytes().startswith(b"\x89PNG")


def test_a_usual_run_is_small_fits_a_phone_and_speaks_chinese_in_the_dark(page):
    page.set_viewport_size({"width": 380, "height": 800})
    page.emulate_media(color_scheme="dark")
    show(page, "run", EXAMPLE, "--reference", TINYNET)
    assert Path("r.html").stat().st_size < 2_000_000
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="冷启动各阶段")).to_be_visible()


def test_operators_can_be_sorted_and_filtered(page):
    show(page, "profile", TINYNET, write_odd_model(ODD_FILE), "--time", 0.2)
    card = page.get_by_role("region", name="Operators")
    card.get_by_role("button", name="#").click()
    expect(card.locator("tbody td").first).to_have_text("1")
    card.get_by_label("Filter").fill("depthwise convolution")
    expect(card.locator("tbody tr")).to_have_count(7)
    card.get_by_label("Filter").fill("")
    card.get_by_label("Model").select_option("1")
    card.get_by_role("img").hover()
    expect(card.locator("tbody")).to_contain_text(ODD_TENSOR)


def test_diverge_names_the_layer_and_draws_the_errors(page):
    show(page, "diverge", write_odd_model("right.onnx"), write_odd_model("wrong.onnx", "Sin"))
    expect(page.locator(".callout").first).to_contain_text(f"First wrong layer: '{ODD_TENSOR}'")
    expect(page.get_by_role("img", name="Error by layer").locator("canvas").first).to_be_visible()


def test_a_three_way_comparison_plots_both_candidates(page):
    for name, source in (("ref", "random"), ("a", "random:0:1.0001"), ("b", "const:1")):
        call("tensor", source, f"{name}.npy", "--shape", "1x500")
    show(page, "compare", "ref.npy", "a.npy", "b.npy")
    expect(page.locator(".callout .said")).to_have_text(
        [
            "A passes: 1 tensor within the fp32 limits.",
            "B FAILS: 1 of 1 tensor outside the fp32 limits.",
        ]
    )
    expect(page.locator(".reason > strong")).to_have_text(["A a.npy", "B b.npy"])
    expect(page.get_by_label("Beside it")).to_have_value("0")
    expect(page.get_by_role("img")).to_have_count(5)


@pytest.mark.parametrize("index", range(6))
def test_stored_results_of_every_command_stand_side_by_side(page, index):
    show(page, "report", ROOT / "tests/result/schema1.json")
    expect(page.get_by_role("region", name="Side by side")).to_contain_text("conv.onnx")
    page.get_by_label("One result in full").select_option(str(index))
    expect(page.locator(".command")).to_contain_text(
        ["run", "diverge", "profile", "inspect", "compare", "tensor"][index]
    )


def test_a_conversion_shows_what_is_right_and_what_changed(page):
    show(page, "convert", TINYNET, "--to", "mnn,ms,om", "--out", "out")
    expect(page.locator("main")).to_contain_text("NCHW to NHWC")
    expect(page.locator("main")).to_contain_text("neither atc nor omg is on the PATH")


def test_a_search_starts_with_its_winner_and_shows_the_recipe(page):
    show(page, "tune", TINYNET, "--to", "onnx", "--threads", 1, "--time", 0.2)
    expect(page.locator(".callout").first).to_contain_text("tinynet")
    expect(page.locator("main")).to_contain_text("options.SetIntraOpNumThreads(1);")


def test_a_gate_starts_with_its_verdict(page):
    models = write_odd_model(ODD_FILE), write_odd_model("wrong.onnx", "Sin")
    show(page, "gate", *models, "--time", 0.1)
    expect(page.locator(".callout").first).to_contain_text(re.compile("regressed", re.I))
    expect(page.locator("main")).to_contain_text(ODD_TENSOR)
