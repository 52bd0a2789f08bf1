"""Operators timed here, and profiles imported from NPUs."""

import csv
import json
from pathlib import Path

import openpyxl
import pytest

from tests.support.product import EXAMPLE, EXTENSIONS, TINYNET, call, refusal, result, tinynet

OPERATORS = [
    ["op name", "start time", "total time(us)", "device type"],
    *[
        row
        for extra in (0, 10)
        for row in (
            ["trans_1(TransData)", "10:00:00.000001", str(5 + extra), "npu_aicore"],
            [
                "/a/conv(Convolution)&&/a/relu(Activation)",
                "10:00:00.000002",
                str(55 + extra),
                "npu_aicore",
            ],
            ["top(TopK)", "10:00:00.000003", str(25 + extra), "cpu"],
        )
    ],
]


def write_capture(folder="capture"):
    Path(folder).mkdir()
    Path(folder, "default_ndk_op.csv").write_text(
        "".join(f" {', '.join(row)}\n" for row in OPERATORS)
    )
    events = [("load", 2000), ("inference", 120), ("inference", 180), ("unload", 700)]
    lines = "".join(
        f" {name} begin, 23:59:59.999999, 0\n {name} end, 00:00:00.000001, {us}\n"
        for name, us in events
    )
    Path(folder, "default_ndk_model.csv").write_text(
        " item event, enter time, total time(us)\n" + lines
    )
    return folder


def test_all_five_runtimes_share_one_vocabulary():
    got = result("profile", EXAMPLE, "--time", 0.5, "--xlsx", "p.xlsx", "--trace", "trace.json")
    assert sorted(profile["backend"] for profile in got["profiles"]) == sorted(EXTENSIONS)
    assert got["operators"] == got["profiles"][0]["operators"]
    for profile in got["profiles"]:
        counts = {kind["kind"]: kind["operators"] for kind in profile["kinds"]}
        assert counts["depthwise convolution"] == 7, profile["backend"]
        # MNN turns the last layer into a convolution.
        assert counts["convolution"] == (9 if profile["backend"] == "mnn" else 8), profile[
            "backend"
        ]
        assert sum(op["share"] for op in profile["operators"]) == pytest.approx(1)
        assert sum(op["mean_us"] for op in profile["operators"]) == pytest.approx(
            profile["operators_sum_us"]
        )
        assert profile["unprofiled_us"] > 0
    assert openpyxl.load_workbook("p.xlsx").worksheets[0].max_row == 1 + sum(
        len(p["operators"]) for p in got["profiles"]
    )
    slices = [
        event
        for event in json.loads(Path("trace.json").read_text())["traceEvents"]
        if event["ph"] == "X"
    ]
    assert len(slices) == sum(len(profile["timeline"]) for profile in got["profiles"]) > 50


def test_tflites_builtin_times_are_labelled_and_have_shapes():
    got = result("profile", tinynet("tflite"), "--time", 0.1, "--option", "tflite.kernels=builtin")[
        "profiles"
    ][0]
    assert any("builtin kernels" in note for note in got["notes"])
    assert [[1, 80, 80, 16]] in [op["output_shapes"] for op in got["operators"]]


def test_a_model_that_fails_does_not_cost_the_others():
    Path("empty.mnn").write_bytes(b"")
    got = result("profile", "empty.mnn", TINYNET, "--time", 0, status=1)
    assert (len(got["profiles"]), got["failures"][0][:9]) == (1, "empty.mnn")


def test_a_cann_kit_capture():
    got = result("profile", write_capture())["profiles"][0]
    assert got["runs"] == 2
    assert [(op["mean_us"], op["share"]) for op in got["operators"]] == [
        (10, 0.1),
        (60, 0.6),
        (30, 0.3),
    ]
    assert [part["name"] for part in got["operators"][1]["fused"]] == ["/a/conv", "/a/relu"]
    assert (got["cpu_us"], got["conversion_us"]) == (30, 10)
    assert [got[stage]["mean_us"] for stage in ("load", "inference", "unload")] == [2000, 150, 700]
    assert "real start times" in call("profile", "capture", "--trace", "t.json", status=2).stderr


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_table_resaved_by_a_spreadsheet_is_the_same(separator):
    with open("Book1.CSV", "w", encoding="utf-8-sig", newline="") as file:
        rows = [
            ["My capture"],
            [],
            [title.upper() for title in OPERATORS[0]],
            *OPERATORS[1:],
            [""] * 4,
        ]
        csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(
            row[::-1] for row in rows
        )
    assert (
        result("profile", "Book1.CSV")["operators"]
        == result("profile", write_capture())["operators"]
    )


def test_decimal_commas_beside_start_times_that_stayed_text():
    rows = [
        "Op Name;OP Type;Task Start Time(us);Task Duration(us)",
        "a;Add;1700000000000000.250\t;6,700",
        "b;Mul;1700000000000010.250\t;1,100",
    ]
    Path("op_summary.csv").write_text("\n".join(rows))
    got = result("profile", "op_summary.csv")["profiles"][0]
    assert [(event["start_us"], event["duration_us"]) for event in got["timeline"]] == [
        (0, 6.7),
        (10, 1.1),
    ]


def test_another_table_and_a_bad_time_are_refused():
    Path("other.csv").write_text("a,b\n1,2\n")
    assert "other.csv" in refusal("profile", "other.csv")
    Path("bad_op.csv").write_text("op name,total time(us),device type\na(Add),soon,cpu\n")
    assert "line 2" in refusal("profile", "bad_op.csv")


def test_real_ascend_profiles_add_up_as_their_own_tables_do(shared):
    for path in (shared / "npu-profiles").glob("*.csv"):
        with path.open(newline="") as file:
            total = sum(
                float(row.get("Task Duration(us)") or row["Total Time(us)"])
                for row in csv.DictReader(file)
            )
        got = result("profile", path)
        assert got["runs"] * sum(op["mean_us"] for op in got["operators"]) == pytest.approx(
            total
        ), path
