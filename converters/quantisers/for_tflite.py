"""Google's AI Edge Quantizer. The inputs and outputs stay float32."""

import re
import sys
from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..install import TOOLS
from ..job import Lacking
from ..reference import Tensors
from .base import BaseQuantiser
from .counterparts import PortLayer, SourceNode, match, summary_of
from .layers import NO_LAYER, Link, int8_operators, ranges_of

sys.path.append(str(TOOLS / "ai-edge-quantizer"))

from ai_edge_litert import interpreter
from ai_edge_litert.tools import flatbuffer_utils
from ai_edge_quantizer import qtyping, quantizer

from .tflite_edits import KINDS, Editor

FLOATS = "floats.tflite"
WEIGHTED = {KINDS.CONV_2D, KINDS.DEPTHWISE_CONV_2D, KINDS.TRANSPOSE_CONV, KINDS.FULLY_CONNECTED}
SUMS = {KINDS.ADD, KINDS.CONCATENATION}
PASSING = {KINDS.RELU, KINDS.PAD, KINDS.MAX_POOL_2D, KINDS.AVERAGE_POOL_2D, KINDS.MEAN, *SUMS}
PASSING |= {KINDS.RESHAPE, KINDS.TRANSPOSE, KINDS.HARD_SWISH, KINDS.RESIZE_BILINEAR}
ANY_OPERATOR = qtyping.TFLOperationName.ALL_SUPPORTED


def scope_of(names: Iterable[str]) -> str:
    """The quantiser finds an operator by the names of its outputs."""
    return f"^({'|'.join(map(re.escape, sorted(names)))});$"


class Quantiser(BaseQuantiser):
    def __init__(self, request: dict[str, Any]) -> None:
        super().__init__(request)
        editor = Editor(flatbuffer_utils.read_model(str(self.float_files[0])))
        editor.use_fully_connected()
        flatbuffer_utils.write_model(editor.model, FLOATS)
        self.links: list[Link] = []
        self.weighted: set[str] = set()
        self.tables: set[str] = set()
        for op in editor.graph.operators:
            kind, outputs = editor.kind(op), list(map(editor.name, op.outputs))
            inputs = [editor.name(index) for index in op.inputs if not editor.is_stored(index)]
            passes = kind in PASSING and (kind not in SUMS or len(inputs) == len(op.inputs))
            self.links.append(Link(outputs[0], inputs, outputs, passes))
            if kind in WEIGHTED and editor.weights(op.inputs[1]) is not None:
                self.weighted.add(outputs[0])
            if editor.is_table_lookup(op):
                self.tables.add(outputs[0])

    def inner_values(self) -> Iterator[Tensors]:
        runner = interpreter.Interpreter(
            FLOATS,
            experimental_op_resolver_type=interpreter.OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
            experimental_preserve_all_tensors=True,
        )
        runner.allocate_tensors()
        computed = {name for link in self.links for name in (*link.inputs, *link.outputs)}
        wanted = {
            tensor["name"]: tensor["index"]
            for tensor in runner.get_tensor_details()
            if tensor["name"] in computed and tensor["dtype"] == np.float32 and all(tensor["shape"])
        }
        for sample in self.port_samples():
            for end in runner.get_input_details():
                runner.set_tensor(end["index"], sample[end["name"]])
            runner.invoke()
            yield {name: runner.get_tensor(index) for name, index in wanted.items()}

    @cached_property
    def ranges(self) -> dict[str, Tensors]:
        """The quantiser's own calibration averages them, and so clips the larger samples."""
        return {
            name: {"min": np.full(1, low, np.float32), "max": np.full(1, high, np.float32)}
            for name, (low, high) in ranges_of(self.inner_values()).items()
        }

    def counterparts(self, nodes: list[SourceNode]) -> dict[str, frozenset[str]]:
        values = next(self.inner_values())
        layers = [
            PortLayer(name, inputs, outputs, [summary_of(values[name])] if name in values else [])
            for name, inputs, outputs, _ in self.links
        ]
        known = self.weighted | self.tables
        return {node: own & known for node, own in match(nodes, layers).items()}

    def write(self, kept: Set[str], folder: Path) -> None:
        layers, tables = self.weighted - kept, self.tables - kept
        if not layers and not tables:
            raise Lacking(NO_LAYER)
        made = folder / "model.tflite"
        made.write_bytes(self.quantised(layers) if layers else Path(FLOATS).read_bytes())
        if tables:
            editor = Editor(
                flatbuffer_utils.read_model_from_bytearray(bytearray(made.read_bytes()))
            )
            editor.store_tables_as_int8(tables)
            flatbuffer_utils.write_model(editor.model, str(made))

    def quantised(self, layers: Set[str]) -> bytes:
        tool, ranges = quantizer.Quantizer(FLOATS), None
        if self.is_calibrated:
            tool.add_static_config(scope_of(int8_operators(self.links, layers)), ANY_OPERATOR, 8, 8)
            ranges = {name: dict(span) for name, span in self.ranges.items()}
        elif self.variant == "int8-dynamic":
            tool.add_dynamic_config(scope_of(layers), ANY_OPERATOR, 8)
        else:
            tool.add_weight_only_config(scope_of(layers), ANY_OPERATOR, 8)
        made = tool.quantize(ranges, enable_progress_bar=False, enable_progress_report=False)
        return bytes(made.quantized_model)
