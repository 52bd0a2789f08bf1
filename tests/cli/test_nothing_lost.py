"""No job replaces what it reads or what another made, or gives figures for a file that changed."""

import hashlib
import json
import os
import shutil
import signal
import stat
import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest
from PIL import Image

from tests.cli.test_bad_models import is_gone, wait_for, workers_of
from tests.cli.test_convert import stand_in
from tests.support.checks import graph, node, normal, scaled, warnings
from tests.support.product import ONCE, PROGRAM, TINYNET, call, case, refusal, result, tinynet


def with_external_data(path="net.onnx", location="net.onnx.data"):
    onnx.save(onnx.load(TINYNET), path, save_as_external_data=True, location=location)
    return path


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "words",
    [
        "run m.onnx --input samples --csv samples/b.csv",
        "run m.onnx --input samples --csv link.csv",
        "run m.onnx --input samples --expect right --md right/a.csv",
        "run damaged.onnx m.onnx --input samples --csv samples/b.csv",
        "compare samples right --json right/b.csv",
        "run m.onnx --reference m.onnx --task classes --labels labels --csv labels/a.txt",
        "run damaged.onnx --reference right --csv right/a.csv",
        "run net.onnx --csv net.onnx.data",
        "run other.onnx --csv weights",
        "run m.onnx --reference other.onnx --csv weights",
        "inspect other.onnx --json weights",
        "convert other.onnx --to onnx --out ported --md weights",
    ],
)
def test_no_report_replaces_a_file_that_the_job_reads(words):
    scaled("m.onnx", [1, 4])
    with_external_data()
    with_external_data("other.onnx", "weights")
    Path("damaged.onnx").write_text("no model")
    for name in ("samples/a.csv", "samples/b.csv", "right/a.csv", "right/b.csv", "labels/a.txt"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("1,2,3,4\n")
    Path("link.csv").symlink_to("samples/a.csv")
    before = contents()
    assert "this command reads that file" in refusal(*words.split())
    assert contents() == before


def test_a_report_and_a_dump_that_are_written_again_keep_their_modes():
    flags = [scaled("m.onnx", [1, 4]), *ONCE, "--json=r.json", "--dump=d"]
    call("run", *flags)
    (dump,) = Path("d").iterdir()
    Path("r.json").chmod(0o600)
    dump.chmod(0o700)
    call("run", *flags)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (Path("r.json"), dump)] == [0o600, 0o700]


@pytest.mark.parametrize("names", [("a/m.onnx", "b/m.onnx"), ("人脸.onnx", "车牌.onnx")])
def test_a_dump_replaces_only_that_of_the_same_model(names):
    def dump(name, factor):
        Path(name).parent.mkdir(exist_ok=True)
        return case(scaled(name, [1, 4], factor), "--input=const:1", "--dump=d")["dump_dir"]

    first, second = dump(names[0], 2), dump(names[1], 3)
    assert dump(names[1], 4) == second
    assert [np.load(f"{folder}/y.npy")[0, 0] for folder in (first, second)] == [2, 4]


def test_a_dump_that_is_the_input_is_kept():
    model = scaled("m.onnx", [1, 4])
    folder = case(model, "--dump=d")["dump_dir"]
    before = contents()
    assert "reads that file" in case(model, "--input", folder, "--dump=d", status=1)["error"]
    assert contents() == before


def test_tensor_replaces_a_file_only_on_request():
    np.save("a.npy", [1.0])
    np.save("b.npy", [2.0])
    assert "--overwrite" in refusal("tensor", "a.npy", "b.npy")
    assert np.load("b.npy") == 2
    call("tensor", "a.npy", "b.npy", "--overwrite")
    assert np.load("b.npy") == 1


def test_a_port_replaces_only_that_of_the_same_source():
    def convert(source, *flags, **how):
        return call("convert", source, "--to=onnx", "--out=out", *flags, **how)

    for folder, factor in (("a", 2), ("b", 3)):
        Path(folder).mkdir()
        scaled(f"{folder}/m.onnx", [1, 4], factor)
    convert("a/m.onnx")
    before = contents()
    assert "from this source" in convert("b/m.onnx", status=2).stderr
    assert contents() == before
    convert(shutil.copytree("a", "moved") + "/m.onnx")
    convert(scaled("a/m.onnx", [1, 4], 5))
    call("compare", "a/m.onnx", "out/m_repaired.onnx")
    convert("b/m.onnx", "--overwrite")
    call("compare", "b/m.onnx", "out/m_repaired.onnx")


@pytest.mark.parametrize(
    ("target", "ends"), [("mnn", ["mnn"]), ("ncnn", ["ncnn.bin", "ncnn.param"])]
)
def test_a_wrong_port_is_marked_and_leaves_the_right_one_alone(target, ends):
    def names():
        return sorted(path.name for path in Path("out").iterdir())

    flags = [TINYNET, "--to", target, "--out=out"]
    right, wrong = ([f"tinynet.{mark}{end}" for end in ends] for mark in ("", "wrong."))
    (item,) = result("convert", *flags, "--max-rel-l2=1e-12", status=1)["cases"]
    assert (names(), item["model"]) == (wrong, f"out/{wrong[-1]}")
    case(item["model"], "--reference", TINYNET)
    call("convert", *flags)
    assert names() == right
    call("convert", *flags, "--max-rel-l2=1e-12", status=1)
    assert names() == right + wrong


def running(*arguments, **how):
    """Once it has finished a round."""
    command = [PROGRAM, "run", *arguments, "--rounds=60", "--time=3", "--json=r.json"]
    job = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, **how
    )
    seen = set()
    wait_for(lambda: seen.update(workers_of(job)) or len(seen) >= 8)
    return job


@pytest.mark.parametrize("change", ["swap", "cut", "write"])
@pytest.mark.parametrize("name", ["net.onnx", "net.onnx.data"])
def test_a_model_that_changes_gets_no_figures_and_the_others_do(name, change):
    job = running(with_external_data(), TINYNET)
    if change == "swap":
        os.replace(shutil.copy(name, "other"), name)
    elif change == "cut":
        os.truncate(name, 100)
    else:
        with open(name, "r+b") as file:
            file.seek(-1, os.SEEK_END)
            file.write(b"\1")
    job.communicate()
    changed, other = json.loads(Path("r.json").read_text())["cases"]
    assert (job.returncode, changed["latency_ms"], other["rounds"]) == (1, None, 60)
    assert changed["error"].startswith(f"{name} changed")


def test_an_input_that_is_cut_ends_the_job_with_its_name():
    np.save("x.npy", normal(1, 3, 160, 160))
    job = running(TINYNET, "--input=x.npy", "--dump=d")
    os.truncate("x.npy", 0)
    assert "x.npy changed" in job.communicate()[1]
    assert (job.returncode, Path("r.json").exists()) == (1, False)


def test_a_hangup_keeps_the_finished_rounds_and_nohup_holds():
    for ignored, status in ((signal.SIG_DFL, 130), (signal.SIG_IGN, 0)):
        job = running(TINYNET, preexec_fn=lambda how=ignored: signal.signal(signal.SIGHUP, how))
        job.send_signal(signal.SIGHUP)
        job.communicate()
        (item,) = json.loads(Path("r.json").read_text())["cases"]
        assert (job.returncode, item["rounds"] == 60) == (status, status == 0)
        assert item["latency_ms"]


@pytest.mark.parametrize("redirect", ["2>/dev/full", "2>&-"])
@pytest.mark.parametrize(
    ("words", "status"),
    [("run bad.onnx --json r.json", 1), ("run none.onnx", 2), ("run --no", 2), ("no", 2), ("", 2)],
)
def test_standard_error_that_cannot_be_written_changes_nothing(words, status, redirect):
    Path("bad.onnx").write_text("no model")
    command = ["sh", "-c", f'exec "$0" {words} {redirect}', PROGRAM]
    assert subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode == status
    assert status == 2 or json.loads(Path("r.json").read_text())["cases"][0]["error"]


def test_a_converter_dies_with_nngauge():
    record = Path("pid").absolute()
    env = os.environ | stand_in("omg", f"echo $$ >{record}; exec sleep 1000")
    with subprocess.Popen([PROGRAM, "convert", TINYNET, "--to=om", "--out=out"], env=env) as job:
        wait_for(lambda: record.exists() and record.read_text())
        job.kill()
    assert wait_for(lambda: is_gone(int(record.read_text())))


def test_a_source_past_the_limit_is_refused_before_it_is_read():
    os.truncate(f"{with_external_data()}.data", 1 << 40)
    assert "2 GB" in call("convert", "net.onnx", "--to=mnn", "--out=out", status=1).stderr


def test_a_name_that_is_not_utf8_works_or_is_named_as_the_cause():
    name = os.fsdecode("模型".encode("gbk"))
    model = shutil.copy(TINYNET, f"{name}.onnx")
    Image.new("RGB", (160, 160), "red").save(f"{name}.png")
    reports = ["--xlsx", f"{name}.xlsx", "--html=r.html", "--junit=r.xml", "--dump", name]
    item = case(model, "--reference", model, "--input", f"{name}.png", *reports)
    assert item["sha256"] == hashlib.sha256(TINYNET.read_bytes()).hexdigest()
    assert (item["status"], Path(f"{name}.xlsx").exists()) == ("ok", True)
    call("diverge", TINYNET, model)
    call("profile", model, "--time=0")
    assert "not UTF-8" in refusal("convert", model, "--to=mnn", "--out=out")


def test_cases_that_ran_on_different_sizes_are_not_ranked_silently():
    Image.new("RGB", (320, 240), "red").save("photo.png")
    flags = ["--input=photo.png", "--rounds=1", "--time=0.1"]
    got = result("run", tinynet("mnn"), tinynet("tflite"), tinynet("ncnn"), *flags)
    (warning,) = (item for item in got["warnings"] if item["code"] == "sizes_differ")
    assert warning["cases"] == [0, 1, 2]
    assert "[1,3,160,160] in case 1, and [1,3,240,320] in case 3" in warning["text"]
    assert "sizes_differ" not in warnings(result("run", tinynet("mnn"), tinynet("tflite"), *flags))


def test_plots_go_to_the_worst_outputs_of_the_whole_result():
    def fan(path, off):
        nodes = [node("Mul", ["x", f"k{i}"], [f"y{i}"]) for i in range(30)]
        weights = {f"k{i}": np.float32((i + 1) * (1 + off * i)) for i in range(30)}
        outputs = {f"y{i}": [1, 3000] for i in range(30)}
        return graph(path, nodes, {"x": [1, 3000]}, outputs, **weights)

    models = [fan("right.onnx", 0)] * 9 + [fan("near.onnx", 1e-6), fan("wrong.onnx", 0.1)]
    call("run", *models, "--reference=right.onnx", *ONCE, "--json=r.json", status=1)
    plotted = [
        [output["name"] for output in item["accuracy"]["outputs"] if output["plots"]]
        for item in json.loads(Path("r.json").read_text())["cases"]
    ]
    assert plotted == [[]] * 9 + [[f"y{i}" for i in range(first, 30)] for first in (11, 1)]


@pytest.mark.parametrize(
    "words", ["gate M M --time=3", "profile slow.onnx --time=3", "tune M --to=onnx --time=2"]
)
def test_every_command_that_times_notices_a_busy_machine(words):
    arguments = [TINYNET if word == "M" else word for word in words.split()]
    # A profile ends after 400 runs, and those of the small model can be too short to tell.
    square = [1024, 1024]
    graph("slow.onnx", [node("MatMul", ["x", "x"], ["y"])], {"x": square}, {"y": square})
    others = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(os.cpu_count())]
    try:
        assert "busy_machine" in warnings(result(*arguments, status=None))
    finally:
        for other in others:
            other.kill()
            other.wait()
