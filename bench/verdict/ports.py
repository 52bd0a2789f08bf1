"""A subject's ports: what the converters make of it, and seeded faults on top of those."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from bench.common import ROOT, TARGETS, result

from .faults import channel_axis, layers
from .subject import Subject, digest

CONVERSIONS = [
    *((target, variant) for target in ("onnx", *TARGETS) for variant in ("fp32", "fp16")),
    ("onnx", "int8"),
    ("mnn", "int8"),
]
# Every fault is seeded twice: on a float base and on an int8 one. The faults take these in turn.
BASES = [
    ("onnx fp32", "onnx int8"),
    ("onnx fp16", "onnx int8-weights"),
    ("onnx fp16", "onnx int8"),
    ("onnx fp32", "onnx int8-weights"),
]


class Port(NamedTuple):
    base: str
    kind: str  # "converted", or the kind of its fault.
    fault: str
    files: list[Path]

    @property
    def name(self) -> str:
        return f"{self.base}: {self.fault}" if self.fault else self.base


def write_source(subject: Subject) -> str:
    """Writes the model and its samples, and returns their hash."""
    model, samples = subject.build()
    shutil.rmtree(subject.model.parent, ignore_errors=True)
    subject.samples.mkdir(parents=True)
    onnx.save(model, subject.model)
    for index, sample in enumerate(samples):
        np.savez(subject.samples / f"{index:03}.npz", allow_pickle=False, **sample)
    return digest(subject.model, *sorted(subject.samples.iterdir()))


def converted(subject: Subject, source_hash: str, target: str, variant: str) -> list[Path]:
    """The files, whatever `convert` thinks of their results. None if the converter refuses."""
    folder = subject.folder / "converted" / f"{target}-{variant}"
    record = folder / "made.json"
    key = [source_hash, digest(*sorted((ROOT / "converters").glob("*.py")))]
    if not record.exists() or json.loads(record.read_text())["key"] != key:
        shutil.rmtree(folder, ignore_errors=True)
        samples = subject.samples if variant == "int8" else min(subject.samples.iterdir())
        flags = ["--to", target, "--variants", variant, "--input", samples, "--out", folder]
        done = result("convert", subject.model, *flags)
        names = [Path(file).name for file in done["conversions"][0]["files"]]
        if not names:
            print(f"  no {target} {variant}: {done['cases'][0]['error']}", flush=True)
            return []
        record.write_text(json.dumps({"key": key, "files": names}))
    return [folder / name for name in json.loads(record.read_text())["files"]]


def with_int8_weights(model: onnx.ModelProto) -> onnx.ModelProto:
    """A scale for each channel. Calibrated int8 ruins some models, and so would hide no fault."""
    # A scale for each channel needs operator set 13.
    if next(item.version for item in model.opset_import if item.domain == "") < 13:
        model = onnx.version_converter.convert_version(model, 13)
    graph = model.graph
    for layer, tensor in layers(graph):
        if tensor.data_type != TensorProto.FLOAT:
            continue
        name, values, axis = tensor.name, numpy_helper.to_array(tensor), channel_axis(layer)
        others = tuple(other for other in range(values.ndim) if other != axis)
        scales = np.maximum(np.abs(values).max(others, keepdims=True), 1e-12) / 127
        steps = np.rint(values / scales).astype(np.int8)
        tensor.CopyFrom(numpy_helper.from_array(steps, f"{name}_int8"))
        graph.initializer.append(numpy_helper.from_array(scales.ravel(), f"{name}_scales"))
        inputs = [f"{name}_int8", f"{name}_scales"]
        graph.node.insert(0, helper.make_node("DequantizeLinear", inputs, [name], axis=axis))
    return model


def ports(subject: Subject, source_hash: str) -> Iterator[Port]:
    """A faulty port's file lasts until the next port is asked for."""
    files = {" ".join(wanted): converted(subject, source_hash, *wanted) for wanted in CONVERSIONS}
    weights_only = subject.folder / "converted/int8-weights.onnx"
    onnx.save(with_int8_weights(onnx.load(files["onnx fp32"][0])), weights_only)
    files["onnx int8-weights"] = [weights_only]
    yield from (Port(base, "converted", "", made) for base, made in files.items() if made)

    faulty = subject.folder / "faulty.onnx"
    for index, fault in enumerate(subject.faults):
        for base in BASES[index % len(BASES)]:
            model = onnx.load(files[base][0])
            fault.edit(model.graph)
            onnx.save(model, faulty)
            yield Port(base, fault.kind, fault.name, [faulty])
            faulty.unlink()
