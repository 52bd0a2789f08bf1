"""What a converter is given. It works in the current folder, and leaves its model in `out/`."""

import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray

# Some converters store the path that they are given, and some overwrite that file.
SOURCE = "model.onnx"


class Refusal(Exception):
    """The text is the cause, in one line."""


@dataclass
class Job:
    model: onnx.ModelProto
    variant: str
    program: str  # Of a converter that is not installed into the cache.
    sample_count: int
    layouts: dict[str, str]  # What --layout states.
    steps: list[str] = field(default_factory=list)  # What was changed, for the user.

    def samples(self) -> Iterator[dict[str, NDArray[Any]]]:
        names = [value.name for value in self.model.graph.input]
        for sample in range(self.sample_count):
            yield {name: np.load(f"samples/{sample}_{i}.npy") for i, name in enumerate(names)}

    def save(self) -> None:
        onnx.save(self.model, SOURCE)


def shape_of(value: onnx.ValueInfoProto) -> list[int]:
    """An open size is 0."""
    return [max(dim.dim_value, 0) for dim in value.type.tensor_type.shape.dim]


def replace(field: Any, messages: Sequence[Any]) -> None:
    """Sets a repeated field of a protobuf message."""
    del field[:]
    field.extend(messages)


def drive(command: Sequence[str | Path], made: str, causes: Sequence[str]) -> None:
    """Runs a converter, which must write `made`; several exit with 0 after a failure.

    `causes` are patterns for the line that says why it failed, the most telling first.
    """
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    printed = re.sub(r"\x1b\[[0-9;]*m", "", done.stdout.decode(errors="replace"))
    sys.stdout.write(printed)
    if done.returncode == 0 and Path(made).is_file():
        return
    for pattern in causes:
        if found := re.search(pattern, printed):
            raise Refusal(found[found.lastindex or 0])
    last = (printed.strip().splitlines() or ["nothing"])[-1]
    ending = "crashed" if done.returncode < 0 else "wrote no model"
    raise Refusal(f"it {ending}, and last printed: {last}")
