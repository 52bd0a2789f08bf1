"""What a converter is given. It works in the current folder, and leaves its model in `out/`."""

import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx

from .reference import Tensors

# Some converters store the path that they are given, and some overwrite that file.
SOURCE = "model.onnx"
# A node that a rewrite makes is named after the one that it replaces, with this and a number.
REWRITTEN = "__nngauge"
# A rewrite's condition that a working model meets anyway.
FINITE = "the values that it reads are finite"


class Refusal(Exception):
    """The text is the cause, in one line."""


class Lacking(Refusal):
    """The target has no such variant of this model."""


class InvalidSource(Exception):
    """ONNX Runtime cannot run it."""


class Weight(NamedTuple):
    dtype: int
    shape: list[int]
    readers: int


@dataclass
class Job:
    model: onnx.ModelProto
    request: dict[str, Any]  # As `order.cpp` writes it.
    checks: list[Tensors] = field(default_factory=list)  # For checking rewrites.
    op_types: dict[str, str] = field(default_factory=dict)  # Of the source's nodes, by name.
    weights: dict[str, Weight] = field(default_factory=dict)  # The source's.
    steps: list[str] = field(default_factory=list)  # What was changed, for the user.
    rewrites: list[dict[str, Any]] = field(default_factory=list)
    depends_on_samples: bool = False  # Others might have led to other rewrites.

    @property
    def target(self) -> str:
        return str(self.request["target"])

    @property
    def variant(self) -> str:
        return str(self.request["variant"])

    @property
    def layouts(self) -> dict[str, str]:
        """What --layout states."""
        return dict(self.request["layouts"])

    def samples(self) -> Iterator[Tensors]:
        """For calibration."""
        names = [value.name for value in self.model.graph.input]
        return read_samples("samples", self.request["sample_count"], names)

    def save(self) -> None:
        onnx.save(self.model, SOURCE)


def read_samples(folder: str, count: int, names: Iterable[str]) -> Iterator[Tensors]:
    for sample in range(count):
        yield {name: np.load(f"{folder}/{sample}_{i}.npy") for i, name in enumerate(names)}


def origin_of(name: str) -> str:
    """The name of the source's node."""
    return re.sub(rf"{REWRITTEN}\d+$", "", name)


def one_line(error: Exception) -> str:
    return " ".join(str(error).split())[:400] or type(error).__name__


def shape_of(value: onnx.ValueInfoProto) -> list[int]:
    """An open size is 0."""
    return [max(dim.dim_value, 0) for dim in value.type.tensor_type.shape.dim]


def replace(field: Any, messages: Sequence[Any]) -> None:
    """Sets a repeated field of a protobuf message."""
    del field[:]
    field.extend(messages)


def drive(
    command: Sequence[str | Path],
    made: str,
    causes: Sequence[str],
    environment: dict[str, str] | None = None,
) -> None:
    """Runs a converter. It must write a file that matches `made`, since some fail with status 0.

    `causes` are patterns for the line that says why it failed, the most telling first.
    """
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=environment, check=False
    )
    printed = re.sub(r"\x1b\[[0-9;]*m", "", done.stdout.decode(errors="replace"))
    sys.stdout.write(printed)
    if done.returncode == 0 and any(Path().glob(made)):
        return
    for pattern in causes:
        if found := re.search(pattern, printed):
            raise Refusal(found[found.lastindex or 0])
    last = (printed.strip().splitlines() or ["nothing"])[-1]
    ending = "crashed" if done.returncode < 0 else "wrote no model"
    raise Refusal(f"it {ending}, and last printed: {last}")
