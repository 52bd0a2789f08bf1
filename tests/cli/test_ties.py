"""Scores that tie may come in any order, and with them their indices or rows."""

import numpy as np
import pytest

from tests.support.product import call

SCORES = np.float32([[7.5, 7.5, 7.5, 2.25, -1, -1], [9, 4.5, 4.5, 3, 3, 0.5]])
INDICES = np.int64([[4, 11, 30, 2, 8, 19], [6, 1, 25, 3, 14, 7]])
AMONG_TIES = np.int64([[2, 0, 1, 3, 5, 4], [0, 2, 1, 4, 3, 5]])
ACROSS_TIES = np.int64([[0, 1, 3, 2, 4, 5], [0, 1, 2, 3, 4, 5]])


def status(reference, output, *flags):
    np.savez("ref.npz", **reference)
    np.savez("out.npz", **output)
    return call("compare", "ref.npz", "out.npz", *flags, status=None).returncode


def moved(values, order):
    return np.take_along_axis(values, order.reshape(order.shape + (1,) * (values.ndim - 2)), 1)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("order", "expected"), [(AMONG_TIES, 0), (ACROSS_TIES, 1)])
def test_indices_and_rows_may_move_among_tied_scores_only(sign, order, expected):
    rows = np.random.default_rng(0).standard_normal((2, 6, 3), "f")
    reference = {"scores": sign * SCORES, "indices": INDICES, "rows": rows}
    output = reference | {"indices": moved(INDICES, order), "rows": moved(rows, order)}
    assert status(reference, output) == expected


def test_rows_must_move_with_their_indices_and_no_index_may_change():
    rows = np.random.default_rng(0).standard_normal((2, 6, 3), "f")
    reference = {"scores": SCORES, "indices": INDICES, "rows": rows}
    assert status(reference, reference | {"indices": moved(INDICES, AMONG_TIES)}) == 1
    assert status(reference, reference | {"indices": np.where(INDICES == 11, 12, INDICES)}) == 1


@pytest.mark.parametrize(("order", "expected"), [(AMONG_TIES, 0), (ACROSS_TIES, 1)])
def test_a_table_may_hold_the_scores_itself(order, expected):
    table = np.stack([INDICES.astype("f"), SCORES], axis=2)
    output = np.stack([moved(INDICES, order).astype("f"), SCORES], axis=2)
    assert status({"top": table}, {"top": output}) == expected


def test_scores_tie_as_far_as_the_port_rounds_them():
    scores = np.float32([[0.9, 0.60001, 0.6, 0.3]])
    reference = {"scores": scores, "indices": np.int64([[5, 6, 7, 8]])}
    swapped = np.int64([[5, 7, 6, 8]])
    rounded = scores.astype(np.float16).astype("f")
    assert status(reference, {"scores": rounded, "indices": swapped}, "--limits", "fp16") == 0
    assert status(reference, {"scores": scores, "indices": swapped}, "--limits", "fp16") == 1


@pytest.mark.parametrize("flat", [[1, 1, 1, 1, 0, 0], [0.5] * 6])
def test_a_mask_or_a_constant_excuses_no_order(flat):
    reference = {"mask": np.float32([flat]), "tokens": INDICES[:1]}
    assert status(reference, reference | {"tokens": INDICES[:1, [1, 0, 2, 3, 4, 5]]}) == 1
