"""examples/ci/gate.sh, in a repository of models."""

import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import onnx
from onnx import numpy_helper

from tests.support.product import BUILD, ROOT, TINYNET


def git(*words):
    who = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    return subprocess.run(["git", *who, *words], check=True, capture_output=True, text=True).stdout


def gate():
    command = [ROOT / "examples/ci/gate.sh", "HEAD", "models", "--threshold=300", "--time=0.4"]
    env = os.environ | {"PATH": f"{BUILD}:{os.environ['PATH']}"}
    return subprocess.run(command, env=env, check=False).returncode


def test_it_passes_the_same_models_and_fails_a_changed_one():
    Path("models").mkdir()
    shutil.copy(TINYNET, "models")
    git("init")
    git("add", "models")
    git("commit", "--message", "Add a model")
    assert gate() == 0
    assert ElementTree.parse("gate.xml").find(".//failure") is None

    model = onnx.load(TINYNET)
    weights = max(model.graph.initializer, key=lambda tensor: len(tensor.dims))
    weights.CopyFrom(numpy_helper.from_array(-numpy_helper.to_array(weights), weights.name))
    onnx.save(model, "models/tinynet.onnx")
    assert gate() == 1
    assert ElementTree.parse("gate.xml").find(".//failure") is not None
    assert "regressed" in Path("gate.md").read_text().lower()
    assert len(git("worktree", "list").splitlines()) == 1
