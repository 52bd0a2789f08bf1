"""Spoils each convolution in turn, converts the model, and asks `diverge` for the layer.

`python -m bench.diverge [EVERY [BACKEND...]]` takes only every so-manieth fault. A backend
such as `via-mnn` uses outputs alone.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray

from bench.common import MODEL, PHOTO, SLIM, TARGETS, convert, result
from bench.figures import report
from bench.resnet import resnet18
from tools.faults import spoiled

Floats = NDArray[np.float32]
EVERY = int(sys.argv[1]) if len(sys.argv) > 1 else 1
BACKENDS = sys.argv[2:] or ["ort", *TARGETS]


def value_of(model: onnx.ModelProto, tensor: str, image: Floats) -> Floats:
    exposed = onnx.ModelProto()
    exposed.CopyFrom(model)
    if all(output.name != tensor for output in model.graph.output):
        exposed.graph.output.add(name=tensor)
    session = onnxruntime.InferenceSession(exposed.SerializeToString())
    return np.asarray(session.run([tensor], {session.get_inputs()[0].name: image})[0])


def faults(model: onnx.ModelProto, image: Floats) -> list[tuple[list[str], str]]:
    """The layer with its activation, and the fault, wherever that changes its output by 1%."""
    layers = [node.output[0] for node in model.graph.node if node.op_type == "Conv"]
    activations = {
        node.input[0]: node.output[0] for node in model.graph.node if node.op_type == "Relu"
    }
    found = []
    for layer, fault in [(name, kind) for name in layers for kind in ("scale", "channel")][::EVERY]:
        seen = activations.get(layer, layer)
        right = value_of(model, seen, image)
        error = value_of(spoiled(model, layer, fault), seen, image) - right
        if np.linalg.norm(error) >= 0.01 * np.linalg.norm(right):
            found.append(([layer, seen], fault))
    return found


def trial(title: str, model: onnx.ModelProto, image: Floats, folder: Path) -> None:
    reference, source, photo = folder / "right.onnx", folder / "model.onnx", folder / "image.npy"
    onnx.save(model, reference)
    np.save(photo, image)
    times: list[float] = []

    def named(candidate: onnx.ModelProto, backend: str) -> str | None:
        onnx.save(candidate, source)
        if backend.startswith("via-"):
            port: list[object] = [source, "--via", backend.removeprefix("via-")]
        else:
            port = [source if backend == "ort" else convert(source, backend, folder)]
        start = time.perf_counter()
        got = result("diverge", reference, *port, "--input", photo)
        if (first := got["first"]) is None and got["exit_status"] != 0:
            return f"nothing, with status {got['exit_status']}"
        times.append(time.perf_counter() - start)
        return str(first["tensor"]) if first else None

    def shows_in_outputs() -> bool:
        flags = ["--reference", reference, "--input", photo, "--rounds=1", "--time=0"]
        return bool(result("run", source, *flags)["cases"][0]["status"] != "ok")

    chosen = faults(model, image)
    for backend in BACKENDS:
        untouched = named(model, backend)
        report(f"{title}, {backend}: untouched", str(untouched), "None", untouched is None)
        hits = count = 0
        for names, fault in chosen:
            answer = named(spoiled(model, names[0], fault), backend)
            if answer is None and backend.startswith("via-") and not shows_in_outputs():
                continue
            count += 1
            hits += answer in names
            if answer not in names:
                print(f"  {fault} in {names[0]} gave {answer}")
        report(f"{title}, {backend}: named", f"{hits} of {count}", "all", hits == count > 0)
    if any(backend.startswith("via-") for backend in BACKENDS):
        print(f"{title}: {np.median(times):.0f} s a search, in the median")
        return
    report(f"{title}: longest diverge, s", f"{max(times):.1f}", "10", max(times) < 10)


def noise(size: int) -> Floats:
    return np.random.default_rng(0).standard_normal((1, 3, size, size), np.float32)


onnxruntime.set_default_logger_severity(3)
with tempfile.TemporaryDirectory() as scratch:
    trial(
        MODEL.stem, onnx.load(MODEL), np.load(PHOTO) if MODEL == SLIM else noise(160), Path(scratch)
    )
    trial("ResNet-18", resnet18(), noise(224), Path(scratch))
