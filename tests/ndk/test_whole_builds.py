"""The whole app builds from its zip, and what it is made of runs on musl. `make ndk` runs these."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

from tests.ndk import standin
from tests.ndk.standin import UNOPTIMISED, cmake, library, needed_by, sh
from tests.support.product import EXAMPLE, ROOT, TINYNET, python_outputs

pytestmark = pytest.mark.skipif(
    os.environ.get("NNGAUGE_NDK") != "whole", reason="`make ndk` runs it"
)


@pytest.fixture(scope="module")
def build(ndk, tmp_path_factory):
    """With a user's TFLite, whose libraries do not lie in lib/."""
    folder = tmp_path_factory.mktemp("whole", numbered=False)
    root = folder / "runtimes/ohos-aarch64/tflite"
    api = standin.empty_functions(r"TfLite\w+", ROOT / "backends/tflite/classic/api.h")
    library(root / "libtensorflowlite_c.so", api, library(root / "deps/libcpuinfo.so", ""))
    build = standin.configure_app(ndk, standin.unpack_app(folder, root.parents[1]), *UNOPTIMISED)
    cmake(ndk, "--build", build)
    return build


def test_the_app_has_its_backends_and_all_that_they_need(ndk, build):
    packed = {file.name: file for file in (build / "obj").glob("*.so")}
    ours = {f"libnngauge_{name}.so" for name in ("hiai", "mslite", "ncnn", "tflite")}
    assert set(packed) == ours | {"libentry.so", "libtensorflowlite_c.so", "libcpuinfo.so"}
    needed = {name for file in packed.values() for name in needed_by(file)}
    assert needed - set(packed) == {"libc.so", "libace_napi.z.so", "libmindspore_lite_ndk.so"}


@pytest.mark.parametrize("precision", ["fp32", "fp16"])
def test_its_core_and_its_ncnn_give_the_right_answer_on_musl(ndk, build, precision):
    cmake(ndk, "--build", build, "--target", "nngauge", "nngauge-agent")
    image = np.random.default_rng(0).random((1, 3, 160, 160), np.float32)
    np.save("x.npy", image)
    (expected,) = python_outputs(TINYNET, image=image)
    sh(
        *["qemu-aarch64", "-cpu", "cortex-a76", "-L", ndk / "sysroot", build / "core/nngauge"],
        *["run", EXAMPLE / "tinynet.ncnn.param", "--in-process", "--rounds", 1, "--time", 0],
        *["--precision", precision, "--input", "x.npy", "--dump", "d", "--json", "r.json"],
        *["--xlsx", "r.xlsx"],
        env=os.environ | {"NNGAUGE_PLUGIN_DIR": str(build / "obj")},
    )
    (item,) = json.loads(Path("r.json").read_text())["cases"]
    assert item["effective"]["precision"] == precision
    got = np.load(f"{item['dump_dir']}/out0.npy")
    error = np.linalg.norm(got.ravel() - expected.ravel()) / np.linalg.norm(expected)
    # In fp16 one of ncnn's own kernels is wrong (docs/devices.md), by 0.079 on this input.
    assert error < {"fp32": 1e-4, "fp16": 0.09}[precision]
    assert got.argmax() == expected.argmax()
