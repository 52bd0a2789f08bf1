"""Changes to a TFLite model that let its weights become int8."""

from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from numpy.typing import NDArray

from .layers import steps_and_scales

KINDS, TYPES = schema.BuiltinOperator, schema.TensorType


class Editor:
    def __init__(self, model: Any) -> None:
        self.model, self.graph = model, model.subgraphs[0]

    def kind(self, op: Any) -> int:
        code = self.model.operatorCodes[op.opcodeIndex]
        return int(max(code.builtinCode, code.deprecatedBuiltinCode))

    def name(self, index: int) -> str:
        return str(self.graph.tensors[index].name.decode())

    def is_stored(self, index: int) -> bool:
        return index < 0 or self.model.buffers[self.graph.tensors[index].buffer].data is not None

    def weights(self, index: int) -> NDArray[np.float32] | None:
        tensor = self.graph.tensors[index]
        if not self.is_stored(index) or tensor.type != TYPES.FLOAT32 or len(tensor.shape) < 2:
            return None
        return np.frombuffer(self.model.buffers[tensor.buffer].data, np.float32).reshape(
            tensor.shape
        )

    def is_table_lookup(self, op: Any) -> bool:
        table = self.weights(op.inputs[0]) if self.kind(op) == KINDS.GATHER else None
        return table is not None and table.ndim == 2 and op.builtinOptions.axis == 0

    def add_tensor(
        self, name: str, shape: Any, kind: int, values: NDArray[Any] | None = None
    ) -> int:
        tensor, buffer = schema.TensorT(), schema.BufferT()
        tensor.name, tensor.shape, tensor.type = name.encode(), np.array(shape, np.int32), kind
        buffer.data = None if values is None else np.frombuffer(values.tobytes(), np.uint8)
        tensor.buffer = len(self.model.buffers)
        if kind == TYPES.INT8:
            tensor.quantization = schema.QuantizationParametersT()
            tensor.quantization.scale, tensor.quantization.zeroPoint = [1.0], [0]
        self.model.buffers.append(buffer)
        self.graph.tensors.append(tensor)
        return len(self.graph.tensors) - 1

    def operator(self, kind: int, inputs: list[int], output: int, options: str = "") -> Any:
        codes, code = self.model.operatorCodes, schema.OperatorCodeT()
        code.builtinCode = code.deprecatedBuiltinCode = kind
        code.version = {KINDS.FULLY_CONNECTED: 6, KINDS.GATHER: 2, KINDS.DEQUANTIZE: 2}.get(kind, 1)
        known = [(other.builtinCode, other.version) for other in codes]
        if (kind, code.version) not in known:
            codes.append(code)
        op = schema.OperatorT()
        op.opcodeIndex = [*known, (kind, code.version)].index((kind, code.version))
        op.inputs, op.outputs = np.array(inputs, np.int32), np.array([output], np.int32)
        if options:
            op.builtinOptionsType = getattr(schema.BuiltinOptions, options)
            op.builtinOptions = getattr(schema, f"{options}T")()
        return op

    def drop_unread_weights(self) -> None:
        graphs = self.model.subgraphs
        ends = [(g, i) for g in graphs for op in g.operators or [] for i in op.inputs if i >= 0]
        ends += [(graph, index) for graph in graphs for index in graph.outputs]
        read = {graph.tensors[index].buffer for graph, index in ends}
        for tensor in self.graph.tensors:
            if tensor.buffer not in read and self.model.buffers[tensor.buffer].data is not None:
                self.model.buffers[tensor.buffer].data, tensor.shape = None, np.zeros(1, np.int32)

    def use_fully_connected(self) -> None:
        """onnx2tf writes BATCH_MATMUL, whose int8 kernels take no scale for each channel."""
        transposed: dict[tuple[int, bool], int] = {}
        for place, op in enumerate(self.graph.operators):
            values = self.weights(op.inputs[1]) if self.kind(op) == KINDS.BATCH_MATMUL else None
            if values is None or values.ndim != 2 or op.builtinOptions.adjX:
                continue
            if (key := (op.inputs[1], op.builtinOptions.adjY)) not in transposed:
                values, name = values if key[1] else values.T, f"{self.name(op.outputs[0])}_weights"
                transposed[key] = self.add_tensor(name, values.shape, TYPES.FLOAT32, values)
            inputs = [op.inputs[0], transposed[key], -1]
            new = self.operator(
                KINDS.FULLY_CONNECTED, inputs, op.outputs[0], "FullyConnectedOptions"
            )
            new.builtinOptions.keepNumDims = True
            self.graph.operators[place] = new
        self.drop_unread_weights()

    def store_tables_as_int8(self, outputs: set[str]) -> None:
        """With a scale for each row. The quantiser has only one for all, and only with samples."""
        operators = []
        for op in self.graph.operators:
            if (name := self.name(op.outputs[0])) not in outputs:
                operators.append(op)
                continue
            steps, scales = steps_and_scales(np.asarray(self.weights(op.inputs[0])), 0)
            shape = list(self.graph.tensors[op.outputs[0]].shape)
            table = self.add_tensor(f"{name}_int8", steps.shape, TYPES.INT8, steps)
            column = self.add_tensor(f"{name}_scales", [len(scales), 1], TYPES.FLOAT32, scales)
            found = self.add_tensor(f"{name}_steps", shape, TYPES.INT8)
            rows = self.add_tensor(f"{name}_rows", shape, TYPES.FLOAT32)
            factors = self.add_tensor(f"{name}_factors", [*shape[:-1], 1], TYPES.FLOAT32)
            operators += [
                self.operator(KINDS.GATHER, [table, op.inputs[1]], found, "GatherOptions"),
                self.operator(KINDS.DEQUANTIZE, [found], rows),
                self.operator(KINDS.GATHER, [column, op.inputs[1]], factors, "GatherOptions"),
                self.operator(KINDS.MUL, [rows, factors], op.outputs[0], "MulOptions"),
            ]
        self.graph.operators = operators
        self.drop_unread_weights()
