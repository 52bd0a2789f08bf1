"""Runs a graph on ONNX Runtime, whose results count as right."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray

Tensors = dict[str, NDArray[Any]]


def plain_options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    options.add_session_config_entry("session.disable_prepacking", "1")
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return options


def outputs_of(session: onnxruntime.InferenceSession, sample: Tensors) -> Tensors:
    names = [output.name for output in session.get_outputs()]
    return dict(zip(names, session.run(None, sample), strict=True))


def run(model: onnx.ModelProto, samples: Sequence[Tensors]) -> list[Tensors]:
    """Each input is cast to the type that the model takes."""
    session = onnxruntime.InferenceSession(model.SerializeToString(), plain_options())
    types = {value.name: value.type.tensor_type.elem_type for value in model.graph.input}

    def fitted(sample: Tensors) -> Tensors:
        return {
            name: np.asarray(sample[name], onnx.helper.tensor_dtype_to_np_dtype(kind))
            for name, kind in types.items()
        }

    return [outputs_of(session, fitted(sample)) for sample in samples]


def agree(expected: Any, found: Any, limit: float) -> bool:
    """By the relative L2 error, if they are floats, and else exactly."""
    if not isinstance(expected, np.ndarray):
        return repr(expected) == repr(found)
    if expected.shape != found.shape or expected.dtype.kind != "f":
        return np.array_equal(expected, found)
    finite = np.isfinite(expected)
    if not np.array_equal(expected[~finite], found[~finite], equal_nan=True):
        return False
    # A mask's huge values would hide any error in the others.
    huge = finite & (np.abs(expected) >= 1e4)
    for part in (huge, finite & ~huge):
        want, got = expected[part].astype(np.float64), found[part].astype(np.float64)
        if not np.linalg.norm(got - want) <= limit * np.linalg.norm(want) + 1e-12:
            return False
    return True
