"""Streams and waveforms, on the page."""

from playwright.sync_api import expect

from tests.page.test_report import show
from tests.support.product import ONCE
from tests.support.sounds import leaky, levels, wav


def test_the_page_draws_the_error_over_time_and_the_waveforms(page):
    sound = wav("a.wav", [*[0] * 6400, *levels(6400)])
    flags = ["--input", sound, "--hop", 64, "--carry", "hn=h", "--task", "audio", *ONCE]
    show(page, "run", leaky("b.onnx", 0.9, 64), "--reference", leaky("a.onnx", 0.5, 64), *flags)
    expect(page.locator(".callout").first).to_contain_text("Case 1 first goes wrong at step 101.")
    streams = page.get_by_role("region", name="Streams").first
    expect(streams.get_by_role("cell", name="101", exact=True)).to_be_visible()
    for title in (
        "error over time",
        "reference's waveform",
        "model's waveform",
        "output − reference",
    ):
        expect(page.get_by_role("img", name=title).first.locator("canvas")).to_be_visible()
