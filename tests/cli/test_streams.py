"""--carry and --hop: each case runs through all steps with its own state."""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from ai_edge_litert.interpreter import Interpreter
from scipy.io import wavfile

from tests.cli.test_tflite_models import fused_lstm
from tests.models.networks import noise
from tests.models.tflite_graph import Graph, options
from tests.support.product import (
    BUILD,
    ONCE,
    ROOT,
    call,
    case,
    cases,
    notes,
    one_node,
    onnx_of,
    refusal,
    result,
)
from tests.support.sounds import leaky, leaky_loop, levels, wav

CARRY = ["--carry", "hn=h"]


def steps(count=20, first=0):
    """All before step `first` are zeros, which leave no state."""
    values = np.random.default_rng(0).normal(size=(count, 1, 8)).astype(np.float32)
    values[:first] = 0
    np.save("steps.npy", values)
    return values


def against(reference="a.onnx"):
    return ["--reference", reference, "--input", "steps.npy", *CARRY]


def dumped(item, name="y"):
    return np.load(Path(item["dump_dir"], f"{name}.npy"))


def codes(found):
    return [warning["code"] for warning in found["warnings"]]


@pytest.mark.parametrize("where", [[], ["--in-process"]])
def test_a_port_that_is_right_at_first_fails_at_the_step_where_its_state_counts(where):
    steps(3000, first=1500)
    models = [leaky("a.onnx"), leaky("b.onnx", 0.6)]
    found = result("run", *models, *against(), *ONCE, *where, status=1)
    right, wrong = found["cases"]
    assert (right["status"], right["stream"]["first_bad_step"]) == ("ok", None)
    stream = wrong["stream"]
    assert (wrong["status"], stream["steps"], stream["first_bad_step"]) == (
        "inaccurate",
        3000,
        1501,
    )
    assert stream["real_time_factor"] is None
    point = 1501 // stream["steps_per_point"]
    assert all(np.flatnonzero(curve["rel_l2"])[0] == point for curve in stream["errors"])
    assert "Case 2 first goes wrong at step 1501." in json.dumps(found["conclusion"])


def test_one_step_alone_passes_with_a_warning_that_gives_the_flag():
    flags = ["--reference", leaky("a.onnx"), "--input", "h=const:0", *ONCE]
    (warning,) = result("run", leaky("b.onnx", 0.6), *flags)["warnings"]
    assert warning["args"]["flags"] == "--carry hn=h"


@pytest.mark.parametrize(
    ("names", "flags"),
    [
        (("audio", "state", "speech", "stateN"), "--carry stateN=state"),
        (("x", "cache_in", "y", "cache_out"), "--carry cache_out=cache_in"),
        (("x", "acc", "y", "new_acc"), "--carry new_acc=acc"),
        (("left", "right", "low", "high"), None),
        (("in0", "in1", "out0", "out1"), None),
    ],
)
def test_state_is_known_by_its_names(names, flags):
    found = result("run", leaky("a.onnx", names=names), *ONCE)
    said = [one["args"]["flags"] for one in found["warnings"] if one["code"] == "state_not_carried"]
    assert said == ([flags] if flags else [])


def test_each_case_carries_its_own_state_from_the_given_start():
    values = steps()
    flags = [*against(), "--input", "h=const:3", "--dump", "dump"]
    both = cases(leaky("a.onnx"), leaky("b.onnx", 0.9), *flags, status=1)
    for item, keep in zip(both, (0.5, 0.9), strict=True):
        np.testing.assert_allclose(dumped(item), leaky_loop(values, keep, 3), atol=1e-5)
    again = cases("a.onnx", "b.onnx", "--reference", both[0]["dump_dir"], *CARRY, status=1)
    assert [item["stream"]["first_bad_step"] for item in again] == [None, 0]


def test_an_error_that_builds_up_fails_and_diverge_says_so():
    np.save("steps.npy", np.ones((400, 1, 8), np.float32) * np.arange(1, 9, dtype=np.float32))
    leaky("a.onnx", 1), leaky("b.onnx", 1.00002)
    truth, port = (leaky_loop(np.ones(400), float(np.float32(keep))) for keep in (1, 1.00002))
    first = case("b.onnx", *against(), status=1)["stream"]["first_bad_step"]
    assert abs(first - np.argmax(port / truth > 1.001)) <= 1
    found = result("diverge", "a.onnx", "b.onnx", *against()[2:], status=3)
    assert (found["step"], codes(found)) == (first, ["error_builds_up"])


def test_diverge_starts_from_the_first_bad_step():
    steps(first=6)
    flags = ["diverge", leaky("a.onnx"), leaky("b.onnx", 0.6), *against()[2:]]
    found = result(*flags, status=1)
    assert (found["step"], found["first"]["type"]) == (7, "Mul")
    assert result(*flags, "--step", 6)["first"] is None
    assert "no step 20" in call(*flags, "--step", 20, status=1).stderr


def test_rounding_in_a_pause_is_no_fault():
    def offset(path, by):
        return onnx_of(
            path, "(float[1,8] x) => (float[1,8] y) { y = Add(x, b) }", b=np.float32([by])
        )

    wav("a.wav", [*levels(80), *[1] * 80])
    flags = ["--reference", offset("a.onnx", 0), "--input", "a.wav", "--hop", 8]
    assert case(offset("b.onnx", 1e-6), *flags)["status"] == "ok"
    wav("a.wav", [*[1] * 80, *levels(80)])
    assert case(offset("c.onnx", 1e-4), *flags, status=1)["stream"]["first_bad_step"] == 0


@pytest.mark.parametrize(("hop", "left"), [(8, 4), (3, 2), (11, 4)])
def test_a_hop_cuts_a_sound_into_steps_as_long_as_the_input(hop, left):
    frames = levels(100)
    flags = ["--input", wav("a.wav", frames, 8000), "--hop", hop, *CARRY, "--dump", "dump"]
    (item,) = result("run", leaky("a.onnx"), *flags, "--rounds", 1, "--time", 0.02)["cases"]
    windows = [frames[None, start : start + 8] / 32768 for start in range(0, 93, hop)]
    np.testing.assert_allclose(dumped(item), leaky_loop(windows), atol=1e-6)
    assert f"the last {left} samples are left out" in notes(item)
    factor = item["latency_ms"]["median"] / (hop / 8)
    assert item["stream"]["real_time_factor"] == pytest.approx(factor)
    assert item["stream"]["steps"] == len(windows)


def test_resampling_in_steps_gives_what_it_gives_at_once():
    flags = ["--input", wav("a.wav", levels(30000, 2), 22050), "--rate", 16000, "--dump", "dump"]
    whole = dumped(case(one_node("a.onnx", "Identity", [1, 2, "n"]), *flags))
    parts = dumped(case(one_node("b.onnx", "Identity", [1, 2, 100]), *flags, "--hop", 100))
    assert (np.concatenate(parts, axis=2) == whole[..., : 100 * len(parts)]).all()


def test_steps_that_take_longer_than_their_hop_are_counted():
    text = "(float[256,256] x) => (float[256,256] y) { y = MatMul(x, x) }"
    np.save("x.npy", noise(3, 256, 256))
    flags = ["run", onnx_of("m.onnx", text), "--input", "x.npy", *ONCE]
    late = result(*flags, "--hop", 1, "--rate", 768000)
    assert (late["cases"][0]["stream"]["missed_share"], "misses_deadline" in codes(late)) == (
        1,
        True,
    )
    early = result(*flags, "--hop", 1000000, "--rate", 100)
    assert (early["cases"][0]["stream"]["missed_share"], "misses_deadline" in codes(early)) == (
        0,
        False,
    )


def test_a_loop_of_your_own_serves_as_what_is_expected():
    wanted = leaky_loop(steps())
    flags = [leaky("a.onnx"), "--input", "steps.npy", *CARRY, "--expect"]
    np.save("y.npy", wanted), np.savetxt("y.txt", wanted.ravel()), np.save("short.npy", wanted[1:])
    assert case(*flags, "y.npy")["status"] == case(*flags, "y=y.txt")["status"] == "ok"
    assert "20 steps" in case(*flags, "short.npy", status=1)["error"]
    wanted[13] += 1
    np.save("y.npy", wanted)
    assert case(*flags, "y=y.npy", status=1)["stream"]["first_bad_step"] == 13


def test_audio_is_judged_and_dumped_as_one_waveform():
    frames = levels(300000) // 8
    wanted = leaky_loop(frames.reshape(-1, 160) / 32768).ravel()
    flags = ["--input", wav("a.wav", frames), "--hop", 160, *CARRY, "--task", "audio"]
    flags += ["--expect", wav("y.wav", wanted, bits=32), "--dump", "dump"]
    right, wrong = cases(leaky("a.onnx", 0.5, 160), leaky("b.onnx", 0.9, 160), *flags, status=1)
    assert (right["status"], right["accuracy"]["task"]["samples"]) == ("ok", 1)
    assert (wrong["accuracy"]["task"]["verdict"], wrong["stream"]["first_bad_step"]) == ("fail", 1)
    assert np.abs(wavfile.read(Path(right["dump_dir"], "y.wav"))[1] - 32768 * wanted).max() < 0.51


def test_each_sample_is_a_stream_that_starts_anew():
    Path("set").mkdir()
    (
        wav("set/a.wav", levels(8)),
        wav("set/b.wav", [*[0] * 16, *levels(40)]),
        wav("set/c.wav", levels(8)),
    )
    flags = ["--reference", leaky("a.onnx"), "--input", "set", "--hop", 8, *CARRY]
    item = case(leaky("b.onnx", 0.6), *flags, status=1)
    assert [item["stream"][key] for key in ("steps", "sample", "first_bad_step")] == [9, "b.wav", 3]
    assert [item["accuracy"]["samples"][key] for key in ("count", "failed")] == [3, 1]


def test_with_no_steps_given_noise_is_drawn_for_each():
    flags = ["--reference", leaky("a.onnx"), *CARRY, "--dump", "dump"]
    item = case(leaky("b.onnx", 0.6), *flags, status=1)
    assert item["stream"]["first_bad_step"] == 1
    assert len(np.unique(dumped(item, "x"), axis=0)) == item["stream"]["steps"]


def test_a_stream_of_one_step_is_unproven():
    steps(1)
    assert case(leaky("b.onnx", 0.6), *against(leaky("a.onnx")), status=3)["status"] == "unproven"


def test_nan_at_a_later_step_fails_with_no_reference():
    values = steps()
    values[9] = np.nan
    np.save("steps.npy", values)
    assert case(leaky("a.onnx"), *against()[2:], status=1)["stream"]["first_bad_step"] == 9


def test_state_goes_back_through_other_names_layouts_and_types():
    source = """(float[1,2,3,4] x, float[1,2,3,4] h) => (float[1,2,3,4] hn) { hn = Sub(x, h) }"""
    port = """(float[1,2,3,4] a, double[1,3,4,2] b) => (float[1,2,3,4] c) {
        moved = Transpose<perm = [0, 3, 1, 2]>(b)
        narrow = Cast<to = 1>(moved)
        c = Sub(a, narrow) }"""
    np.save("steps.npy", noise(9, 1, 2, 3, 4))
    item = case(onnx_of("b.onnx", port), *against(onnx_of("a.onnx", source)), "--map", "a=x")
    assert item["status"] == "ok"
    assert "axes moved from [1,2,3,4] to [1,3,4,2], converted from float32 to float64" in notes(
        item
    )


def test_quantised_state_is_scaled_on_its_way_back():
    graph = Graph()
    x, h = (graph.tensor(name, [1, 8], "int8", 0.25, 3) for name in "xh")
    hn = graph.add("ADD", [x, h], graph.tensor("hn", [1, 8], "int8", 0.5, -7), options("Add"))
    values = np.random.default_rng(0).integers(-3, 4, (12, 1, 8)) / 2
    np.save("steps.npy", np.float32(values)), np.save("sums.npy", np.float32(values.cumsum(0)))
    flags = ["--input", "steps.npy", *CARRY, "--expect", "sums.npy"]
    item = case(graph.ends([x, h], [hn]).save("m.tflite"), *flags)
    assert item["accuracy"]["outputs"][0]["max_abs"] == 0


def test_outputs_may_change_their_size_and_state_may_not():
    text = """(float[1,8] x, float[1,n] h) => (int64[2,k] y, float[1,m] hn) {
        r = Relu(x)
        y = NonZero(r)
        hn = %s }"""
    values = steps()
    model = onnx_of("a.onnx", text % "Add(h, x)")
    item = case(model, *against(), "--shape", "h=1x8", "--dump", "dump")
    assert (item["status"], dumped(item).size) == ("ok", 2 * (values > 0).sum())
    model = onnx_of("a.onnx", text % "Concat<axis = 1>(h, x)")
    assert "keep its size" in case(model, *against(), "--shape", "h=1x8", status=1)["error"]


def accumulator():
    """It adds x to a variable, and gives the sum."""
    graph = Graph()
    x, before, y = (graph.tensor(name, [1, 8]) for name in ("x", "before", "y"))

    def handle():
        variable = graph.tensor("sum", [], "resource")
        return graph.add("VAR_HANDLE", [], variable, options("VarHandle", sharedName="sum"))

    def assign(variable, value):
        graph.add("ASSIGN_VARIABLE", [variable, value], None)
        graph.main.operators[-1].outputs = []

    graph.add("CALL_ONCE", [], None, options("CallOnce", initSubgraphIndex=1))
    graph.main.operators[-1].outputs = []
    variable = handle()
    graph.add("READ_VARIABLE", [variable], before)
    assign(variable, graph.add("ADD", [x, before], y, options("Add")))
    graph.ends([x], [y]).next_subgraph()
    assign(handle(), graph.constant("zeros", np.zeros((1, 8), np.float32)))
    return graph.ends([], []).save("sum.tflite")


def test_variables_last_through_one_stream_and_timing_leaves_nothing_in_them():
    text = """(float[1,8] x, float[1,8] h) => (float[1,8] y, float[1,8] hn) {
        y = Add(x, h)
        hn = Identity(y) }"""
    Path("set").mkdir()
    for number in range(3):
        np.save(f"set/{number}.npy", noise(5, 1, 8) + number)
    flags = ["run", accumulator(), "--input", "set", "--rounds", 2, "--time", 0.05, "--reference"]
    (item,) = result(*flags, onnx_of("a.onnx", text), *CARRY)["cases"]
    assert (item["status"], item["stream"]["steps"]) == ("ok", 15)
    for number in range(3):
        np.save(f"set/{number}.npy", noise(1, 8) + number)
    assert result(*flags, one_node("b.onnx", "Identity", [1, 8]))["cases"][0]["status"] == "ok"


def test_a_fused_lstm_keeps_its_state_as_in_tflites_own_interpreter():
    model = fused_lstm(noise(1, 12, 4), noise(1, 12, 3), noise(1, 12), 0)
    values, wanted = noise(4, 5, 2, 4), []
    interpreter = Interpreter(model)
    interpreter.allocate_tensors()
    for step in values:
        interpreter.set_tensor(0, step)
        interpreter.invoke()
        wanted.append(interpreter.get_tensor(1))
    np.save("x.npy", values), np.save("y.npy", wanted)
    flags = [model, "--input", "x.npy", "--expect", "y.npy", "--hop", 160, "--rate", 16000]
    assert case(*flags)["status"] == "ok"
    reset = case(*flags, "--option", "tflite.variables=reset", status=1)
    assert reset["stream"]["first_bad_step"] == 1


def test_ports_are_converted_tuned_and_gated_on_the_stream():
    wav("a.wav", levels(800))
    flags = ["--input", "a.wav", "--hop", 8, *CARRY]
    ports = result("convert", leaky("a.onnx"), "--to", "mnn,ncnn", "--out", "out", *flags)["cases"]
    assert [(item["status"], item["stream"]["steps"]) for item in ports] == [("ok", 100)] * 2
    tuned = result(
        "tune", "a.onnx", "--to=mnn", "--variants=fp32", "--threads=1", "--time=0.1", *flags
    )
    best = tuned["cases"][tuned["best"]]
    assert best["stream"]["real_time_factor"] == pytest.approx(best["latency_ms"]["median"] / 0.5)
    quick = ["--time", 0.05, "--threshold", 1000, *flags]
    gated = result("gate", "a.onnx", leaky("b.onnx", 0.6), *quick, status=1)
    assert (gated["verdict"], gated["cases"][1]["stream"]["first_bad_step"]) == ("regressed", 1)


def test_every_format_gives_the_first_bad_step():
    steps(first=10)
    flags = [*against(leaky("a.onnx")), *ONCE, "--csv=r.csv", "--md=r.md", "--junit=r.xml"]
    text = call("run", leaky("b.onnx", 0.6), *flags, status=1).stdout
    assert all("▁" * 11 + "█" * 9 in one for one in (text, Path("r.md").read_text()))
    assert "The first bad step is 11" in Path("r.xml").read_text()
    (row,) = csv.DictReader(Path("r.csv").read_text("utf-8-sig").splitlines())
    assert (row["Steps"], row["First bad step"]) == ("20", "11")


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        (["--carry", "h=hn"], "OUT=IN"),
        (["--carry", "hn"], "OUT=IN"),
        ([*CARRY, "--carry", "y=h"], "earlier"),
        (["--hop", 8], "no --input is a .wav"),
        (["--hop", 0], "--hop 0"),
    ],
)
def test_wrong_flags_are_refused(flags, says):
    assert says in refusal("run", leaky("a.onnx"), *flags)


def test_the_page_on_silero_vad_works(shared):
    model = "silero_vad_16k_op15.onnx"
    Path(model).symlink_to(shared / "models/silero-vad" / model)
    commands = "".join(
        re.findall(r"```bash\n(.*?)```", (ROOT / "docs/streams.md").read_text(), re.S)
    )
    path = f"{BUILD}:{Path(sys.executable).parent}:{os.environ['PATH']}"
    subprocess.run(["bash", "-ec", commands], env=os.environ | {"PATH": path}, check=True)
    (item,) = json.loads(Path("loop.json").read_text())["cases"]
    speech = np.load("loop.npy")
    assert (item["accuracy"]["verdict"], item["stream"]["steps"]) == ("pass", len(speech))
    assert speech.min() < 0.2 < 0.9 < speech.max()
