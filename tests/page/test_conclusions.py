"""The page says what the Result says, and nothing that misleads."""

import json
import re
from pathlib import Path

import numpy as np
import onnx
import pytest
from playwright.sync_api import expect

from tests.models import networks
from tests.page.test_app import press
from tests.page.test_report import show
from tests.support.product import ONCE, TINYNET, call, one_node, result, save, tinynet

BUSY = {
    "code": "busy_machine",
    "text": "other programs took 35% of the CPU meanwhile",
    "args": {"percent": 35},
    "cases": [],
    "tone": "warning",
}


def show_saved(page, document):
    Path("saved.json").write_text(json.dumps(document))
    show(page, "report", "saved.json")


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def compared(page, reference, *others):
    files = [f"{number}.npy" for number in range(1 + len(others))]
    for file, values in zip(files, (reference, *others), strict=True):
        np.save(file, values)
    show(page, "compare", *files)


@pytest.mark.parametrize(
    "command",
    [
        ["run", TINYNET, *ONCE],
        ["convert", TINYNET, "--to", "onnx", "--out", "out"],
        ["tune", TINYNET, "--to", "onnx", "--threads", 1, "--time", 0.2],
        ["gate", TINYNET, TINYNET, "--time", 0.1],
        ["diverge", TINYNET, tinynet("mnn")],
        ["profile", TINYNET, "--time", 0.1],
        ["compare", TINYNET, tinynet("mnn")],
        ["inspect", TINYNET],
        ["tensor", "random", "--shape", "1x9"],
        ["doctor", "--no-self-test"],
    ],
    ids=lambda command: command[0],
)
def test_the_first_screen_has_the_conclusion_each_warning_once_and_the_machine(page, command):
    document = result(*command, status=None)
    document["warnings"] = [w for w in document["warnings"] if w["code"] != BUSY["code"]] + [BUSY]
    document["notes"] = ["a routine step", f"warning: {BUSY['text']}"]
    document["machine"]["product"] = "Board 7"
    show_saved(page, document)
    first = region(page, "Conclusion")
    expect(first.get_by_role("heading")).to_have_text(document["conclusion"]["text"])
    for statement in document["conclusion"]["details"] + document["warnings"]:
        expect(first.get_by_text(statement["text"])).to_be_in_viewport()
    expect(first.get_by_text("Board 7")).to_be_in_viewport()
    expect(page.get_by_text(BUSY["text"])).to_have_count(1)
    expect(page.get_by_text("a routine step")).to_be_visible()

    press(page, "中文")
    expect(region(page, "结论").get_by_role("heading")).to_contain_text(re.compile("[一-鿿]"))
    expect(region(page, "结论")).to_contain_text("其他程序占用了 35% 的 CPU")


def test_a_code_of_a_later_release_is_shown_as_it_was_written(page):
    document = result("inspect", TINYNET)
    document["conclusion"] |= {"code": "constructor", "text": "Something new."}
    document["warnings"] = [BUSY | {"args": {}}]
    show_saved(page, document)
    press(page, "中文")
    expect(region(page, "结论").get_by_role("heading")).to_have_text("Something new.")
    expect(region(page, "结论")).to_contain_text(BUSY["text"])


def test_chinese_has_the_same_figures_and_translates_names_and_nested_errors(page):
    one_node("open.onnx", "Tanh", [1, "n"])
    document = result("run", TINYNET, "open.onnx", "--threads", 2, "--time", 0.1, status=1)
    document["conclusion"]["args"]["ms"] = 4.0
    document["conclusion"]["text"] = "The only case that was timed: 4.00 ms."
    show_saved(page, document)
    press(page, "中文")
    expect(region(page, "结论").get_by_role("heading")).to_contain_text("（ort, 2 线程），4.00 ms")
    expect(page.locator(".reason")).to_contain_text("输入“x”含有动态维度")


def test_a_warning_names_its_case(page):
    one_node("a.onnx", "Tanh", [1, 4])
    one_node("log.onnx", "Log", [1, 4])
    show(page, "run", "a.onnx", "log.onnx", "--input", "const:0", *ONCE)
    expect(page.get_by_text("holds 0 NaN and 4 Inf")).to_have_count(1)
    expect(region(page, "Conclusion")).to_contain_text("Case 2, log.onnx (ort): output 'y' holds 0")


def test_side_by_side_keeps_files_of_one_name_apart_and_says_what_differs(page):
    for folder, kind in (("fp32", "Tanh"), ("int8", "Sin")):
        Path(folder).mkdir()
        one_node(f"{folder}/net.onnx", kind, [1, 4])
    one_node("changed.onnx", "Relu", [1, 4])
    ncnn = [tinynet("ncnn"), "--shape", "1x3x64x64"]
    call("run", "fp32/net.onnx", "changed.onnx", *ONCE, "--json", "a.json")
    one_node("changed.onnx", "Abs", [1, 4])
    call("run", "int8/net.onnx", "changed.onnx", *ONCE, "--json", "b.json")
    call("run", *ncnn, *ONCE, "--json", "c.json")
    call("run", *ncnn, "--option", "ncnn.winograd=off", *ONCE, "--json", "d.json")
    show(page, "report", "a.json", "b.json", "c.json", "d.json")
    rows = region(page, "Side by side").locator("tbody tr")
    expect(rows).to_contain_text(["fp32/net.onnx", "changed.onnx", "int8/net.onnx", "winograd=off"])
    first = region(page, "Conclusion").first
    expect(first).to_contain_text("changed.onnx (ort) is another file in result 2 than in result 1")
    expect(first).to_contain_text("ran with winograd=off in result 4, and with no options")
    expect(region(page, "Each result").get_by_text("Accuracy was not checked")).to_have_count(4)


def test_an_int8_model_is_called_so(page):
    nodes = [
        onnx.helper.make_node("DequantizeLinear", ["stored", "step"], ["w"]),
        onnx.helper.make_node("MatMul", ["x", "w"], ["y"]),
    ]
    ends = [networks.value("x", [1, 64])], [networks.value("y", [1, 64])]
    weights = {"stored": np.ones((64, 64), np.int8), "step": np.float32(0.5)}
    save("small.onnx", networks.model(nodes, *ends, weights))
    show(page, "run", "small.onnx", "--precision", "fp32", "--rounds", 1, "--time", 0.1)
    expect(region(page, "Conclusion")).to_contain_text("small.onnx (ort, int8)")
    expect(region(page, "Cases").locator("tbody")).to_contain_text("ort, int8")
    expect(region(page, "Cases")).not_to_contain_text("fp32")


def test_a_failed_output_shows_nothing_green(page):
    values = np.linspace(1, 2, 500, dtype=np.float32)
    compared(page, values, values * 2)
    row = region(page, "Accuracy").locator("tbody tr")
    expect(row).to_contain_text("excellent")
    expect(row.locator(".good")).to_have_count(0)


def test_a_match_with_one_difference_is_not_rounded_up_to_all(page):
    values = np.zeros(100_000, np.int32)
    compared(page, values, np.concatenate([values[1:], np.ones(1, np.int32)]), values)
    expect(region(page, "Accuracy").locator("tbody tr")).to_contain_text([">99.9%", "100.0%"])


def test_a_profile_gives_each_model_a_sentence_and_adds_none_up(page):
    show(page, "profile", TINYNET, one_node("a.onnx", "Tanh", [1, 400]), "--time", 0.2)
    first = region(page, "Conclusion")
    expect(first.get_by_role("heading")).to_have_text("2 models were profiled side by side.")
    expect(first.locator(".said")).to_contain_text(["In tinynet.onnx (ort)", "In a.onnx (ort)"])
    expect(page.locator(".callout")).to_have_count(1)


def chain(path, wrong_at=None, length=260):
    nodes = [
        onnx.helper.make_node(
            "Cos" if i == wrong_at else "Sin", [f"t{i}"], [f"t{i + 1}"], f"node{i}"
        )
        for i in range(length)
    ]
    ends = [networks.value("t0", [1, 64])], [networks.value(f"t{length}", [1, 64])]
    return save(path, networks.model(nodes, *ends))


def test_diverge_names_the_node_and_opens_at_it(page):
    show(page, "diverge", chain("right.onnx"), chain("wrong.onnx", 230))
    expect(region(page, "Conclusion").get_by_role("heading")).to_contain_text("(Sin 'node230')")
    table = page.get_by_role("group", name="Layers")
    row = table.locator(".stress")
    expect(row).to_contain_text("node230")
    table.scroll_into_view_if_needed()
    expect(row).to_be_in_viewport()


@pytest.mark.parametrize("stored_with_plots", [False, True])
def test_an_output_with_nan_gets_no_plot_that_agrees(page, stored_with_plots):
    values = np.linspace(1, 2, 500, dtype=np.float32)
    np.save("right.npy", values)
    np.save("nan.npy", np.where(values > 1.5, np.float32("nan"), values))
    document = result("compare", "right.npy", "nan.npy", status=1)
    if stored_with_plots:
        (agreeing,) = result("compare", "right.npy", "right.npy")["comparisons"][0]["outputs"]
        document["comparisons"][0]["outputs"][0]["plots"] = agreeing["plots"]
    show_saved(page, document)
    expect(page.get_by_text("A nan.npy is not plotted: it holds 250 NaN")).to_be_visible()
    expect(page.get_by_role("img")).to_have_count(0)


RECORD_TEXTS = """
const draw = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  const { actualBoundingBoxLeft: left, actualBoundingBoxRight: right } = this.measureText(text);
  const inside = [x - left, x + right].every((end) => {
    const point = this.getTransform().transformPoint({ x: end, y });
    const { width, height } = this.canvas;
    return point.x >= -1 && point.x <= width + 1 && point.y >= 0 && point.y <= height;
  });
  const chart = this.canvas.closest("[role=img]");
  if (inside && chart) chart.dataset.texts = (chart.dataset.texts ?? "") + text;
  draw.call(this, text, x, y);
};
"""


@pytest.mark.parametrize("width", [380, 1280])
def test_long_labels_are_drawn_whole(page, width):
    name = "face_detector_with_a_long_name_" + "x" * 60
    files = [one_node(f"{name}_{end}.onnx", "Tanh", [1, 40]) for end in ("old", "new")]
    page.set_viewport_size({"width": width, "height": 800})
    page.add_init_script(RECORD_TEXTS)
    show(page, "run", *files, "--reference", files[0], "--time", 0.1)
    for chart in ("Warm latency", "Samples over time", "From the file", "Violin", "Scatter"):
        for file in files:
            expect(page.get_by_role("img", name=chart)).to_have_attribute(
                "data-texts", re.compile(re.escape(file)), timeout=10_000
            )
