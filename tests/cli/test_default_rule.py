"""With no --task: what large values must not hide, and what must still pass."""

import numpy as np
import pytest
from scipy import special

from tests.support.checks import compared, normal, verdict

FP16, INT8 = ["--precision", "fp16"], ["--precision", "int8"]
COARSE = pytest.mark.parametrize("row", [FP16, INT8], ids=["fp16", "int8"])


def as_fp16(values):
    return values.astype(np.float16).astype(np.float32)


@COARSE
@pytest.mark.parametrize(("mask", "live"), [(-1e4, 40), (-1e9, 5), (-3e38, 90), (500, 99)])
def test_a_mask_value_hides_nothing(row, mask, live):
    reference = np.full((16, 100), mask, np.float32)
    other = reference.copy()
    reference[:, :live], other[:, :live] = normal(16, live), normal(16, live, seed=1)
    assert verdict(reference, other, *row) == "fail"
    assert verdict(reference, reference * np.float32(1.0001), *row) == "pass"


@COARSE
@pytest.mark.parametrize("offset", [5000, -120, np.linspace(-300, -100, 8)[:, None]])
def test_an_offset_hides_nothing(row, offset):
    logits = normal(8, 64)
    assert verdict(offset + logits, offset - logits, *row) == "fail"
    assert verdict(offset + logits, offset + logits + 0.01 * normal(8, 64, seed=1), *row) == "pass"


@COARSE
@pytest.mark.parametrize("tokens_last", [False, True])
@pytest.mark.parametrize("ruined", [1, 20])
def test_a_few_ruined_tokens_fail_beside_huge_values(row, tokens_last, ruined):
    reference = normal(1, 448, 32)
    reference[0, 0, :6] = [3000, 900, 250, 70, 20, 9]
    output = reference.copy()
    output[0, 100 : 100 + ruined] = 0
    turn = (lambda values: values.transpose(0, 2, 1)) if tokens_last else np.asarray
    assert verdict(turn(reference), turn(output), *row) == "fail"
    assert verdict(turn(reference), as_fp16(turn(reference)), *row) == "pass"


def detector_head(classes=80):
    """1 x (4 + classes) x 600, with 60 sure boxes of class 0."""
    random = np.random.default_rng(0)
    head = random.uniform(0, 0.02, (1, 4 + classes, 600)).astype(np.float32)
    head[0, :4] = random.uniform(0, 640, (4, 600))
    head[0, 4, :60] = 0.9
    return head


@COARSE
@pytest.mark.parametrize("classes", [1, 80])
def test_boxes_do_not_hide_their_scores(row, classes):
    head = detector_head(classes)
    dropped, shrunk = head.copy(), head.copy()
    dropped[0, 4, :2] = 0.1
    shrunk[0, 4] *= 0.75
    assert [verdict(head, port, *row) for port in (dropped, shrunk, as_fp16(head))] == [
        "fail",
        "fail",
        "pass",
    ]


def test_a_score_that_moves_in_int8_needs_the_task():
    head = detector_head()
    moved = head.copy()
    moved[0, 4, 7] = 0.55
    (output,) = compared(head, moved, *INT8)["outputs"]
    assert output["verdict"] == "unproven"
    assert "--task boxes" in output["reason"]


def test_small_boxes_are_held_to_their_own_size():
    corner = np.random.default_rng(0).uniform(0, 600, (1, 500, 2))
    boxes = np.float32(np.concatenate([corner, corner + 16], axis=2))
    assert [verdict(boxes, port, *FP16) for port in (1.02 * boxes, as_fp16(boxes))] == [
        "fail",
        "pass",
    ]


def test_a_few_pixels_of_a_mask_in_int8_need_the_task():
    mask = np.zeros((1, 128, 128, 1), np.float32)
    mask[0, 32:96, 32:96] = 1
    edged = mask.copy()
    edged[0, 32, 40:43] = 0.1
    assert "--task mask" in compared(mask, edged, *INT8)["outputs"][0]["reason"]
    assert verdict(mask, edged, *FP16) == "fail"


def test_noise_on_many_anchors_in_int8_needs_the_task_but_a_scale_does_not():
    anchors = normal(1, 4000, 4)
    assert verdict(anchors, anchors + 0.2 * normal(1, 4000, 4, seed=1), *INT8) == "unproven"
    assert verdict(anchors, anchors + 0.3 * normal(1, 4000, 4, seed=1), *INT8) == "fail"
    assert verdict(anchors, 0.8 * anchors, *INT8) == "fail"


@COARSE
@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_a_class_that_vanishes_from_a_mask_fails(row, dtype):
    mask = np.zeros((1, 128, 128), dtype)
    mask[0, 64:], mask[0, 10:16, 10:16] = 3, 15
    erased, edged = np.where(mask == 15, 0, mask), mask.copy()
    edged[0, 64], edged[0, 10, 10:13] = np.where(np.arange(128) % 4, 3, 0), 0
    assert "class 15 keeps 0 of its 36" in compared(mask, erased, *row)["outputs"][0]["reason"]
    assert verdict(mask, edged, *row) == "pass"


@pytest.mark.parametrize("function", [np.asarray, special.softmax])
def test_a_clear_change_of_the_top_class_fails_and_a_near_tie_does_not(function):
    logits = np.float32([10, 0, -10, 5, 4, 9.2, -8, 3, -9, 1]) / 1.5
    swapped = logits.copy()
    swapped[[0, 5]] = logits[[5, 0]]
    assert verdict(function(logits), function(swapped), *INT8) == "fail"
    logits[5] = swapped[0] = logits[0] - 0.02
    assert verdict(function(logits), function(swapped), *INT8) == "pass"


@pytest.mark.parametrize(
    "values", [np.sin(np.arange(1000) / 9), normal(16000), normal(384), normal(300) / 300**0.5]
)
def test_a_waveform_or_an_embedding_has_no_top_class(values):
    values = (values / np.linalg.norm(values) if len(values) == 300 else values)[None]
    assert compared(values, values)["outputs"][0]["top_class"] is None


def detections():
    corners = np.random.default_rng(0).uniform(0, 300, (12, 2))
    scores, classes = np.repeat([0.9, 0.8, 0.7], 4), np.arange(12) % 3
    return np.float32(np.column_stack([corners, corners + 20.5, scores, classes]))


def test_detections_pass_in_any_order_and_other_rows_do_not():
    rows, order = detections(), np.random.default_rng(0).permutation(12)
    assert verdict(rows[None], rows[None, order]) == "pass"

    def apart(table):
        return {"boxes": table[None, :, :4], "scores": table[None, :, 4], "ids": table[None, :, 5]}

    assert verdict(apart(rows), apart(rows[order])) == "pass"
    assert verdict(apart(rows), apart(rows) | {"boxes": rows[None, order, :4]}) == "fail"
    assert verdict(normal(12, 6), normal(12, 6)[order]) == "fail"


@pytest.mark.parametrize(("column", "value"), [(4, 0.1), (5, 1)])
def test_a_short_list_of_detections_hides_neither_score_nor_class(column, value):
    rows = detections()[:4]
    rows[:, 5] += 40
    changed = rows.copy()
    changed[0, column] = value + 40 * (column == 5)
    assert verdict(rows, changed, *FP16) == "fail"


def test_two_empty_masks_are_no_failure_and_name_their_task():
    empty = [1e-6 * np.abs(normal(1, 32, 32, 1, seed=seed)) for seed in (0, 1)]
    (output,) = compared(*empty)["outputs"]
    assert (output["verdict"], "--task mask" in output["reason"]) == ("unproven", True)
    assert verdict(1e-6 * normal(1, 32, 32), 2e-6 * normal(1, 32, 32)) == "fail"


def test_a_suspect_explains_all_of_the_error():
    head = detector_head()
    scaled = head.copy()
    scaled[0, :4] /= 640
    suspect = compared(head, scaled, *FP16)["outputs"][0]["suspect"]
    assert "channels 0-3 of axis 1" in suspect
    assert f"{1 / 640:.4g}"[:7] in suspect
    scaled[0, 4] = 0.5
    assert compared(head, scaled, *FP16)["outputs"][0]["suspect"] is None
