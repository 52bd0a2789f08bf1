"""Puts ncnn's layers into int8, in the form that their `load_model` reads. ncnn's own `ncnn2int8`
is in none of its packages. A scale in ncnn multiplies: it is 127 over the largest magnitude.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .layers import Range, steps_and_scales
from .ncnn_net import Array, Layer

CONVOLUTIONS = {"Convolution", "ConvolutionDepthWise"}
CALIBRATED = {*CONVOLUTIONS, "InnerProduct"}
# Added to a convolution's setting 8, this makes it write int8 for the next one.
WRITES_INT8 = 100
# Setting 18 of Gemm and attention. Their older int8 form has one scale for all weights.
INT8_IN_BLOCKS, BLOCK = 802, 128
MULTIPLY = 2


def can_quantise(layer: Layer, calibrated: bool) -> bool:
    if layer.kind == "Gemm":
        return layer.number(5) == 1 and layer.number(4) == 0  # Only B is stored.
    if layer.kind == "Embed":
        return len(layer.arrays) == 1  # It has no bias.
    has_ranges = calibrated and layer.kind in CALIBRATED
    return bool(layer.arrays) and (has_ranges or layer.kind == "MultiHeadAttention")


def blob_scale(span: Range) -> Array:
    return Array(np.array([127 / max(-span[0], span[1], 1e-12)], np.float32))


def with_calibration(layer: Layer, span: Range, next_span: Range | None) -> Layer:
    is_grouped = layer.kind == "ConvolutionDepthWise"
    rows = layer.number(7, 1) if is_grouped else layer.number(0)
    steps, scales = steps_and_scales(layer.arrays[0].values.reshape(rows, -1), 0)
    arrays = [Array(steps, is_tagged=True), *layer.arrays[1:], Array(1 / scales), blob_scale(span)]
    form = 1 if is_grouped else 2
    if next_span is None:
        return layer.changed({8: form}, arrays)
    return layer.changed({8: form + WRITES_INT8}, [*arrays, blob_scale(next_span)])


def in_blocks(values: NDArray[Any]) -> tuple[Array, Array]:
    """Each row has a scale for each block of its values, and so will the input's rows."""
    count = values.shape[1]
    padded = np.pad(values, [(0, 0), (0, -count % BLOCK)])
    steps, scales = steps_and_scales(padded.reshape(-1, BLOCK), 0)
    return Array(steps.reshape(len(values), -1)[:, :count]), Array(1 / scales)


def table_in_int8(layer: Layer) -> list[Layer]:
    """Embed has one scale for all rows, so a second one looks up a factor for each."""
    steps, scales = steps_and_scales(layer.arrays[0].values.reshape(layer.number(1), -1), 0)
    ids, same_ids, rows, factors = (f"{layer.name}_{n}" for n in ("ids", "ids2", "rows", "factors"))
    table = layer.changed({18: 2}, [Array(steps, is_tagged=True), Array(np.ones(1, np.float32))])
    column = layer.changed({0: 1, 3: len(scales)}, [Array(scales, is_tagged=True)])
    return [
        Layer("Split", ids, layer.inputs, [ids, same_ids], {}, []),
        replace(table, inputs=[ids], outputs=[rows]),
        replace(column, name=factors, inputs=[same_ids], outputs=[factors]),
        Layer("BinaryOp", rows, [rows, factors], layer.outputs, {0: str(MULTIPLY)}, []),
    ]


def without_calibration(layer: Layer) -> Layer:
    arrays, settings = list(layer.arrays), {18: INT8_IN_BLOCKS}
    if layer.kind == "Gemm":
        outputs, inputs, values = layer.number(8), layer.number(9), arrays[0].values
        is_transposed = layer.number(3) == 1
        matrices = {
            0: values.reshape(outputs, -1) if is_transposed else values.reshape(inputs, -1).T
        }
        settings[3] = 1
    else:
        matrices = {index: arrays[index].values.reshape(layer.number(0), -1) for index in (0, 2, 4)}
        matrices[6] = arrays[6].values.reshape(-1, layer.number(0))
    for index, matrix in matrices.items():
        arrays[index], scales = in_blocks(matrix)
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
        elif layer.kind == "Embed":
            yield from table_in_int8(layer)
        else:
            yield without_calibration(layer)
