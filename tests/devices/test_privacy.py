"""Models and inputs on a device: who can read them, and when they go."""

import os
import signal
import stat
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from tests.devices.lab import board
from tests.support.product import PROGRAM, TINYNET, case, cases, refusal, small_model, tinynet

IMAGE = np.random.default_rng(0).random((1, 3, 160, 160), np.float32)


@pytest.fixture
def folder(on, request):
    """Gives the agent's folder, once there is one."""
    top = request.getfixturevalue("sshd")[0] if on.startswith("ssh") else Path("devices")
    return lambda: next(top.rglob("inbox")).parent


def users_files(folder):
    """All but the agent and its runtimes."""
    own = [*folder.glob("store/*/nngauge-agent"), *folder.glob("store/*/libnngauge_*.so")]
    sets = {path.parent for path in own}
    return [path for path in folder.rglob("*") if path.is_file() and not sets & set(path.parents)]


def test_only_their_user_can_read_them_and_they_go_when_the_job_ends(on, folder):
    Path("samples").mkdir()
    for number in range(2):
        np.save(f"samples/{number}.npy", IMAGE + number)
    models = [tinynet("ncnn"), tinynet("mslite")]
    got = cases(*models, "--reference", TINYNET, "--input", "samples", "--on", on)
    assert [item["status"] for item in got] == ["ok", "ok"]
    assert stat.S_IMODE(folder().stat().st_mode) == 0o700
    assert users_files(folder()) == []


def test_they_stay_where_that_is_asked_for_and_a_folder_that_was_open_is_closed():
    folder = board() / "tmp/nngauge"
    folder.mkdir(mode=0o777)
    case(TINYNET, "--on", "hdc", "--keep-on-device")
    case(TINYNET, "--on", "hdc")
    assert TINYNET.name in [path.name for path in users_files(folder)]
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert "Name one with --on" in refusal("run", TINYNET, "--keep-on-device")


def test_what_an_npu_compiled_goes_too():
    folder = board(npu=True) / "tmp/nngauge"
    assert case(small_model("hiai", "conv"), "--option=hiai.cache=on", "--on=hdc")["first_load_ms"]
    assert users_files(folder) == []


def start_a_long_job(folder):
    job = subprocess.Popen([PROGRAM, "run", TINYNET, "--on=hdc", "--rounds=1000", "--time=100"])
    while not list(folder.glob("store/*/*.onnx")):
        assert job.poll() is None
        time.sleep(0.05)
    return job


def test_a_job_beside_another_removes_only_its_own_and_so_does_one_that_is_interrupted():
    folder = board() / "tmp/nngauge"
    with start_a_long_job(folder) as job:
        case(TINYNET, "--on", "hdc")
        assert len(list(folder.glob("store/*/*.onnx"))) == 1
        job.send_signal(signal.SIGINT)
    assert job.returncode == 130
    assert users_files(folder) == []


def test_what_a_lost_job_left_goes_with_a_job_six_hours_later():
    device = board()
    folder = device / "tmp/nngauge"
    (device / "unplug").write_text("0")
    case(TINYNET, "--on", "hdc", status=1)
    assert users_files(folder)
    for name in ("unplug", "gone"):
        (device / name).unlink()
    for path in [*folder.glob("jobs/*"), *folder.glob("inbox/*")]:
        os.utime(path, (0, time.time() - 6.1 * 3600))
    case(tinynet("mnn"), "--on", "hdc")
    assert users_files(folder) == []
