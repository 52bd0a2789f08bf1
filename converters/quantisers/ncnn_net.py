"""Reads, runs and writes the two files of an ncnn port that has float32 weights."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..install import TOOLS
from ..job import Refusal
from ..reference import Tensors
from ..to_ncnn import BATCHES_KEY, SIZE_KEYS

sys.path.append(str(TOOLS / "ncnn"))

import ncnn

# The first four bytes of a tagged array say how it is stored.
TAGS = {"float32": 0, "float16": 0x01306B47, "int8": 0x000D4B38}


@dataclass(frozen=True)
class Array:
    values: NDArray[Any]
    is_tagged: bool = False

    def to_bytes(self) -> bytes:
        tag = TAGS[self.values.dtype.name].to_bytes(4, "little") if self.is_tagged else b""
        data = tag + self.values.tobytes()
        return data + bytes(-len(data) % 4)


@dataclass(frozen=True)
class Layer:
    kind: str
    name: str
    inputs: list[str]
    outputs: list[str]
    settings: dict[int, str]
    arrays: list[Array]

    def number(self, key: int, default: int = 0) -> int:
        return int(float(self.settings.get(key, default)))

    def changed(self, settings: dict[int, int], arrays: list[Array]) -> "Layer":
        texts = {key: str(value) for key, value in settings.items()}
        return replace(self, settings=self.settings | texts, arrays=arrays)

    def to_line(self) -> str:
        counts = [str(len(self.inputs)), str(len(self.outputs))]
        settings = [f"{key}={value}" for key, value in self.settings.items()]
        return " ".join([self.kind, self.name, *counts, *self.inputs, *self.outputs, *settings])


class ArrayReader(ncnn.ModelBin):  # type: ignore[misc]
    """Only a layer knows how many values it has, so each is let read its own."""

    def __init__(self, data: bytes) -> None:
        super().__init__()
        self.data, self.offset = data, 0
        self.arrays: list[Array] = []

    def load(self, count: int, kind: int) -> Any:
        self.offset += 4 * (kind == 0)
        self.arrays.append(Array(np.frombuffer(self.data, "<f4", count, self.offset), kind == 0))
        self.offset += 4 * count
        return ncnn.Mat(count)


class Net:
    def __init__(self, param: Path, weights: Path) -> None:
        self.files = param, weights
        self.magic, _, *lines = param.read_text().splitlines()
        reader, net = ArrayReader(weights.read_bytes()), ncnn.Net()
        net.load_param(str(param))
        self.layers = []
        for line, own in zip(lines, net.layers(), strict=True):
            kind, name, reads, writes, *rest = line.split()
            first, last = int(reads), int(reads) + int(writes)
            settings = {int(item.split("=")[0]): item.split("=", 1)[1] for item in rest[last:]}
            reader.arrays = []
            own.load_model(reader)
            self.layers.append(
                Layer(kind, name, rest[:first], rest[first:last], settings, reader.arrays)
            )
        if reader.offset != len(reader.data):
            raise Refusal("the weights of its fp32 port are not all float32")

    def inner_values(self, samples: Iterable[Tensors]) -> Iterator[Tensors]:
        """Every blob's values, in no shape. The rows of a batch run one at a time."""
        net = ncnn.Net()
        for flag in ("fp16_packed", "fp16_storage", "fp16_arithmetic", "bf16_storage"):
            setattr(net.opt, f"use_{flag}", False)
        net.opt.lightmode, net.opt.num_threads = False, 1
        net.load_param(str(self.files[0]))
        net.load_model(str(self.files[1]))
        ends = [layer for layer in self.layers if layer.kind == "Input"]
        for sample in samples:
            rows = [rows_of(end, values) for end, values in zip(ends, sample.values(), strict=True)]
            found: dict[str, list[NDArray[Any]]] = {}
            for row in range(max(map(len, rows))):
                with net.create_extractor() as extractor:
                    for end, own in zip(ends, rows, strict=True):
                        extractor.input(end.outputs[0], ncnn.Mat(own[row % len(own)]).clone())
                    for blob in (blob for layer in self.layers for blob in layer.outputs):
                        status, mat = extractor.extract(blob)
                        if status != 0:
                            raise Refusal(f"its fp32 port fails on the way to '{blob}'")
                        found.setdefault(blob, []).append(np.array(mat).ravel())
            yield {blob: np.concatenate(parts) for blob, parts in found.items()}

    def write(self, changed: Iterable[Layer], folder: Path) -> None:
        layers = list(changed)
        old, new = ([b for layer in own for b in layer.outputs] for own in (self.layers, layers))
        if stated := layers[0].settings.get(BATCHES_KEY):
            # After its length it has three numbers for each blob, of which the first is its index.
            numbers = list(map(int, stated.split(",")))
            numbers[1::3] = [new.index(old[index]) for index in numbers[1::3]]
            settings = layers[0].settings | {BATCHES_KEY: ",".join(map(str, numbers))}
            layers[0] = replace(layers[0], settings=settings)
        lines = [self.magic, f"{len(layers)} {len(new)}"]
        with (folder / "model.ncnn.bin").open("wb") as weights:
            for layer in layers:
                lines.append(layer.to_line())
                weights.writelines(array.to_bytes() for array in layer.arrays)
        (folder / "model.ncnn.param").write_text("\n".join([*lines, ""]))


def rows_of(end: Layer, values: NDArray[Any]) -> NDArray[Any]:
    sizes = [end.number(key) for key in SIZE_KEYS[4] if key in end.settings]
    kind = np.float32 if values.dtype.kind == "f" else np.int32
    return np.ascontiguousarray(values, kind).reshape(-1, *sizes or [1])
