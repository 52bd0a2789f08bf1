"""Writes .tflite files through LiteRT's generated schema."""

from pathlib import Path

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema


def options(kind, **fields):
    """The options table `<kind>Options`."""
    table = getattr(schema, f"{kind}OptionsT")()
    vars(table).update(fields)
    return table


class Graph:
    """One subgraph. A tensor is its index, and None in a shape is a dynamic size."""

    def __init__(self):
        self.main = schema.SubGraphT(tensors=[], operators=[])
        self.model = schema.ModelT(
            version=3, operatorCodes=[], subgraphs=[self.main], buffers=[schema.BufferT()]
        )

    def tensor(self, name, shape, dtype="float32", scale=None, zero_point=0):
        tensor = schema.TensorT(name=name, type=getattr(schema.TensorType, dtype.upper()))
        tensor.shape = [1 if size is None else size for size in shape]
        if None in shape:
            tensor.shapeSignature = [-1 if size is None else size for size in shape]
        if scale is not None:
            scales = np.atleast_1d(scale).tolist()
            tensor.quantization = schema.QuantizationParametersT(
                scale=scales, zeroPoint=[zero_point] * len(scales)
            )
        self.main.tensors.append(tensor)
        return len(self.main.tensors) - 1

    def buffer(self, data):
        self.model.buffers.append(schema.BufferT(data=np.frombuffer(data, np.uint8)))
        return len(self.model.buffers) - 1

    def constant(self, name, values, **quantisation):
        index = self.tensor(name, values.shape, values.dtype.name, **quantisation)
        self.main.tensors[index].buffer = self.buffer(values.tobytes())
        return index

    def add(self, kind, inputs, output, settings=None):
        """Adds an operator, a custom one unless `kind` is builtin, and returns its output."""
        builtin = getattr(schema.BuiltinOperator, kind, schema.BuiltinOperator.CUSTOM)
        code = schema.OperatorCodeT(builtinCode=builtin, deprecatedBuiltinCode=min(builtin, 127))
        if builtin == schema.BuiltinOperator.CUSTOM:
            code.customCode = kind
        operator = schema.OperatorT(
            opcodeIndex=len(self.model.operatorCodes), inputs=inputs, outputs=[output]
        )
        if settings is not None:
            operator.builtinOptions = settings
            operator.builtinOptionsType = getattr(
                schema.BuiltinOptions, type(settings).__name__[:-1]
            )
        self.model.operatorCodes.append(code)
        self.main.operators.append(operator)
        return output

    def ends(self, inputs, outputs):
        self.main.inputs, self.main.outputs = inputs, outputs
        return self

    def variable(self, name, shape):
        index = self.tensor(name, shape)
        self.main.tensors[index].isVariable = True
        return index

    def sign(self, key, inputs, outputs):
        """Gives the present subgraph a signature, with these names for its ends."""

        def named(names, tensors):
            pairs = zip(names, tensors, strict=True)
            return [schema.TensorMapT(name=name, tensorIndex=index) for name, index in pairs]

        signature = schema.SignatureDefT(
            inputs=named(inputs, self.main.inputs),
            outputs=named(outputs, self.main.outputs),
            signatureKey=key,
            subgraphIndex=len(self.model.subgraphs) - 1,
        )
        self.model.signatureDefs = [*(self.model.signatureDefs or []), signature]
        return self

    def next_subgraph(self):
        self.main = schema.SubGraphT(tensors=[], operators=[])
        self.model.subgraphs.append(self.main)

    def save(self, path):
        Path(path).write_bytes(self.bytes())
        return path

    def bytes(self):
        builder = flatbuffers.Builder()
        builder.Finish(self.model.Pack(builder), b"TFL3")
        return bytes(builder.Output())
