"""ONNX's own node tests, from Debian's libonnx-testdata. NNGAUGE_ALL_NODES=1 runs every one."""

import os
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest

from tests.support.product import ONCE, call

SUITE = Path(os.environ["NNGAUGE_CACHE"], "test-data/onnx-nodes")
# Scalars, empty tensors, NaN, bool, float16, strings, sequences, and a model with no input.
ALWAYS = [
    "clip",
    "reshape_allowzero_reordered",
    "slice_start_out_of_bounds",
    "isnan",
    "and2d",
    "cast_FLOAT_to_FLOAT16",
]
ALWAYS += ["cast_STRING_to_FLOAT", "sequence_insert_at_back", "constant", "mod_mixed_sign_float16"]
ALL = sorted(path.name.removeprefix("test_") for path in SUITE.glob("test_*"))
CHOSEN = ALL if os.environ.get("NNGAUGE_ALL_NODES") else sorted({*ALWAYS, *ALL[::25]})


def python_passes(folder):
    """With numeric or bool tensors only, and ONNX's own tolerance."""
    graph = onnx.load(folder / "model.onnx").graph
    if not all(end.type.HasField("tensor_type") for end in [*graph.input, *graph.output]):
        return False
    try:
        inputs, wanted = (
            [
                onnx.numpy_helper.to_array(onnx.load_tensor(path))
                for path in sorted((folder / "test_data_set_0").glob(f"{side}_*.pb"))
            ]
            for side in ("input", "output")
        )
        if any(array.dtype.kind not in "biuf" for array in inputs + wanted):
            return False
        session = onnxruntime.InferenceSession(folder / "model.onnx")
        outputs = session.run(
            None, {end.name: array for end, array in zip(session.get_inputs(), inputs, strict=True)}
        )
        for output, right in zip(outputs, wanted, strict=True):
            np.testing.assert_allclose(output, right, rtol=1e-3, atol=1e-7)
    except Exception:
        return False
    return True


def test_python_passes_most_of_them():
    """Or the test below would ask nothing of nngauge."""
    assert len(ALL) == 932
    assert sum(python_passes(SUITE / f"test_{name}") for name in CHOSEN) >= 0.8 * len(CHOSEN)


@pytest.mark.parametrize("name", CHOSEN)
def test_passes_where_python_does_and_never_crashes(name):
    folder = SUITE / f"test_{name}"
    done = call(
        "run", folder / "model.onnx", "--reference", folder / "test_data_set_0", *ONCE, status=None
    )
    assert done.returncode in ([0] if python_passes(folder) else [0, 1, 2, 3]), (
        done.stdout + done.stderr
    )
    assert "crashed" not in done.stderr
    assert "internal error" not in done.stderr
    assert done.returncode != 0 or " pass" in done.stdout
