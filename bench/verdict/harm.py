"""Whether a port does harm, on its task's own measure and with no help from nngauge.

The thresholds were fixed before any verdict was seen. They must not move to meet a target.
The samples have no labels, so the reference stands in for the truth. Where it is unsure, either
answer is nearly as good, and a change counts for that much less.

Each function gets the outputs of all samples, stacked on a new first axis.
"""

from typing import NamedTuple

import numpy as np

from bench.boxes import detections, unmatched
from bench.common import Array

Tensors = dict[str, Array]

# The shares of a float model's quality that MLPerf Mobile demands of a port.
TOP_1_KEPT, DETECTION_KEPT, MIOU_KEPT = 0.98, 0.95, 0.96
# The usual aim for an approximate index of neighbours.
RECALL_AT_10 = 0.95
# Speech coding calls a spectrum transparent up to 1 dB of mean distortion, if no more than 2% of
# the frames are beyond 2 dB.
MEAN_DISTORTION_DB, OUTLIER_DB, OUTLIER_SHARE = 1.0, 2.0, 0.02
# What lies further below a clip's loudest band is outside the range that carries speech.
SPEECH_RANGE_DB = 50
RATE = 22050


class Harm(NamedTuple):
    harmful: bool
    figures: dict[str, float]  # The first one decides; for audio the second does too.


def only(tensors: Tensors) -> Array:
    """The single output, as one row a sample."""
    (values,) = tensors.values()
    return values.reshape(len(values), -1).astype(np.float64)


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))


def of_classes(reference: Tensors, output: Tensors) -> Harm:
    """The top-1 accuracy to expect if the reference's probabilities are true, over its own."""
    truth, picked = softmax(only(reference)), only(output).argmax(1)
    kept = float(truth[np.arange(len(truth)), picked].sum() / truth.max(1).sum())
    same = float(np.mean(picked == truth.argmax(1)))
    return Harm(kept < TOP_1_KEPT, {"accuracy_kept": kept, "same_top_1": same})


def of_boxes(reference: Tensors, output: Tensors) -> Harm:
    """Recall times precision at an IoU of 0.5. Each box weighs as much as its score.

    Like average precision, the product falls by the share of boxes that is lost. Unlike it, it
    also falls when false boxes come in just above the score from which boxes count.
    """
    wanted, got = (
        list(map(detections, side["scores"], side["boxes"])) for side in (reference, output)
    )
    lost, added = (np.concatenate(rows) for rows in zip(*map(unmatched, wanted, got), strict=True))
    recall = 1 - lost[:, 4].sum() / np.concatenate(wanted)[:, 4].sum()
    precision = 1 - added[:, 4].sum() / max(np.concatenate(got)[:, 4].sum(), 1e-30)
    kept = float(recall * precision)
    counts = {"boxes": sum(map(len, wanted)), "lost": len(lost), "added": len(added)}
    return Harm(kept < DETECTION_KEPT, {"detection_kept": kept, **counts})


def mean_iou(truth: Array, person: Array) -> float:
    """Of the person and the background. `truth` may hold probabilities."""
    pairs = ((truth, person), (1 - truth, ~person))
    return float(np.mean([(t * p).sum() / (t + p - t * p).sum() for t, p in pairs]))


def of_mask(reference: Tensors, output: Tensors) -> Harm:
    """The mIoU to expect if the reference's probabilities are true, over its own."""
    truth, person = only(reference), only(output) > 0.5
    kept = mean_iou(truth, person) / mean_iou(truth, truth > 0.5)
    plain = mean_iou((truth > 0.5).astype(float), person)
    return Harm(kept < MIOU_KEPT, {"miou_kept": kept, "miou": plain})


def neighbours(queries: Array, index: Array) -> Array:
    """For each query, which ten of the other samples are nearest."""
    similarity = queries @ index.T
    np.fill_diagonal(similarity, -np.inf)
    return np.asarray(np.argsort(-similarity, axis=1, kind="stable").argsort(axis=1) < 10)


def of_embedding(reference: Tensors, output: Tensors) -> Harm:
    """Recall of the ten nearest by cosine, in the reference's index or its own: the lower one."""
    old, new = (
        rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-30)
        for rows in (only(reference), only(output))
    )
    wanted = neighbours(old, old)
    recall = min(float(neighbours(new, index)[wanted].mean()) for index in (old, new))
    cosine = float((old * new).sum(1).mean())
    return Harm(recall < RECALL_AT_10, {"recall_at_10": recall, "mean_cosine": cosine})


def mel_levels(clips: Array) -> Array:
    """In dB, for 40 bands of frames that last 23 ms and overlap by half."""
    frames = np.lib.stride_tricks.sliding_window_view(clips, 512, axis=1)[:, ::256]
    power = np.abs(np.fft.rfft(frames * np.hanning(512))) ** 2
    mel = np.log1p(np.fft.rfftfreq(512, 1 / RATE) / 700)
    bands = np.maximum(1 - np.abs(41 * mel[:, None] / mel[-1] - np.arange(1, 41)), 0)
    return np.asarray(10 * np.log10(power @ bands + 1e-30))


def of_audio(reference: Tensors, output: Tensors) -> Harm:
    """Spectral distortion: for each frame, the RMS over its bands of the change in level."""
    old, new = only(reference), only(output)
    before, after = mel_levels(old), mel_levels(new)
    floor = before.max(axis=(1, 2), keepdims=True) - SPEECH_RANGE_DB
    distortion = np.sqrt(np.mean((np.maximum(after, floor) - np.maximum(before, floor)) ** 2, -1))
    mean, outliers = float(distortion.mean()), float(np.mean(distortion > OUTLIER_DB))
    snr = float(10 * np.log10((old**2).sum() / (((new - old) ** 2).sum() + 1e-30)))
    figures = {"distortion_db": mean, "outlier_frames": outliers, "snr_db": snr}
    return Harm(mean > MEAN_DISTORTION_DB or outliers > OUTLIER_SHARE, figures)


MEASURES = {
    "classes": of_classes,
    "boxes": of_boxes,
    "mask": of_mask,
    "embedding": of_embedding,
    "audio": of_audio,
}


def harm(task: str, reference: Tensors, output: Tensors) -> Harm:
    if not all(np.isfinite(values).all() for values in output.values()):
        return Harm(True, {"finite": 0})
    return MEASURES[task](reference, output)
