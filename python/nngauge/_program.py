"""Turns a Python call into a call of the program."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

    File = str | os.PathLike[str]
    Tensors = File | NDArray[Any] | Mapping[str, File | NDArray[Any]]
    Flag = File | float | bool | Sequence[File | float] | None

Result = dict[str, Any]


class Error(Exception):
    """The program's message: it names the file, the cause and the cure."""


class Scratch(tempfile.TemporaryDirectory):  # type: ignore[type-arg]
    """Holds the arrays and Results of one call as files."""

    def __enter__(self) -> Scratch:
        return self

    def _stem(self, kind: str) -> str:
        return os.path.join(self.name, f"{kind}{len(os.listdir(self.name)) + 1}")

    def file(self, tensors: Tensors) -> File:
        if isinstance(tensors, str | os.PathLike):
            return tensors
        import numpy as np  # Whoever has an array has NumPy; nobody else needs it.

        stem = self._stem("array")
        if not isinstance(tensors, Mapping):
            np.save(stem, tensors, allow_pickle=False)
            return f"{stem}.npy"
        # Not savez, which takes the names as keywords and has some of its own.
        with zipfile.ZipFile(f"{stem}.npz", "w") as archive:
            for name, values in tensors.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.save(member, np.asarray(values), allow_pickle=False)
        return f"{stem}.npz"

    def sources(self, tensors: Tensors | None) -> list[str]:
        """The values of `--input` or `--expect`."""
        if isinstance(tensors, Mapping):
            return [f"{name}={os.fspath(self.file(one))}" for name, one in tensors.items()]
        return [] if tensors is None else [os.fspath(self.file(tensors))]

    def saved(self, result: File | Result) -> File:
        if not isinstance(result, Mapping):
            return result
        file = Path(f"{self._stem('result')}.json")
        file.write_text(json.dumps(result), encoding="utf-8")
        return file


def words_of(operands: Sequence[File | None], flags: Mapping[str, Flag]) -> list[str]:
    words = []
    for name, value in flags.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(value, bool):
            words += [flag] * value
        elif value is not None:
            values = value if isinstance(value, list | tuple) else [value]
            words += [f"{flag}={os.fspath(v) if isinstance(v, os.PathLike) else v}" for v in values]
    # A name that starts with a dash is a file's all the same.
    paths = [os.fspath(path) for path in operands if path is not None]
    return words + [f"./{path}" if path.startswith("-") else path for path in paths]


def error_of(printed: str) -> Error:
    return Error(printed.strip().removeprefix("nngauge: "))


def output_of(words: Sequence[File], statuses: Sequence[int]) -> str:
    done = subprocess.run(
        words, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode not in statuses or not done.stdout:
        raise error_of(done.stderr)
    return done.stdout
