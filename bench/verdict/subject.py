"""A model under test, and what building one takes."""

import hashlib
import os
import shutil
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
from PIL import Image

from bench.common import FACES, SHARED

from .faults import Fault
from .harm import Tensors

CACHE = Path(os.environ["NNGAUGE_CACHE"]) / "bench-verdict"


class Subject(NamedTuple):
    task: str
    title: str
    build: Callable[[], tuple[onnx.ModelProto, list[Tensors]]]  # The model and its samples.
    faults: Sequence[Fault]
    task_flags: Sequence[str] = ()
    held_out: bool = False  # Its task's limit was chosen without a look at it.

    @property
    def folder(self) -> Path:
        return CACHE / self.task

    @property
    def model(self) -> Path:
        return self.folder / "source/model.onnx"

    @property
    def samples(self) -> Path:
        return self.folder / "source/samples"


def digest(*files: Path) -> str:
    total = hashlib.sha256()
    for file in files:
        total.update(file.read_bytes())
    return total.hexdigest()


def fetch(repository: str, name: str, sha256: str) -> Path:
    """A file from Hugging Face."""
    file = CACHE / "downloads" / repository / name
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        address = f"https://huggingface.co/{repository}/resolve/main/{name}"
        partial = file.with_name(f"{file.name}.part")
        with urllib.request.urlopen(address, timeout=60) as reply, partial.open("wb") as sink:
            shutil.copyfileobj(reply, sink)
        partial.rename(file)
    if digest(file) != sha256:
        raise RuntimeError(f"{file} is not the file that this benchmark was written for")
    return file


def crops(count: int, size: int) -> Iterator[Image.Image]:
    """Seeded squares from each photo in turn, each with at least 60% of its height."""
    photos = [*sorted(FACES.iterdir()), SHARED / "photos/astronaut.png"]
    random = np.random.default_rng(0)
    for index in range(count):
        photo = Image.open(photos[index % len(photos)]).convert("RGB")
        side = random.uniform(0.6, 1) * photo.height
        left, top = (random.uniform(0, extent - side) for extent in photo.size)
        box = (left, top, left + side, top + side)
        yield photo.resize((size, size), Image.Resampling.BILINEAR, box)
