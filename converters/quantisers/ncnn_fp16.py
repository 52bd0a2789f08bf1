"""Halves the weights of ncnn's layers, and marks those that are to stay in fp32."""

import math
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

import numpy as np

from .layers import Range
from .ncnn_int8 import CALIBRATED as LINEAR
from .ncnn_net import Array, Layer

LARGEST = float(np.finfo(np.float16).max)
# For inputs that give larger values than the samples do, and for the sums of Winograd kernels.
ROOM = 1024
# Setting 31 of any layer turns features off: these are fp16 arithmetic and fp16 storage.
NO_FP16 = 0b11
# A factor on the input of one of these is the same factor on its output.
PROPORTIONAL = {"ReLU", "Split", "Pooling", "Reshape", "Permute", "Flatten"}


def factors_within_range(
    layers: Sequence[Layer], kept: Set[str], ranges: Mapping[str, Range], outputs: set[str]
) -> dict[str, tuple[float, float]]:
    """An output that fp16 cannot hold would keep its readers in fp32 too. Where they are linear,
    it is divided by a power of two, and their weights are multiplied by it, which is exact.
    Gives each layer's factors for its input and its output.
    """
    readers = {blob: layer for layer in layers for blob in layer.inputs}

    def linear_readers(blob: str) -> list[Layer | None]:
        reader = readers.get(blob)
        if reader is None or blob in outputs:
            return [None]
        if reader.kind in PROPORTIONAL:
            return [found for output in reader.outputs for found in linear_readers(output)]
        return [reader if is_linear(reader) and float(reader.settings.get(18, 0)) == 0 else None]

    factors = {layer.name: (1.0, 1.0) for layer in layers}
    for layer in layers:
        if layer.name not in kept or not is_linear(layer) or layer.number(9) > 2:
            continue  # Of the fused activations, only ReLU and leaky ReLU are proportional.
        peak = max(map(abs, ranges[layer.outputs[0]]))
        after = linear_readers(layer.outputs[0])
        if peak * ROOM <= LARGEST or None in after:
            continue
        factor = 2.0 ** math.ceil(math.log2(peak * ROOM / LARGEST))
        factors[layer.name] = factors[layer.name][0], 1 / factor
        for reader in filter(None, after):
            factors[reader.name] = factor, 1.0
    return factors


def is_linear(layer: Layer) -> bool:
    return layer.kind in LINEAR and bool(layer.arrays)


def halved(array: Array) -> Array:
    fits = array.is_tagged and np.abs(array.values).max(initial=0) <= LARGEST
    return Array(array.values.astype(np.float16), is_tagged=True) if fits else array


def with_widened_inputs(layer: Layer, in_fp32: Set[str]) -> Iterator[Layer]:
    """ncnn hands a layer whose fp16 is turned off its fp16 inputs as they are, and it crashes. It
    does widen them for a Dropout, which does nothing else, and on ARM has no fp16 form.
    """
    inputs = list(layer.inputs)
    for index, blob in enumerate(layer.inputs):
        if blob not in in_fp32:
            inputs[index] = f"{layer.name}_fp32_{index}"
            yield Layer("Dropout", inputs[index], [blob], [inputs[index]], {}, [])
    yield replace(layer, inputs=inputs)


def in_fp16(
    layers: Sequence[Layer], kept: Set[str], ranges: Mapping[str, Range], outputs: set[str]
) -> Iterator[Layer]:
    factors = factors_within_range(layers, kept, ranges, outputs)
    wide = (layer for layer in layers if layer.name in kept or layer.kind == "Input")
    in_fp32 = {blob for layer in wide for blob in layer.outputs}
    for layer in layers:
        arrays = layer.arrays
        if is_linear(layer):
            before, after = factors[layer.name]
            weights, *bias = (array.values * np.float32(after) for array in arrays)
            arrays = [Array(weights * np.float32(before), is_tagged=True), *map(Array, bias)]
        if layer.name in kept:
            yield from with_widened_inputs(layer.changed({31: NO_FP16}, arrays), in_fp32)
        else:
            yield layer.changed({}, list(map(halved, arrays)))
