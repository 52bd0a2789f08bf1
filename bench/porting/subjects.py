"""The models, each as an ONNX file and a file with one input."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bench.common import PHOTO, PUBLISHED_SLIM, SHARED, Array
from converters.cache import ROOT, run

from .tools import torch_python

FOLDER = ROOT / "bench-porting"
EXPORTED = ["resnet18", "dinov2", "detr", "whisper", "wav2vec2", "minilm", "t5"]
EXPORTED += ["distilgpt2", "smollm2"]


def noise(*shape: int) -> Array:
    return np.random.default_rng(0).standard_normal(shape, np.float32)


PUBLISHED: dict[str, tuple[Path, Callable[[], dict[str, Array]]]] = {
    "slim": (PUBLISHED_SLIM, lambda: {"input": np.load(PHOTO)}),
    "yunet": (
        SHARED / "yunet/yunet_n_dynamic.onnx",
        lambda: {"input": np.load(PHOTO)[:, :, :224] * 128 + 127},
    ),
    "mnist": (SHARED / "mnist/mnist-8.onnx", lambda: {"Input3": noise(1, 1, 28, 28)}),
    "silero": (
        SHARED / "silero-vad/silero_vad_16k_op15.onnx",
        lambda: {"input": noise(1, 576) / 4, "state": noise(2, 1, 128) / 4, "sr": np.array(16000)},
    ),
}
NAMES = [*PUBLISHED, *EXPORTED]


class Subject(NamedTuple):
    model: Path
    inputs: Path


def subject(name: str) -> Subject:
    FOLDER.mkdir(exist_ok=True)
    inputs = FOLDER / f"{name}.npz"
    if name in PUBLISHED:
        model, sample = PUBLISHED[name]
        np.savez(inputs, allow_pickle=False, **sample())
        return Subject(model, inputs)
    if not inputs.exists():
        run([torch_python(), Path(__file__).with_name("export.py"), name, FOLDER])
    return Subject(FOLDER / f"{name}.onnx", inputs)
