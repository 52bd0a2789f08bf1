"""Puts ncnn's layers into int8, in the form that their `load_model` reads. ncnn's own `ncnn2int8`
is in none of its packages. A scale in ncnn multiplies: it is 127 over the largest magnitude.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from .layers import Range, steps_and_scales
from .ncnn_net import Array, Layer

CONVOLUTIONS = {"Convolution", "ConvolutionDepthWise"}
CALIBRATED = {*CONVOLUTIONS, "InnerProduct"}
SCALED_AT_RUN_TIME = {"Gemm", "MultiHeadAttention", "Embed"}
# Added to a convolution's setting 8, this makes it write int8 for the next one.
WRITES_INT8 = 100


def can_quantise(layer: Layer, calibrated: bool) -> bool:
    if layer.kind == "Gemm":
        return layer.number(5) == 1 and layer.number(4) == 0  # Only B is stored.
    return bool(layer.arrays) and layer.kind in (
        SCALED_AT_RUN_TIME | CALIBRATED if calibrated else SCALED_AT_RUN_TIME
    )


def quantised(array: Array, rows: int) -> tuple[Array, Array]:
    """The weights, and a scale for each row."""
    steps, scales = steps_and_scales(array.values.reshape(rows, -1), 0)
    return Array(steps, is_tagged=True), Array(1 / scales)


def blob_scale(span: Range) -> Array:
    return Array(np.array([127 / max(-span[0], span[1], 1e-12)]))


def with_calibration(layer: Layer, span: Range, next_span: Range | None) -> Layer:
    is_grouped = layer.kind == "ConvolutionDepthWise"
    weights, scales = quantised(
        layer.arrays[0], layer.number(7, 1) if is_grouped else layer.number(0)
    )
    arrays = [weights, *layer.arrays[1:], scales, blob_scale(span)]
    form = 1 if is_grouped else 2
    if next_span is None:
        return layer.changed({8: form}, arrays)
    return layer.changed({8: form + WRITES_INT8}, [*arrays, blob_scale(next_span)])


def without_calibration(layer: Layer) -> Layer:
    arrays, settings = list(layer.arrays), {18: 2}
    rows = {0: 1}  # By the index of each array of weights.
    if layer.kind == "MultiHeadAttention":
        rows = dict.fromkeys((0, 2, 4), layer.number(0)) | {6: 1}
    if layer.kind == "Gemm" and layer.number(3) == 0:
        arrays[0] = Array(arrays[0].values.reshape(layer.number(9), layer.number(8)).T.copy())
        settings[3] = 1
    for index, count in rows.items():
        arrays[index], scales = quantised(arrays[index], count)
        arrays.append(scales)
    return layer.changed(settings, arrays)


def in_int8(
    layers: Sequence[Layer], chosen: set[str], ranges: Mapping[str, Range], outputs: set[str]
) -> Iterator[Layer]:
    readers = {blob: layer for layer in layers for blob in layer.inputs}  # A blob has only one.

    def goes_to_int8(blob: str) -> bool:
        reader = readers.get(blob)
        if reader is None or blob in outputs:
            return False
        if reader.kind == "Split":
            return all(map(goes_to_int8, reader.outputs))
        return reader.kind in CONVOLUTIONS and reader.name in chosen

    for layer in layers:
        if layer.name not in chosen:
            yield layer
        elif layer.kind in CALIBRATED:
            passes_on = layer.kind in CONVOLUTIONS and goes_to_int8(layer.outputs[0])
            next_span = ranges[layer.outputs[0]] if passes_on else None
            yield with_calibration(layer, ranges[layer.inputs[0]], next_span)
        else:
            yield without_calibration(layer)
