"""The three models, each with its samples and its task."""

import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx

from bench.common import FACES, PUBLISHED_SLIM
from bench.verdict import classifier, encoder
from bench.verdict.harm import Tensors

CACHE = Path(os.environ["NNGAUGE_CACHE"]) / "bench-quantising"
PICTURES = ["--mean", "127", "--scale", "0.0078125"]
BOXES = ["--task", "boxes", "--decode", "split"]
Subject = tuple[Path, list[object]]  # The model, and the flags of its check.


def built(
    name: str, build: Callable[[], tuple[onnx.ModelProto, list[Tensors]]], task: str
) -> Subject:
    model, folder = CACHE / f"{name}.onnx", CACHE / name
    if not model.exists():
        graph, samples = build()
        folder.mkdir(parents=True, exist_ok=True)
        for index, sample in enumerate(samples):
            np.savez(folder / f"{index:03}.npz", allow_pickle=False, **sample)
        onnx.save(graph, model)
    return model, ["--input", folder, "--task", task]


SUBJECTS: dict[str, Callable[[], Subject]] = {
    "slim": lambda: (PUBLISHED_SLIM, ["--input", FACES, *PICTURES, *BOXES]),
    "minilm": lambda: built("minilm", lambda: encoder.build(whole_table=True), "embedding"),
    "resnet18": lambda: built("resnet18", classifier.build, "classes"),
}
