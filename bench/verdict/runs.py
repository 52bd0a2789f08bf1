"""Runs a port once on all samples, and keeps what it gave."""

import filecmp
import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np

from bench.common import PROGRAM, Array, result, session

from .harm import Tensors
from .subject import Subject, digest


def sample_folders(dump: Path) -> list[Path]:
    return sorted(manifest.parent for manifest in dump.glob("*/manifest.json"))


def files_of(sample: Path, side: str) -> dict[str, Path]:
    tensors = json.loads((sample / "manifest.json").read_text())[side]
    return {tensor["name"]: sample / tensor["file"] for tensor in tensors}


def share_inputs(dump: Path, reference: Path) -> None:
    """Inputs are most of a dump, and most ports get the very same."""
    for ours, theirs in zip(sample_folders(dump), sample_folders(reference), strict=True):
        originals = files_of(theirs, "inputs")
        for name, file in files_of(ours, "inputs").items():
            if name in originals and filecmp.cmp(file, originals[name], shallow=False):
                file.unlink()
                file.hardlink_to(originals[name])


def run_once(
    subject: Subject, source_hash: str, files: list[Path], reference: Path | None = None
) -> dict[str, Any]:
    """The run's `dump`, or else its `error`; with a reference also `row` and `run_verdict`."""
    key = f"{source_hash[:8]}-{digest(PROGRAM, *files)[:16]}"
    folder = subject.folder / "runs" / (key if reference else f"{key}-reference")
    record = folder / "run.json"
    if record.exists():
        return dict(json.loads(record.read_text()))
    shutil.rmtree(folder, ignore_errors=True)
    flags = ["--input", subject.samples, "--rounds=1", "--time=0", "--dump", folder, "--dump-all"]
    flags += ["--reference", reference] if reference else []
    case = result("run", files[0], *flags)["cases"][0]
    if case["error"]:
        return {"error": case["error"]}
    (dump,) = {manifest.parents[1] for manifest in folder.glob("*/*/manifest.json")}
    run = {"dump": str(dump)}
    if reference:
        share_inputs(dump, reference)
        run |= {"row": case["accuracy"]["precision"], "run_verdict": case["accuracy"]["verdict"]}
    record.write_text(json.dumps(run))
    return run


def drop_other_runs(subject: Subject, dumps: list[Path]) -> None:
    for folder in set((subject.folder / "runs").iterdir()) - {dump.parent for dump in dumps}:
        shutil.rmtree(folder)


def in_shape(values: Array, shape: tuple[int, ...]) -> Array:
    """A converter may drop the batch axis, or move the channels last."""
    plain, wanted = values.squeeze(), tuple(size for size in shape if size > 1)
    if plain.shape not in (wanted, wanted[::-1]):
        raise ValueError(f"an output of {values.shape} cannot stand for {shape}")
    return (plain if plain.shape == wanted else plain.T).reshape(shape)


def outputs_in(dump: Path, like: Tensors) -> Tensors:
    samples = [files_of(sample, "outputs") for sample in sample_folders(dump)]
    return {
        name: np.stack([in_shape(np.load(files[name]), values.shape[1:]) for files in samples])
        for name, values in like.items()
    }


def true_outputs(subject: Subject) -> Tensors:
    """From ONNX Runtime's Python package, so that the truth does not pass through nngauge."""
    model = session(subject.model)
    names = [value.name for value in model.get_outputs()]
    rows = [model.run(names, dict(np.load(file))) for file in sorted(subject.samples.iterdir())]
    return {name: np.stack([row[index] for row in rows]) for index, name in enumerate(names)}
