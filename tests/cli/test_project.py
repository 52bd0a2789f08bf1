"""nngauge.toml, and `nngauge init`."""

import shutil
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.support.checks import graph, node, normal, samples, scaled, warnings
from tests.support.product import EXAMPLE, call, cases, refusal, result

PROJECT = """\
threads = [1, 2]

[[model]]
match = "pictures/*"
reference = "pictures/net.onnx"
input = "pictures/photos"
mean = 100
scale = 0.5
threads = 1

[[model]]
match = "text/*"
reference = "text/net.onnx"
input = "text/samples"
task = "embedding"
"""
GATE = ["--time", 0.02, "--threads", 1]


def write(text):
    Path("p/nngauge.toml").write_text(text)


@pytest.fixture(autouse=True)
def project(own_folder):
    """The text port doubles its outputs, which only a task forgives."""
    Path("p/pictures/photos").mkdir(parents=True)
    Path("p/text").mkdir()
    for index in range(2):
        pixels = np.arange(48, dtype=np.uint8).reshape(4, 4, 3) + index
        Image.fromarray(pixels).save(f"p/pictures/photos/{index}.png")
    scaled("p/pictures/net.onnx", [1, 3, 4, 4])
    scaled("p/pictures/port.onnx", [1, 3, 4, 4])
    scaled("p/text/net.onnx", [1, "n", 8])
    scaled("p/text/port.onnx", [1, "n", 8], factor=2)
    samples([normal(1, 3, 8), normal(1, 5, 8)], "p/text/samples")
    write(PROJECT)


def test_each_network_has_its_own_settings_and_its_own_ranking():
    got = result("run", "p", "--rounds", 1, "--time", 0.05, "--dump", "d")
    assert [item["threads"] for item in got["cases"]] == [1, 1, 1, 2, 1, 2]
    assert {item["accuracy"]["verdict"] for item in got["cases"]} == {"pass"}
    first = np.load(Path(got["cases"][0]["dump_dir"], "x.npy"))
    assert np.array_equal(first[0], (np.arange(48).reshape(4, 4, 3).transpose(2, 0, 1) - 100) / 2)
    assert (got["ranking"], got["conclusion"]["code"]) == (None, "cases_checked")
    assert [(w["name"], w["reference"], w["cases"]) for w in got["workloads"]] == [
        ("pictures/net", "p/pictures/net.onnx", [0, 1]),
        ("text/net", "p/text/net.onnx", [2, 3, 4, 5]),
    ]
    assert all(w["ranking"]["fastest"] in w["cases"] for w in got["workloads"])
    assert got["cases"][2]["relative"]["ratio"] == 1
    assert got["method"]["time_s"] == pytest.approx(0.05)
    assert "sizes_differ" not in warnings(got)


def test_one_wrong_model_fails_the_whole_run_and_a_later_table_wins():
    write(PROJECT + '[[model]]\nmatch = "*t/port.onnx"\ntask = false\n')
    found = cases("p", "--threads", 1, status=1)
    assert [item["status"] for item in found] == ["ok", "ok", "ok", "inaccurate"]


def test_a_part_of_the_project_is_run_with_config_and_none_with_no_config():
    got = result("run", "p/pictures", "--config", "p/nngauge.toml", "--rounds", 1, "--time", 0.01)
    assert (got["workloads"], got["method"]["reference"]) == ([], "p/pictures/net.onnx")
    assert got["ranking"]
    assert [item["accuracy"] for item in cases("p", "--no-config", "--dim", "n=2")] == [None] * 4


def test_what_is_said_of_all_networks_applies_to_those_that_have_a_use_for_it():
    write(
        'mean = 3\nmin-agreement = 0.5\ndim = { n = 6 }\n[[model]]\nmatch = "text"\n'
        'reference = "text/net.onnx"\ntask = "embedding"\n'
    )
    found = cases("p")
    assert [item["dims"] for item in found] == [{}, {}, {"n": 6}, {"n": 6}]
    assert found[3]["accuracy"]["task"]["limit"] == 0.5
    got = result("run", "p", "--rounds", 1, "--time", 0, "--dim", "m=2")
    assert "dim_not_used" in warnings(got)
    assert got["cases"][3]["dims"] == {"n": 6}


def test_gate_judges_each_pair_by_its_table():
    write("threshold = 900\n" + PROJECT)
    shutil.copytree("p", "old")
    Path("old/nngauge.toml").unlink()
    scaled("p/text/port.onnx", [1, "n", 8], factor=3)
    scaled("p/pictures/port.onnx", [1, 3, 4, 4], factor=3)
    got = result("gate", "old", "p", *GATE, status=1)
    verdicts = {pair["name"]: pair["verdict"] for pair in got["pairs"]}
    assert verdicts.pop("pictures/port.onnx") == got["verdict"] == "regressed"
    assert list(verdicts.values()) == ["pass"] * 3
    assert all(got["cases"][p["new_case"]]["model"] == f"p/{p['name']}" for p in got["pairs"])


def test_gate_finds_an_output_by_the_name_that_the_reference_has_for_it():
    def split(path, first, second, kind="Neg"):
        nodes = [node("Abs", ["x"], [first]), node(kind, ["z"], [second])]
        graph(path, nodes, {"x": [1, 8], "z": [1, 9]}, {first: [1, 8], second: [1, 9]})

    split("source.onnx", "kept", "other")
    for folder, kind in (("old", "Neg"), ("new", "Exp")):
        Path(folder).mkdir()
        split(f"{folder}/port.onnx", "out0", "out1", kind)
    for name, status in (("kept", 0), ("other", 1)):
        Path("new/nngauge.toml").write_text(f'reference = "../source.onnx"\nonly = "{name}"')
        got = result("gate", "old", "new", *GATE, "--threshold", 900, status=status)
        assert got["cases"][1]["status"] == ["ok", "inaccurate"][status]


def test_other_commands_read_it_too():
    assert len(result("profile", "p", "--time", 0.01)["profiles"]) == 4
    flags = ["p/text/net.onnx", "p/text/port.onnx", "--config", "p/nngauge.toml"]
    assert result("diverge", *flags, status=1)["accuracy"]["outputs"][0]["shape"] == [1, 3, 8]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("mean = 100", "maen = 100", 7, "no key 'maen'"),
        ("mean = 100", "max_rel_l2 = 1", 7, "such as 'max-rel-l2'"),
        ("mean = 100", 'mean = "dark"', 7, "give a number"),
        ("mean = 100", "mean = true", 7, "not true"),
        ("mean = 100", 'bgr = "yes"', 7, "true or false"),
        ("mean = 100", "mean = 2024-01-01", 7, "give it a number"),
        ("mean = 100", "mean 100", 7, "not TOML"),
        ("mean = 100", "[.]", 7, "not TOML"),
        ("mean = 100", "threads = 2", 9, "not TOML"),
        ("mean = 100", "score = 0.5", 7, "--task boxes"),
        ("mean = 100", "in-process = true", 7, "whole job"),
        ("mean = 100", "shape = [1, 3, 4, 4]", 7, "joined by x"),
        ("text/*", "txet/*", 12, "no model matches 'txet/*'"),
        ('match = "text/*"', "", 11, "which models"),
        ("text/samples", "text/gone", 14, "no such file"),
        ("threads = [1, 2]", 'models = "a.onnx"', 1, "no key 'models'"),
    ],
)
def test_a_fault_is_a_wrong_call_with_its_line(old, new, line, words):
    write(PROJECT.replace(old, new))
    message = refusal("run", "p")
    assert f"p/nngauge.toml, line {line}: " in message
    assert words in message


def test_a_wrong_call_in_the_last_network_is_found_before_the_first_is_measured():
    write(PROJECT + 'dim = "m=3"\n')
    assert "text/net: --dim m" in refusal("run", "p", "--dump", "d")
    assert not list(Path("d").rglob("*.npy"))


def test_a_file_as_windows_saves_it_and_a_folder_with_odd_signs():
    text = PROJECT.replace('"text/samples"', "'x=text\\samples'").replace("\n", "\r\n")
    Path("p/nngauge.toml").unlink()
    Path("p/NNGauge.TOML").write_bytes(text.encode("utf-8-sig"))
    Path("p").rename("lr=0.1 [a]")
    assert {item["status"] for item in cases("lr=0.1 [a]/", "--threads", 1)} == {"ok"}


def test_a_huge_or_endlessly_nested_file_is_refused():
    for text in (
        "#" * 300_000,
        "a." * 100_000 + "a = 1",
        "a." * 9000 + "a = 1",
        "a = " + "[" * 9000,
    ):
        write(text)
        assert "p/nngauge.toml" in refusal("run", "p")


@pytest.mark.parametrize(
    "line",
    [
        'decode = "boxes.py"',
        'on = "arm"',
        "keep-on-device = true",
        'dump = "../out"',
        'dump = "link/out"',
        'json = "../out"',
        'html = ".hidden/out"',
        'option.ort.config = "session.optimized_model_filepath=out"',
        'option = "hiai.cache_dir=out"',
    ],
)
def test_a_file_that_was_only_found_runs_nothing_and_writes_nothing_outside(line):
    Path("p/link").symlink_to("..")
    Path("p/boxes.py").write_text("open('out', 'w')")
    write(f"{line}\n{PROJECT}")
    message = refusal("run", "p")
    assert "line 1: a project file that was only found may not" in message
    assert not Path("out").exists()


def test_a_found_file_writes_inside_its_folder_and_a_named_one_anywhere():
    quick = "rounds = 1\ntime = 0\n"
    write(f'{quick}dump = "dumps"\nmd = "report.md"\n{PROJECT}')
    call("run", "p", "--threads", 1)
    assert len(list(Path("p/dumps").rglob("manifest.json"))) == 4
    assert "text/net" in Path("p/report.md").read_text()
    write(f'{quick}json = "../out.json"\n{PROJECT}')
    call("run", "p/pictures", "--config", "p/nngauge.toml")
    assert Path("out.json").exists()
    write(PROJECT)
    assert "reads that file" in refusal("run", "p", "--json", "p/nngauge.toml")


def test_a_named_file_runs_its_script():
    Path("p/boxes.py").write_text("def decode(outputs):\n    return [[0, 0, 1, 1, 0.9, 0]]\n")
    write(PROJECT.replace('task = "embedding"', 'task = "boxes"\ndecode = "boxes.py"'))
    python = {"PATH": str(Path(sys.executable).parent)}
    found = cases("p/text", "--config", "p/nngauge.toml", "--threads", 1, env=python)
    assert found[1]["accuracy"]["task"]["found"] == 2


def test_init_writes_a_file_that_runs_and_replaces_none():
    assert "is there already" in refusal("init", "p")
    assert Path("p/nngauge.toml").read_text() == PROJECT
    shutil.copytree(EXAMPLE, "p/tiny")
    Path("p/pictures/port.onnx").rename("p/pictures/net_fp16.onnx")
    Path("p/text/port.onnx").rename('p/模型 "[1]".onnx')
    call("init", "p", "--overwrite")
    assert tomllib.loads(Path("p/nngauge.toml").read_text())["model"] == [
        {"match": '模型 "[[]1]"*', "dim": "n=16"},
        {"match": "pictures/*", "reference": "pictures/net.onnx", "input": "pictures/photos"},
        {"match": "text/*", "input": "text/samples"},
        {"match": "tiny/*", "reference": "tiny/tinynet.onnx"},
    ]
    assert [item["status"] for item in cases("p")] == ["ok"] * 9
    assert "holds no model" in refusal("init", "p/text/samples")
