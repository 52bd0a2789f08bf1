"""UltraFace slim as published, on photos of groups."""

import numpy as np
import onnx
from PIL import Image

from bench.boxes import detector_input
from bench.common import FACES, PUBLISHED_SLIM

from .faults import IN_ANY_MODEL, Fault, Step, in_picture, plus, splice, take, times, zeroed
from .harm import Tensors
from .subject import Subject

ANCHORS = 4420
# The anchors of the finest grid come first, and the others find the large faces.
FINEST = 3600


def build() -> tuple[onnx.ModelProto, list[Tensors]]:
    photos = sorted(FACES.iterdir())
    return onnx.load(PUBLISHED_SLIM), [{"input": detector_input(Image.open(p))} for p in photos]


FAULTS = [
    *IN_ANY_MODEL,
    *in_picture("input", 240, 320),
    Fault("preprocessing", "0 to 1 for -1 to 1", splice("input", times(0.5), plus(0.5))),
    Fault("preprocessing", "scaled by 1/255 for 1/128", splice("input", times(128 / 255))),
    Fault("postprocessing", "face scores times 0.75", splice("scores", times([1, 0.75]))),
    Fault("postprocessing", "face scores times 0.5", splice("scores", times([1, 0.5]))),
    Fault("postprocessing", "softmax twice", splice("scores", Step("Softmax", None, {"axis": 2}))),
    Fault(
        "postprocessing",
        "the coarser grids lost",
        splice("scores", times(np.c_[np.ones(ANCHORS), zeroed(ANCHORS, slice(FINEST, None))])),
    ),
    Fault("postprocessing", "boxes half a cell off", splice("boxes", plus([4 / 320, 4 / 240] * 2))),
    Fault("postprocessing", "boxes times 1.02", splice("boxes", times(1.02))),
    Fault("layout", "y before x", splice("boxes", take([1, 0, 3, 2], 2))),
]

SUBJECT = Subject("boxes", "UltraFace slim", build, FAULTS, ["--decode", "split"])
