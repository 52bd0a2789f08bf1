"""The agent's own packages, with the checkout and the cache out of reach."""

import json
import sys
from pathlib import Path

import pytest

from tests.package.test_install import as_stranger, sh
from tests.support.product import ROOT


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    sh("tools/package.sh", "build", folder, cwd=ROOT)
    sh("tools/package_agent.sh", folder, cwd=ROOT)
    return folder


def standalone(program):
    return json.loads(as_stranger(program, "doctor", "--json=-"))["agents"][0]


def check_on_arm(folder):
    models = folder / "examples/tinynet"
    flags = ["--reference", models / "tinynet.onnx", "--time=0", "--on=arm", "--json=-"]
    got = json.loads(as_stranger(folder / "nngauge", "run", models, *flags))
    assert [item["status"] for item in got["cases"]] == ["ok"] * 5


def test_the_archive_unpacks_into_nngauges_own_and_doctor_says_so(dist):
    sh("tar", "-xf", *dist.glob("nngauge-*.tar.gz"))
    (folder,) = Path().absolute().glob("nngauge-*")
    assert "nngauge_agent_aarch64" in standalone(folder / "nngauge")["detail"]
    sh("tar", "-xf", *dist.glob("nngauge_agent*.tar.gz"))
    assert standalone(folder / "nngauge")["detail"] == "With mnn, mslite, ncnn, ort, tflite"
    licences = {path.name for path in folder.glob("licences/agent-aarch64/**/*")}
    assert {"libc6.copyright", "LGPL-2.1", "ThirdPartyNotices.txt", "LICENSE.txt"} <= licences
    check_on_arm(folder)


def test_the_wheel_installs_beside_nngauges(dist):
    sh("/usr/bin/python3", "-m", "venv", "--without-pip", "venv")
    pip = [sys.executable, "-m", "pip", "--python", "venv/bin/python"]
    sh(*pip, "install", "--no-index", *dist.glob("*.whl"))
    assert standalone("venv/bin/nngauge")["state"] == "ready"
