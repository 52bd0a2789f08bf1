"""What the form shows is what the job gets."""

import json
import shutil
from pathlib import Path

import numpy as np
import onnx
import openpyxl
import pytest
from playwright.sync_api import expect

from tests.gpu.drivers import SWIFTSHADER, using
from tests.models import networks
from tests.page.conftest import serving
from tests.page.test_app import press, quick
from tests.support.product import EXAMPLE, ROOT, notes, one_node, save

PICTURE = ROOT / "docs/report.png"


def finished(page, button="Run"):
    """The Result of the job that the button starts."""
    press(page, button)
    expect(page.get_by_role("region", name="About this result")).to_be_visible()
    return json.loads(Path(f"models/nngauge-results/{page.url.split('/')[-1]}.json").read_text())


def field(page, label):
    return page.get_by_label(label, exact=True)


def upload(page, *files):
    page.locator("input[type=file]").set_input_files(files)


def subtraction(path, first, second):
    node = onnx.helper.make_node("Sub", [first[0], second[0]], ["y"])
    inputs = [networks.value(*first), networks.value(*second)]
    return save(path, networks.model([node], inputs, [networks.value("y", [2, 4])]))


@pytest.mark.parametrize("mean", ["", "127"])
def test_an_empty_field_shows_the_value_that_applies(page, address, mean):
    page.goto(address)
    page.get_by_label("tinynet.onnx").check()
    upload(page, PICTURE)
    field(page, "Mean").fill(mean)
    quick(page, rounds="")
    field(page, "Threads").fill("")
    shown = {
        label: field(page, label).get_attribute("placeholder")
        for label in ("Mean", "Scale", "Threads", "Run count", "Shape")
    }
    (case,) = finished(page)["cases"]
    assert f"(pixel - {mean or shown['Mean']}," in notes(case)
    assert f") * {shown['Scale']}," in notes(case)
    assert (str(case["threads"]), str(case["rounds"])) == (shown["Threads"], shown["Run count"])
    assert "x".join(map(str, case["inputs"][0]["shape"])) == shown["Shape"]


def test_a_model_that_takes_pixels_shows_no_scale(page, address, models):
    one_node(models / "bytes.onnx", "Identity", [1, 8, 8, 3], onnx.TensorProto.UINT8)
    page.goto(address)
    page.get_by_label("bytes.onnx").check()
    upload(page, PICTURE)
    expect(field(page, "Scale")).to_have_attribute("placeholder", "not applied")


def test_an_input_that_is_uploaded_before_its_model_is_chosen_is_used(page, address, models):
    one_node(models / "m.onnx", "Tanh", [1, 4])
    np.save("mine.npy", np.ones((1, 4), np.float32))
    page.goto(address)
    upload(page, "mine.npy")
    expect(page.locator("datalist option[value='uploads/mine.npy']")).to_be_attached()
    page.get_by_label("m.onnx").check()
    quick(page)
    assert "--input uploads/mine.npy" in finished(page)["command_line"]


def test_uploaded_inputs_go_by_name_and_one_that_is_left_over_is_named(page, address):
    subtraction("m.onnx", ("a", [2, 4]), ("b", [2, 4]))
    for name in "bac":
        np.save(f"{name}.npy", np.ones((2, 4), np.float32))
    page.goto(address)
    upload(page, "b.npy", "m.onnx", "c.npy", "a.npy")
    expect(page.get_by_text("uploads/c.npy is not used")).to_be_visible()
    quick(page)
    assert "--input a=uploads/a.npy --input b=uploads/b.npy" in finished(page)["command_line"]


def test_the_chosen_inputs_outlast_a_reference_with_other_names(page, address, models):
    subtraction(models / "port.onnx", ("in0", [2, 4]), ("in1", [1, 4]))
    subtraction(models / "source.onnx", ("left", [2, 4]), ("right", [1, 4]))
    page.goto(address)
    page.get_by_label("port.onnx").check()
    field(page, "Values").nth(1).fill("const:3")
    page.get_by_label("Accuracy").check()
    field(page, "Reference").select_option("source.onnx")
    expect(page.get_by_role("group", name="right").get_by_label("Values")).to_have_value("const:3")
    quick(page)
    done = finished(page)
    assert "--input right=const:3" in done["command_line"]
    assert done["cases"][0]["accuracy"]["verdict"] == "pass"


def test_an_input_that_the_reference_has_no_clear_place_for_is_named(page, address, models):
    subtraction(models / "port.onnx", ("in0", [2, 4]), ("in1", [2, 4]))
    subtraction(models / "source.onnx", ("left", [2, 4]), ("right", [2, 4]))
    page.goto(address)
    page.get_by_label("port.onnx").check()
    field(page, "Values").nth(1).fill("const:3")
    page.get_by_label("Accuracy").check()
    field(page, "Reference").select_option("source.onnx")
    expect(page.get_by_text("What was given for in1 is not used")).to_be_visible()


def test_what_is_hidden_with_its_model_reaches_no_job(page, address, models):
    (models / "photos").mkdir()
    shutil.copy(PICTURE, models / "photos")
    page.goto(address)
    page.get_by_label("tinynet.ncnn.param").check()
    field(page, "Shape").fill("1x3x32x32")
    page.get_by_label("Or a folder").select_option("photos")
    field(page, "Mean").fill("127")
    page.get_by_text("Options of ncnn").click()
    page.get_by_label("winograd").select_option("off")
    page.get_by_label("tinynet.ncnn.param").uncheck()
    page.get_by_label("tinynet.onnx").check()
    expect(field(page, "Values")).to_have_value("")
    quick(page, "1")
    line = finished(page, "Run all")["command_line"]
    assert [flag for flag in ("--shape", "--input", "--mean", "--option") if flag in line] == []


def test_run_all_saves_a_workbook(page, address):
    page.goto(address)
    quick(page, "1")
    finished(page, "Run all")
    assert openpyxl.load_workbook(page.locator(".path").inner_text()).worksheets[0].max_row == 6


def test_refused_uploads_are_each_named_and_the_rest_arrive(page, address, models):
    (models / "uploads").mkdir()
    one_node(models / "uploads/taken.onnx", "Sin", [1, 4])
    Path("large.onnx").write_bytes(bytes(2 << 20))
    Path("net.pt").write_bytes(b"PK")
    others = [one_node(name, "Tanh", [1, 4]) for name in ("taken.onnx", "last.onnx")]
    page.goto(address)
    upload(page, "large.onnx", "net.pt", *others)
    expect(page.get_by_label("last.onnx")).to_be_checked()
    expect(page.get_by_role("alert")).to_contain_text(
        ["large.onnx is larger", "taken.onnx is there already", "net.pt is in the folder now, but"]
    )


@pytest.mark.parametrize("how", ["upload", "copy"])
def test_weights_that_arrive_later_end_the_complaint_and_are_no_input(page, address, models, how):
    page.goto(address)
    upload(page, EXAMPLE / "tinynet.ncnn.param")
    expect(page.get_by_role("alert")).to_contain_text("the weights are missing")
    if how == "upload":
        upload(page, EXAMPLE / "tinynet.ncnn.bin")
    else:
        shutil.copy(EXAMPLE / "tinynet.ncnn.bin", models / "uploads")
        press(page, "Refresh")
    expect(field(page, "Values")).to_have_value("")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("delay", [0, 150])
@pytest.mark.parametrize(
    ("place", "button"), [("", "Run"), ("", "Run all"), ("#device", "Run the self-test")]
)
def test_a_double_click_queues_one_job(page, address, place, button, delay):
    page.goto(address)
    page.get_by_label("tinynet.onnx").check()
    quick(page, "100", "600")
    page.evaluate("(place) => (location.hash = place)", place)
    page.get_by_role("button", name=button, exact=True).dblclick(delay=delay)
    expect(page.get_by_role("status")).to_be_visible()
    page.get_by_role("link", name="Results").click()
    expect(page.locator(".job")).to_have_count(1)


def test_a_reload_keeps_language_theme_and_form(page, address, models):
    one_node(models / "gone.onnx", "Tanh", [1, 4])
    page.goto(address)
    page.get_by_label("tinynet.onnx").check()
    field(page, "Values").fill("const:2")
    page.get_by_text("Cores and heat").click()
    page.get_by_label("Sustain").fill("3")
    press(page, "Dark")
    press(page, "中文")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_label("tinynet.onnx")).to_be_checked()
    expect(field(page, "数值")).to_have_value("const:2")
    expect(page.get_by_label("持续运行")).to_be_visible()
    expect(page.get_by_label("持续运行")).to_have_value("3")

    page.get_by_role("checkbox", name="精度").check()
    field(page, "参考").select_option("gone.onnx")
    (models / "gone.onnx").unlink()
    page.reload()
    expect(page.get_by_text("没有参考就无法校验")).to_be_visible()


@pytest.mark.parametrize(
    ("label", "value", "english", "chinese"),
    [
        ("Threads", "many", "“Threads” is many: give a whole", "“线程数”填的是 many"),
        ("Shape", "3by4", "“Shape” is 3by4", "“形状”填的是 3by4"),
        ("Cores", "900", "“Cores” is 900", "“核心”填的是 900"),
        ("Threads", "1", "Fill in “Shape”, such as 1x16", "请填写“形状”，如 1x16"),
    ],
    ids=["refused", "shape", "failed job", "failed case"],
)
def test_an_error_names_the_field(page, address, models, label, value, english, chinese):
    one_node(models / "open.onnx", "Tanh", [1, "n"])
    page.goto(address)
    page.get_by_label("open.onnx").check()
    page.get_by_text("Cores and heat").click()
    field(page, label).fill(value)
    press(page, "Run")
    expect(page.locator("main")).to_contain_text(english)
    press(page, "中文")
    expect(page.locator("main")).to_contain_text(chinese)


def test_a_wrong_field_that_is_folded_away_is_shown(page, address):
    page.goto(address)
    page.get_by_text("Cores and heat").click()
    page.get_by_label("Sustain").fill("-1")
    page.get_by_text("Cores and heat").click()
    press(page, "Run all")
    expect(page.get_by_label("Sustain")).to_be_focused()


def test_accuracy_with_no_reference_starts_no_job(page, address):
    page.goto(address)
    page.get_by_label("Accuracy").check()
    field(page, "Reference").select_option("")
    press(page, "Run all")
    expect(field(page, "Reference")).to_be_focused()


def test_a_profile_that_fails_behind_its_run_is_reported(page, address, models):
    one_node(models / "open.onnx", "Tanh", [1, "n"])
    page.goto(address)
    page.get_by_label("open.onnx").check()
    page.get_by_label("Profiling").check()
    press(page, "Run")
    expect(page.get_by_role("alert")).to_contain_text("A profile job failed")
    page.get_by_role("alert").get_by_role("link").click()
    expect(page.get_by_role("status")).to_contain_text("failed")
    expect(page.get_by_text("A profile job failed")).to_have_count(0)


def test_the_address_of_a_job_that_is_gone_says_so(page, address):
    page.goto(address + "#results/gone%")
    expect(page.get_by_role("alert")).to_contain_text("there is no job 'gone%'")


def test_the_gpu_can_be_chosen_beside_the_cpu(page, monkeypatch):
    for variable, value in using(SWIFTSHADER).items():
        monkeypatch.setenv(variable, value)
    shutil.copytree(EXAMPLE, "models")
    with serving() as address:
        page.goto(address)
        page.get_by_label("tinynet.tflite").check()
        quick(page)
        field(page, "Device").select_option(label="GPU and CPU")
        assert [item["device"] for item in finished(page)["cases"]] == ["gpu-software", "cpu"]
        expect(page.get_by_text("is a software driver, not a GPU")).to_be_visible()
        page.get_by_role("link", name="Device").click()
        expect(page.get_by_text("SwiftShader Device").first).to_be_visible()
