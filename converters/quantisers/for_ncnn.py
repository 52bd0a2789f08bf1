"""For ncnn: its fp32 port is calibrated on ncnn itself, and then rewritten layer by layer."""

from collections.abc import Set
from functools import cached_property
from pathlib import Path
from typing import Any

from ..job import Lacking
from ..to_ncnn import blob_name
from .base import BaseQuantiser
from .counterparts import PortLayer, SourceNode, match, summary_of
from .layers import NO_LAYER, Range, ranges_of
from .ncnn_fp16 import in_fp16
from .ncnn_int8 import can_quantise, in_int8
from .ncnn_net import Net

ONLY_SOME = "ncnn scales at run time only in Gemm, attention and embeddings, and this port has none"


class Quantiser(BaseQuantiser):
    def __init__(self, request: dict[str, Any]) -> None:
        super().__init__(request)
        self.net = Net(*self.float_files)
        self.outputs = set(map(blob_name, request["port_outputs"]))
        self.changeable = {
            layer.name
            for layer in self.net.layers
            if self.variant == "fp16-mixed" or can_quantise(layer, self.is_calibrated)
        }

    @cached_property
    def ranges(self) -> dict[str, Range]:
        return ranges_of(self.net.inner_values(self.port_samples()))

    def counterparts(self, nodes: list[SourceNode]) -> dict[str, frozenset[str]]:
        values = next(self.net.inner_values(self.port_samples()))
        layers = [
            PortLayer(
                own.name, own.inputs, own.outputs, [summary_of(values[b]) for b in own.outputs]
            )
            for own in self.net.layers
            if own.kind != "Input"
        ]
        return {node: own & self.changeable for node, own in match(nodes, layers).items()}

    def write(self, kept: Set[str], folder: Path) -> None:
        layers, chosen = self.net.layers, self.changeable - kept
        if self.variant == "fp16-mixed":
            self.net.write(in_fp16(layers, kept, self.ranges, self.outputs), folder)
        elif chosen:
            self.net.write(in_int8(layers, chosen, self.ranges, self.outputs), folder)
        else:
            raise Lacking(NO_LAYER if self.is_calibrated else ONLY_SOME)
