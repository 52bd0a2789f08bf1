"""A model that is damaged, crashes or hangs costs only its own case."""

import json
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import onnx
import pytest

from tests.models import networks
from tests.support.product import (
    EXAMPLE,
    EXTENSIONS,
    ONCE,
    PROGRAM,
    SCRIPTED,
    TINYNET,
    call,
    case,
    cases,
    notes,
    result,
    save,
    script,
    small_model,
    tinynet,
)


def error_of(model, *flags, **how):
    bad, good = cases(model, small_model("ort", "conv"), *flags, status=1, **how)
    assert (bad["status"], good["status"]) == ("error", "ok")
    assert (bad["stages_ms"], bad["latency_ms"], bad["relative"]) == (None, None, None)
    return bad["error"]


@pytest.mark.parametrize("backend", EXTENSIONS)
@pytest.mark.parametrize("damage", ["empty", "truncated", "foreign"])
def test_a_damaged_file_is_refused_at_its_stage(backend, damage):
    whole = tinynet(backend).read_bytes()
    other = tinynet("tflite" if backend == "ort" else "ort").read_bytes()
    name = f"bad.{EXTENSIONS[backend]}"
    Path(name).write_bytes(
        {"empty": b"", "truncated": whole[: len(whole) // 2], "foreign": other}[damage]
    )
    shutil.copy(EXAMPLE / "tinynet.ncnn.bin", "bad.ncnn.bin")
    error = error_of(name)
    assert error.startswith("LoadModel: ")
    assert "crashed" not in error


def test_a_param_with_no_or_the_wrong_bin_is_refused():
    shutil.copy(small_model("ncnn", "conv"), "net.param")
    assert "net.bin" in error_of("net.param")
    shutil.copy(EXAMPLE / "tinynet.ncnn.bin", "net.bin")
    assert "net.bin" in error_of("net.param")


def test_a_weightless_mnn_is_refused():
    weights = networks.CONV_WEIGHTS
    whole, listed = small_model("mnn", "conv").read_bytes(), weights.size.to_bytes(4, "little")
    Path("bare.mnn").write_bytes(
        whole.replace(listed + weights.tobytes(), bytes(4) + weights.tobytes())
    )
    assert "no weights" in error_of("bare.mnn")


def test_a_missing_custom_operator_is_named():
    model = networks.copy("float32")
    model.graph.node[0].op_type, model.graph.node[0].domain = "Secret", "our.own"
    model.opset_import.append(onnx.helper.make_opsetid("our.own", 1))
    assert "Secret" in error_of(save("custom.onnx", model))
    assert "ustom" in error_of(small_model("mslite", "custom"))


def test_a_broken_reference_is_blamed_and_nothing_passes():
    Path("empty.onnx").write_bytes(b"")
    assert (
        "the reference empty.onnx" in case(TINYNET, "--reference", "empty.onnx", status=1)["error"]
    )


@pytest.mark.parametrize(
    ("moment", "stage"),
    [
        ("describe", "LoadModel"),
        ("load", "LoadModel"),
        ("init", "InitTensors"),
        ("run", "RunModel"),
        ("result", "GetResult"),
    ],
)
def test_a_crash_gives_the_stage_and_the_signal(moment, stage):
    error = error_of(script("a.mnn", f"crash {moment}"), env=SCRIPTED)
    assert error.startswith(stage)
    assert "SIGSEGV" in error


def test_after_a_crash_in_warm_runs_ratios_go_by_the_first_timed_case():
    run = result(
        "run",
        script("a.mnn", "crash warm"),
        TINYNET,
        "--rounds",
        2,
        "--time",
        0.1,
        status=1,
        env=SCRIPTED,
    )
    assert run["cases"][0]["stages_ms"] is None
    assert run["cases"][1]["relative"]["ratio"] == 1


def test_a_hang_ends_at_the_timeout():
    assert "RunModel: timed out" in error_of(
        script("a.mnn", "hang run"), "--timeout", 3, env=SCRIPTED
    )


def test_in_process_a_failure_and_a_slow_step_are_errors_too():
    assert (
        error_of(script("a.mnn", "fail init"), "--in-process", env=SCRIPTED)
        == "InitTensors: the script says so"
    )
    slow = case(
        script("b.mnn", "dawdle run"), "--in-process", "--timeout", 0.02, status=1, env=SCRIPTED
    )
    assert "timed out" in slow["error"]


def test_right_at_first_and_wrong_later_fails():
    np.save("ones.npy", np.ones((1, 4), np.float32))
    flags = ["--input", "ones.npy", "--expect", "ones.npy", "--rounds", 1, "--time", 0.05]
    item = result("run", script("a.mnn", "drift later"), *flags, status=1, env=SCRIPTED)["cases"][0]
    assert item["status"] == "inaccurate"
    assert "drift" in notes(item)


@pytest.mark.parametrize("mode", [[], ["--in-process"]])
def test_a_runtimes_log_is_condensed_and_whole_only_when_verbose(mode):
    model = script("a.mnn", "print load")
    assert "100 lines" in notes(case(model, *mode, env=SCRIPTED))
    assert "chatter 99" in call("run", model, *ONCE, *mode, "--verbose", env=SCRIPTED).stderr


def wait_for(condition):
    for _ in range(3000):
        if value := condition():
            return value
        time.sleep(0.02)
    pytest.fail("it never happened")


def workers_of(process):
    return set(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split())


def is_gone(pid):
    try:
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupt_leaves_no_worker_and_ctrl_c_keeps_the_results(how):
    process = subprocess.Popen(
        [PROGRAM, "run", TINYNET, TINYNET, "--rounds=1000", "--time=200", "--json=r.json"],
        stdout=subprocess.DEVNULL,
    )
    seen = set()
    wait_for(lambda: seen.update(workers_of(process)) or len(seen) >= 6)
    process.send_signal(how)
    status = process.wait(60)
    assert wait_for(lambda: all(map(is_gone, seen)))
    if how == signal.SIGINT:
        saved = json.loads(Path("r.json").read_text())
        assert (status, saved["interrupted"]) == (130, True)
        assert all(1 <= item["rounds"] < 1000 and item["latency_ms"] for item in saved["cases"])
