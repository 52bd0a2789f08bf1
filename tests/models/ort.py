"""The test models for ONNX Runtime."""

import onnx

from . import networks

DTYPES = "float32 float16 float64 bfloat16 int8 int16 int32 int64 uint8 uint16 uint32 uint64 bool"


def write(folder):
    for name, make in networks.REQUIRED.items():
        onnx.save(make(), folder / f"{name}.onnx")
    for dtype in DTYPES.split():
        onnx.save(networks.copy(dtype), folder / f"copy_{dtype}.onnx")
