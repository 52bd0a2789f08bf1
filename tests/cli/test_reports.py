import csv
import json
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest

from tests.support.product import ONCE, ROOT, TINYNET, call, case, refusal, result, small_model

HOSTILE = "=cmd|'x'!A1 <b>模型\x1b[31m.onnx"
STAGES = ["LoadModel", "InitTensors", "RunModel", "GetResult", "Unload", "Sum"]
HEADER = ["Backend", "Model", "RunCount", "Device"]
HEADER += [f"{stage} {figure} (ms)" for stage in STAGES for figure in ("min", "avg", "max")]
HEADER += [
    "Status",
    "Error",
    "AvgCosine",
    "WorstQuality",
    "AccuracyDetails",
    "InputShapes",
    "OutputShapes",
]


@pytest.fixture
def saved():
    shutil.copy(small_model("ort", "two_way"), HOSTILE)
    Path("empty.mnn").write_bytes(b"")
    reports = [f"--{kind}=r.{kind}" for kind in ("json", "xlsx", "csv", "md", "html")]
    text = call(
        "run",
        HOSTILE,
        "empty.mnn",
        "--reference",
        HOSTILE,
        "--rounds",
        6,
        "--time",
        0.1,
        *reports,
        status=1,
    ).stdout
    assert "\x1b" not in text
    return json.loads(Path("r.json").read_text())


def test_the_workbook_has_the_agreed_columns_real_numbers_and_a_chart(saved):
    sheet = openpyxl.load_workbook("r.xlsx").worksheets[0]
    header, good, bad = sheet.iter_rows()
    assert [cell.value for cell in header][: len(HEADER)] == HEADER
    assert sheet.freeze_panes.endswith("2")
    cells = {title.value: cell for title, cell in zip(header, good, strict=True)}
    assert cells["Sum avg (ms)"].value == pytest.approx(
        saved["cases"][0]["stages_ms"]["sum"]["avg"]
    )
    assert (cells["RunCount"].value, cells["WorstQuality"].value) == (6, "excellent")
    assert cells["InputShapes"].value == "[1,4,5,6];[1,4,5,6]"
    assert cells["Model"].data_type == "s"
    assert cells["Verdict"].fill.fgColor.rgb != bad[HEADER.index("Status")].fill.fgColor.rgb
    assert bad[HEADER.index("Sum avg (ms)")].value is None
    assert "xl/charts/chart1.xml" in zipfile.ZipFile("r.xlsx").namelist()


@pytest.mark.usefixtures("saved")
def test_names_stay_text_in_csv_and_markdown():
    with open("r.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert rows[0]["Model"].startswith("'=cmd")
    assert "<b>" not in Path("r.md").read_text().replace("\\<", "")


@pytest.mark.parametrize("kind", ["json", "csv", "md", "html"])
@pytest.mark.usefixtures("saved")
def test_report_remakes_each_format_from_the_json(kind):
    call("report", "r.json", f"--{kind}", "again")
    assert Path("again").read_bytes() == Path(f"r.{kind}").read_bytes()


def test_several_results_stand_side_by_side(saved):
    shutil.copy("r.json", "other.json")
    assert "Latency 2" in call("report", "r.json", "other.json", "--json", "both.json").stdout
    both = result("report", "both.json")["results"]
    assert [(one["file"], one["cases"]) for one in both] == [
        (name, saved["cases"]) for name in ("r.json", "other.json")
    ]


@pytest.mark.parametrize(
    ("text", "says"),
    [("", "empty"), ('{"schema": 1, "cas', "cut short"), ('{"schema": 2}', "newer")],
)
def test_a_file_that_is_no_result_is_refused(text, says):
    Path("r.json").write_text(text)
    assert says in refusal("report", "r.json")


def test_the_stored_samples_open_in_every_format():
    sample = ROOT / "tests/result/schema1.json"
    text = call("report", sample, "--xlsx", "r.xlsx", "--html", "r.html", "--csv", "r.csv").stdout
    assert "conv.onnx" in text
    dump = ROOT / "tests/cli/dump1"
    for folder in sorted(dump.iterdir()):
        assert (
            case(small_model("ort", "conv"), "--reference", folder, "--input", folder)["accuracy"][
                "verdict"
            ]
            == "pass"
        )


def test_a_report_that_cannot_be_written_does_not_cost_the_others():
    done = call("run", TINYNET, *ONCE, "--csv", "/dev/full", "--json", "r.json", status=2)
    assert "/dev/full" in done.stderr
    assert json.loads(Path("r.json").read_text())["cases"][0]["status"] == "ok"
