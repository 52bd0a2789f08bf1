"""The Result holds the conclusion and the warnings, and every format shows those and no others."""

import json
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from tests.support.product import ONCE, ROOT, TINYNET, call, result, tinynet


def text_of(path):
    if path.endswith(".xlsx"):
        rows = openpyxl.load_workbook(path)["About"].iter_rows(values_only=True)
        return "\n".join(str(cell) for row in rows for cell in row)
    return Path(path).read_text(encoding="utf-8-sig")


@pytest.mark.parametrize("kind", ["md", "csv", "xlsx", "junit", "html"])
def test_a_format_shows_what_the_result_says_and_works_out_nothing(kind):
    saved = result("run", TINYNET, *ONCE)
    assert [warning["code"] for warning in saved["warnings"]] == ["accuracy_not_checked"]
    saved["conclusion"]["text"] = "A conclusion of a later release"
    saved["warnings"] = [{"code": "later", "text": "a later warning", "args": {}, "cases": [0]}]
    Path("saved.json").write_text(json.dumps(saved))
    printed = call("report", "saved.json", f"--{kind}", f"out.{kind}").stdout
    for text in (printed, text_of(f"out.{kind}")):
        assert "A conclusion of a later release" in text
        assert "a later warning" in text
    assert "not checked" not in printed
    assert "not ranked" not in printed


@pytest.mark.parametrize(
    ("arguments", "code", "status"),
    [
        (["run", TINYNET, "--rounds", 1, "--time", 0.1], "only_case", 0),
        (["run", "empty.onnx", *ONCE], "no_case_ran", 1),
        (["inspect", TINYNET], "model_described", 0),
        (["compare", "one.npy", "two.npy"], "candidate_fails", 1),
        (["diverge", TINYNET, tinynet("mnn")], "no_wrong_layer", 0),
        (["profile", TINYNET, "--time", 0.1], "slowest_operator", 0),
        (["tensor", "one.npy"], "tensors_read", 0),
        (["doctor"], "runtimes_ready", 0),
    ],
)
def test_every_command_concludes_and_exits_as_its_result_says(arguments, code, status):
    Path("empty.onnx").touch()
    np.save("one.npy", np.ones(4, np.float32))
    np.save("two.npy", 2 * np.ones(4, np.float32))
    got = result(*arguments, status=status)
    assert (got["conclusion"]["code"], got["exit_status"]) == (code, status)


def test_a_result_of_the_first_release_gets_its_conclusion():
    got = result("report", ROOT / "tests/result/schema1.json")
    run = got["results"][0]
    assert run["conclusion"]["cases"][0] == run["ranking"]["fastest"]
    assert all(item["name"] for item in run["cases"])


def test_the_first_lines_name_the_machine():
    got = result("run", TINYNET, *ONCE)
    assert got["machine"]["cpu"] in "".join(call("run", TINYNET, *ONCE).stdout.splitlines()[:10])


def test_an_output_with_nan_has_no_plots_that_would_hide_it():
    values = np.linspace(0, 1, 100, dtype=np.float32)
    np.save("ref.npy", values)
    np.save("out.npy", np.where(values > 0.5, np.nan, values))
    (output,) = result("compare", "ref.npy", "out.npy", status=1)["comparisons"][0]["outputs"]
    assert output["plots"] is None
