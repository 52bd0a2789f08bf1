"""`run` and `compare` on paths or NumPy arrays. Each returns the Result, as `--json` writes it.

A keyword is a flag: `threads=[1, 2]` is `--threads 1 --threads 2`, and `in_process=True` is
`--in-process`. `task="boxes", decode="yolov8"` judges decisions. A model that fails, is wrong or is
unproven is part of the Result; a wrong call raises `Error`.
"""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray

    File = str | os.PathLike[str]
    Tensors = File | NDArray[Any] | Mapping[str, File | NDArray[Any]]
    Flag = File | float | bool | list[str] | list[int] | list[float] | None

__all__ = ["PROGRAM", "Error", "Result", "compare", "run"]

PROGRAM = Path(__file__).with_name("program") / "nngauge"
Result = dict[str, Any]


class Error(Exception):
    """The program's message: it names the file, the cause and the cure."""


def run(
    *models: File,
    input: Tensors | None = None,
    reference: File | None = None,
    expect: Tensors | None = None,
    **flags: Flag,
) -> Result:
    """Times and checks models. `input` and `expect` are one tensor, or several by name."""
    with tempfile.TemporaryDirectory() as folder:
        sources = {"input": _sources(input, folder), "expect": _sources(expect, folder)}
        return _call("run", list(models), {"reference": reference, **sources, **flags})


def compare(reference: Tensors, *candidates: Tensors, **flags: Flag) -> Result:
    """Judges one or two candidates against the reference: all tensors, or all models.

    A mapping must hold arrays.
    """
    with tempfile.TemporaryDirectory() as folder:
        return _call("compare", [_file(side, folder) for side in (reference, *candidates)], flags)


def _file(tensors: Tensors, folder: str) -> File:
    if isinstance(tensors, str | os.PathLike):
        return tensors
    import numpy as np  # Whoever has an array has NumPy; nobody else needs it.

    stem = os.path.join(folder, f"array{len(os.listdir(folder)) + 1}")
    if not isinstance(tensors, Mapping):
        np.save(stem, tensors, allow_pickle=False)
        return f"{stem}.npy"
    # Not savez, which takes the names as keywords and has some of its own.
    with zipfile.ZipFile(f"{stem}.npz", "w") as archive:
        for name, values in tensors.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, np.asarray(values), allow_pickle=False)
    return f"{stem}.npz"


def _sources(tensors: Tensors | None, folder: str) -> list[str]:
    if isinstance(tensors, Mapping):
        return [f"{name}={os.fspath(_file(one, folder))}" for name, one in tensors.items()]
    return [] if tensors is None else [os.fspath(_file(tensors, folder))]


def _call(command: str, operands: list[File], flags: Mapping[str, Flag]) -> Result:
    words: list[File] = [PROGRAM, command, "--json=-"]
    for name, value in flags.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(value, bool):
            words += [flag] * value
        elif value is not None:
            words += [
                f"{flag}={one}" for one in (value if isinstance(value, list | tuple) else [value])
            ]
    # A name that starts with a dash is a file's all the same.
    words += [f"./{path}" if str(path).startswith("-") else path for path in operands]
    done = subprocess.run(
        words, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode not in (0, 1, 3) or not done.stdout:
        raise Error(done.stderr.strip().removeprefix("nngauge: "))
    return dict(json.loads(done.stdout))
