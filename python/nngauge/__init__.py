"""Each of nngauge's commands as a function, on paths or NumPy arrays.

All but `init` and `serve` return the Result, as `--json` writes it. A keyword is a flag:
`threads=[1, 2]` is `--threads 1 --threads 2`, and `in_process=True` is `--in-process`. A model that
fails, is wrong or is unproven is part of the Result; a wrong call raises `Error`.
"""

from __future__ import annotations

import json
import re
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ._program import Error, Result, Scratch, error_of, output_of, words_of

if TYPE_CHECKING:
    from ._program import File, Flag, Tensors

__all__ = [
    "PROGRAM",
    "Error",
    "Result",
    "compare",
    "convert",
    "diverge",
    "doctor",
    "gate",
    "init",
    "inspect",
    "profile",
    "report",
    "run",
    "serve",
    "tensor",
    "tune",
]

PROGRAM = Path(__file__).with_name("program") / "nngauge"


def run(
    *models: File,
    input: Tensors | None = None,
    reference: File | None = None,
    expect: Tensors | None = None,
    **flags: Flag,
) -> Result:
    """Times and checks models. `input` and `expect` are one tensor, or several by name."""
    with Scratch() as scratch:
        flags |= {"reference": reference, "expect": scratch.sources(expect)}
        return _call("run", models, flags, input)


def compare(reference: Tensors, *candidates: Tensors, **flags: Flag) -> Result:
    """Judges one or two candidates against the reference: all tensors, or all models.

    A mapping must hold arrays.
    """
    with Scratch() as scratch:
        return _call("compare", [scratch.file(side) for side in (reference, *candidates)], flags)


def inspect(model: File, **flags: Flag) -> Result:
    """Gives a model's inputs, outputs, operators and size."""
    return _call("inspect", [model], flags)


def diverge(
    reference: File, model: File | None = None, *, input: Tensors | None = None, **flags: Flag
) -> Result:
    """Names the first layer that goes wrong. With `via`, the model is made from the reference."""
    return _call("diverge", [reference, model], flags, input)


def profile(*models: File, input: Tensors | None = None, **flags: Flag) -> Result:
    """Times each operator, or imports an NPU's profile."""
    return _call("profile", models, flags, input)


def convert(model: File, *, input: Tensors | None = None, **flags: Flag) -> Result:
    """Ports an ONNX model to the runtimes of `to`, and checks each port."""
    return _call("convert", [model], flags, input)


def tune(model: File, *, input: Tensors | None = None, **flags: Flag) -> Result:
    """Finds the fastest runtime and settings that are still right."""
    return _call("tune", [model], flags, input)


def gate(
    old: File | Result, new: File | Result, *, input: Tensors | None = None, **flags: Flag
) -> Result:
    """Sets two models, folders or Results of `run` against each other; see its `verdict`."""
    with Scratch() as scratch:
        return _call("gate", [scratch.saved(old), scratch.saved(new)], flags, input)


def report(*results: File | Result, **flags: Flag) -> Result:
    """Writes the reports that `html`, `xlsx` and so on name. Several Results go side by side."""
    with Scratch() as scratch:
        return _call("report", [scratch.saved(result) for result in results], flags)


def tensor(source: Tensors, file: File | None = None, **flags: Flag) -> Result:
    """Describes a tensor, or writes it to `file`. The source may be a generator, as "random"."""
    with Scratch() as scratch:
        return _call("tensor", [scratch.file(source), file], flags)


def doctor(**flags: Flag) -> Result:
    """Lists the runtimes, converters, agents and devices."""
    return _call("doctor", [], flags)


def init(folder: File = ".", *, overwrite: bool = False) -> str:
    """Writes a first nngauge.toml for the models in a folder, and returns what it says of them."""
    return output_of([PROGRAM, "init", *words_of([folder], {"overwrite": overwrite})], [0])


@contextmanager
def serve(folder: File = ".", **flags: Flag) -> Iterator[str]:
    """Offers the page on loopback while the `with` block lasts, and gives its address."""
    words = [str(PROGRAM), "serve", *words_of([folder], flags)]
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log,
        subprocess.Popen(words, stdout=subprocess.PIPE, stderr=log) as server,
    ):
        try:
            address = re.search(rb"http://\S+", server.stdout.readline() if server.stdout else b"")
            if not address:
                server.wait()
                log.seek(0)
                raise error_of(log.read())
            yield address[0].decode()
        finally:
            server.send_signal(signal.SIGINT)


def _call(
    command: str,
    operands: Sequence[File | None],
    flags: Mapping[str, Flag],
    input: Tensors | None = None,
) -> Result:
    with Scratch() as scratch:
        words = words_of(operands, {"input": scratch.sources(input), **flags})
        return dict(json.loads(output_of([PROGRAM, command, "--json=-", *words], [0, 1, 3])))
