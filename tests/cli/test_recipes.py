"""The lines of code that `tune` prints work in an app. tests/recipes builds the apps."""

import os
import subprocess

import numpy as np
import pytest

from tests.support.product import BUILD, python_outputs, small_model

# What each app reads back after its recipe. tests/recipes/write_recipe.cpp says what was asked for.
SETTINGS = {
    "ort_plain": "threads=1 stops_spinning=0",
    "ort_tuned": "threads=2 stops_spinning=0",
    "ncnn_plain": "threads=1 fp16=0 winograd=1",
    "ncnn_tuned": "threads=2 fp16=1 winograd=0",
    "mnn_plain": "threads=1 fp16=0 low_memory=0",
    "mnn_tuned": "threads=2 fp16=1 low_memory=1",
    "tflite_plain": "threads=1 fp16=0",
    "tflite_tuned": "threads=2 fp16=1",
    "mslite_plain": "device= fp16= performance= BandMode=",
    "mslite_tuned": "device= fp16= performance= BandMode=",
    "mslite_npu": "device=NPU_test fp16=on performance=4 BandMode=HIAI_BANDMODE_NORMAL",
}


@pytest.mark.skipif("NNGAUGE_SANITIZER" in os.environ, reason="that build has no such apps")
@pytest.mark.parametrize("app", SETTINGS)
def test_an_app_with_the_recipe_gets_the_settings_and_the_right_output(app):
    backend = app.split("_")[0]
    # These are quarters, so that fp16 loses next to nothing.
    x = (np.arange(3 * 9 * 9, dtype="f").reshape(1, 3, 9, 9) % 7 - 3) / 4
    (y,) = python_outputs(small_model("ort", "conv"), x=x)
    # MindSpore Lite's converter makes the input NHWC, and leaves the output as it is.
    if backend in ("tflite", "mslite"):
        x = x.transpose(0, 2, 3, 1)
    if backend == "tflite":
        y = y.transpose(0, 2, 3, 1)
    x.tofile("x.bin")

    command = [BUILD / "test-recipes" / app, small_model(backend, "conv")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == 0, done.stderr
    assert set(SETTINGS[app].split()) <= set(done.stdout.split())
    np.testing.assert_allclose(np.fromfile("y.bin", "f"), y.ravel(), atol=1e-2)
