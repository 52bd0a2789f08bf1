"""MNN's converter, which quantises by a table of ranges. Its own calibration, `mnnquant`, clips
what a detector needs, cannot leave a layer out with its better method, and crashes on some models.
"""

import copy
import itertools
import json
from collections.abc import Iterator, Set
from functools import cached_property
from pathlib import Path
from typing import Any

import onnx
from onnx import NodeProto

from ..job import SOURCE, Lacking
from ..to_mnn import EXACT_GELU, run_converter
from .base import BaseQuantiser
from .int8_weights import store_as_int8
from .layers import (
    NO_LAYER,
    Layer,
    Range,
    inner_values,
    quantised_weights,
    ranges_of,
    scale_and_zero,
    weighted_layers,
)

TABLE = "ranges.json"
# An output of the model gets this while it is still in MNN's packed layout.
SUFFIXES = ["", "__before_tr"]


class Quantiser(BaseQuantiser):
    @cached_property
    def ranges(self) -> dict[str, Range]:
        return ranges_of(inner_values(self.job.model, self.job.samples()))

    @cached_property
    def readers(self) -> dict[str, NodeProto]:
        return {name: node for node in self.job.model.graph.node for name in node.input}

    @cached_property
    def between_layers(self) -> set[str]:
        """The tensors that only weighted layers write and read."""
        layers = weighted_layers(self.job.model)
        written = {name for layer in layers for name in self.possible_outputs(layer)}
        written |= {value.name for value in self.job.model.graph.input}
        weighted = {layer.node.name for layer in layers}
        others = (node for node in self.job.model.graph.node if node.name not in weighted)
        return written - {name for node in others for name in node.input}

    def activation(self, name: str) -> dict[str, Any]:
        """MNN's int8 sums and pools are wrong unless the zero point is 0."""
        low, high = self.ranges[name]
        scale, zero = scale_and_zero((low, high))
        if name not in self.between_layers:
            scale, zero = max(-low, high, 1e-12) / 127, 0
        return {"name": name, "scales": [scale], "zero_point": zero}

    def possible_outputs(self, layer: Layer) -> Iterator[str]:
        """MNN finds a layer by its output, which may be that of a fused bias or activation."""
        yield (name := layer.node.output[0])
        for kinds in ({"Add"}, {"Relu", "Clip"}):
            reader = self.readers.get(name)
            computed = [other for other in reader.input if other in self.ranges] if reader else []
            if reader and reader.op_type in kinds and computed == [name]:
                yield (name := reader.output[0])

    def entries(self, layer: Layer) -> Iterator[dict[str, Any]]:
        scales = quantised_weights(layer)[1].tolist()
        for output, suffix in itertools.product(self.possible_outputs(layer), SUFFIXES):
            yield {
                "input": [self.activation(layer.node.input[0])],
                "weight": [{"name": "", "scales": scales, "clamp_min": -127}],
                "output": [self.activation(output) | {"name": output + suffix}],
            }

    def write(self, kept: Set[str], folder: Path) -> None:
        layers = [layer for layer in weighted_layers(self.job.model) if layer.node.name not in kept]
        # Where it needs no ranges, the converter also finds weights in subgraphs and LSTMs.
        if not layers and self.is_calibrated:
            raise Lacking(NO_LAYER)
        flags = ["--weightQuantBits=8"]
        if self.is_calibrated:
            computing = [layer for layer in layers if layer.node.input[0] in self.ranges]
            entries = [entry for layer in computing for entry in self.entries(layer)]
            algorithm = {"type": "QUANTIZE", "quant_params": {"layer": entries}}
            Path(TABLE).write_text(json.dumps({"version": "0.0.0", "algo": [algorithm]}))
            flags = [f"--compressionParamsFile={TABLE}"]
        tables = {layer.node.name for layer in layers if layer.is_table}
        # Straight from ONNX, it leaves a MatMul's weights out when it quantises by a table.
        run_converter(self.with_int8_tables(tables), folder / "model.mnn", flags)

    def with_int8_tables(self, tables: set[str]) -> Path:
        """MNN quantises no table of embeddings."""
        if not tables:
            return self.float_files[0]
        made = Path(f"tables_{hash(frozenset(tables))}.mnn")
        if not made.exists():
            model = copy.deepcopy(self.job.model)
            layers = [layer for layer in weighted_layers(model) if layer.node.name in tables]
            store_as_int8(model, layers, by_cast=True)
            onnx.save(model, SOURCE)
            run_converter(Path(SOURCE), made, [EXACT_GELU])
        return made
