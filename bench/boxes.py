"""UltraFace's picture and boxes in plain NumPy, as a user without nngauge would write them."""

import numpy as np
from PIL import Image

from bench.common import Array

SCORE, NMS_IOU, MATCH_IOU = 0.25, 0.45, 0.5


def detector_input(photo: Image.Image) -> Array:
    pixels = np.asarray(photo.convert("RGB").resize((320, 240), Image.Resampling.BILINEAR))
    planes = np.ascontiguousarray(pixels.transpose(2, 0, 1)[None], np.float32)
    return (planes - 127) / 128


def overlaps(first: Array, second: Array) -> Array:
    """The IoU of each row of corners in `first` with each in `second`."""
    a, b = first.T[:, :, None], second.T[:, None]
    width = np.maximum(np.minimum(a[2], b[2]) - np.maximum(a[0], b[0]), 0)
    height = np.maximum(np.minimum(a[3], b[3]) - np.maximum(a[1], b[1]), 0)
    common = width * height
    union = (a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - common
    return np.asarray(common / np.maximum(union, 1e-12))


def detections(scores: Array, corners: Array) -> Array:
    """Rows of x1, y1, x2, y2 and score after NMS, the surest first."""
    face = scores[0, :, 1]
    counts = face >= SCORE
    rows = np.column_stack([corners[0, counts], face[counts]])
    rows = rows[np.argsort(-rows[:, 4], kind="stable")]
    apart = overlaps(rows, rows) <= NMS_IOU
    kept = np.ones(len(rows), bool)
    for index in range(len(rows)):
        if kept[index]:
            kept[index + 1 :] &= apart[index, index + 1 :]
    return np.asarray(rows[kept])


def unmatched(reference: Array, output: Array) -> tuple[Array, Array]:
    """The lost and the added detections. The surest of `output` picks its match first."""
    iou = overlaps(output, reference)
    lost, added = np.ones(len(reference), bool), np.ones(len(output), bool)
    for index, row in enumerate(iou):
        free = row * lost
        if free.size and free.max() >= MATCH_IOU:
            lost[free.argmax()] = added[index] = False
    return reference[lost], output[added]
