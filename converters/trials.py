"""Has the converter try one part of a graph, and nngauge run its port."""

import contextlib
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx

from . import host, repairs
from .convert import make_port
from .cutting import Part
from .job import Job, Refusal, one_line
from .reference import Tensors


def write_npz(path: str | Path, tensors: Tensors) -> None:
    """np.savez takes names as keywords, of which it keeps some for itself."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, values in tensors.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, values)


class Outcome(NamedTuple):
    refusal: str | None = None  # The converter's.
    error: str | None = None  # The port does not run, or is wrong.
    ran: bool = False
    rel_l2: float | None = None


def try_part(whole: Job, part: Part, run_port: bool) -> Outcome:
    with tempfile.TemporaryDirectory(dir=host.FOLDER) as folder, contextlib.chdir(folder):
        model = onnx.ModelProto()
        model.CopyFrom(part.model)
        job = Job(model, whole.request | {"layouts": {}})
        repairs.spell_out_windows(job)
        try:
            port = make_port(job)[0]
        except Refusal as error:
            return Outcome(refusal=one_line(error))
        if not run_port or not part.inputs:
            return Outcome()
        onnx.save(part.model, "part.onnx")
        write_npz("part.npz", part.inputs)
        files = {"source": "part.onnx", "port": port, "inputs": "part.npz"}
        return Outcome(**host.ask({key: f"{folder}/{file}" for key, file in files.items()}))
