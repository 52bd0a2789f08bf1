"""pnnx. It numbers the inputs and outputs and states no shape, so both are put back."""

import re
from pathlib import Path

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from .ends import separate_outputs
from .install import TOOLS
from .job import REWRITTEN, SOURCE, Job, Refusal, drive, replace, shape_of

PARAM = "model.ncnn.param"
CAUSES = [r"(.*(?:unsupported|not supported|unknown).*)", r"(.*failed.*)"]
# By rank: the keys of an Input layer's sizes, the outermost first.
SIZE_KEYS = {1: [0], 2: [1, 0], 3: [2, 1, 0], 4: [2, 11, 1, 0]}
# An Input layer ignores this array. `backends/ncnn/param.cpp` reads it.
BATCHES_KEY = -23315
MAX_NAME_BYTES = 255
MIN_ROWS = 16
MOVES = {"Unsqueeze", "Squeeze", "Reshape", "Expand"}


def blob_name(name: str) -> str:
    """A .param file is split at white space. `pairing.cpp` undoes this."""
    return re.sub(r"[\x00-\x20]", lambda found: f"%{ord(found[0]):02X}", name)


def batch_axis(blob: str, rank: int) -> int | None:
    """Only pnnx's own example of use says which axis it took for the batch."""
    example = Path("model_ncnn.py").read_text()
    found = re.search(rf"\b{blob}\.numpy\((?:\), )?batch_index=(\d+)", example)
    return int(found[1]) if found and int(found[1]) < rank else None


def stated_batches(layers: list[list[str]], shapes: dict[str, list[int]]) -> list[str]:
    """Nothing for the usual batch, which is one sample on the first axis."""
    tops = [top for layer in layers for top in layer[4 + int(layer[2]) :][: int(layer[3])]]
    batches = {}
    for blob, shape in shapes.items():
        axis = batch_axis(blob, len(shape))
        if blob in tops:
            batches[tops.index(blob)] = (-1, 1) if axis is None else (axis, shape[axis])
    if layers[0][0] != "Input" or all(axis <= 0 and count == 1 for axis, count in batches.values()):
        return []
    numbers = [number for index, batch in batches.items() for number in (index, *batch)]
    return [f"{BATCHES_KEY}={len(numbers)},{','.join(map(str, numbers))}"]


def stated_sizes(blob: str, shape: list[int]) -> list[str]:
    batch = batch_axis(blob, len(shape))
    sizes = [size for axis, size in enumerate(shape) if axis != batch]
    return [
        f"{key}={size}" for key, size in zip(SIZE_KEYS.get(len(sizes), []), sizes, strict=False)
    ]


def prepare_embeddings(job: Job) -> None:
    graph = job.model.graph
    inputs = {value.name for value in graph.input}
    tables = set()
    for node in graph.node:
        by_rows = node.op_type == "Gather" and not any(item.i for item in node.attribute)
        if by_rows and node.input[1] in inputs:
            # pnnx knows an embedding only as a Gather that does not state its axis.
            del node.attribute[:]
            tables.add(node.input[0])
    # It runs the model on random integers, which are past the end of a table of token types.
    for tensor in graph.initializer:
        if tensor.name in tables and len(tensor.dims) == 2 and tensor.dims[0] < MIN_ROWS:
            rows = np.pad(numpy_helper.to_array(tensor), [(0, MIN_ROWS - tensor.dims[0]), (0, 0)])
            tensor.CopyFrom(numpy_helper.from_array(rows, tensor.name))
            job.steps.append(f"the table '{tensor.name}' is padded to {MIN_ROWS} rows")


def to_type(cast: NodeProto) -> int:
    return int(helper.get_node_attr_value(cast, "to"))


def take_masks_as_floats(job: Job) -> None:
    """ncnn casts no integers, so an input that is only ever cast to float arrives as that."""
    graph = job.model.graph
    for value in graph.input:
        names, readers = {value.name}, []
        for node in graph.node:
            if node.op_type in MOVES and node.input[0] in names:
                names.add(node.output[0])
            elif names.intersection(node.input):
                readers.append(node)
        casts = [n for n in readers if n.op_type == "Cast" and to_type(n) == TensorProto.FLOAT]
        if not casts or casts != readers or any(end.name in names for end in graph.output):
            continue
        value.type.tensor_type.elem_type = TensorProto.FLOAT
        replace(graph.value_info, [info for info in graph.value_info if info.name not in names])
        for node in casts:
            node.op_type = "Identity"
            del node.attribute[:]
        job.steps.append(f"input '{value.name}' is float32, to which the model casts it")


def give_indices_as_floats(job: Job) -> None:
    """A rewrite such as that of ArgMax ends in a Cast of whole numbers, which ncnn cannot make."""
    outputs = {value.name: value for value in job.model.graph.output}
    for node in job.model.graph.node:
        if node.op_type == "Cast" and REWRITTEN in node.name and node.output[0] in outputs:
            node.op_type = "Identity"
            del node.attribute[:]
            outputs[node.output[0]].type.tensor_type.elem_type = TensorProto.FLOAT
            job.steps.append(f"output '{node.output[0]}' is float32, since ncnn has no integers")


def convert(job: Job) -> None:
    give_indices_as_floats(job)
    prepare_embeddings(job)
    take_masks_as_floats(job)
    separate_outputs(job)
    job.save()
    halved = int(job.variant == "fp16")
    drive([TOOLS / "pnnx/pnnx/pnnx", SOURCE, f"fp16={halved}"], PARAM, CAUSES)
    magic, counts, *layers = (line.split() for line in Path(PARAM).read_text().splitlines())
    # What pnnx cannot lower keeps a name such as torch.nonzero or aten::foo.
    if foreign := sorted({layer[0] for layer in layers if not layer[0].isalnum()}):
        raise Refusal(f"ncnn has no layer for {', '.join(foreign)}")

    graph = job.model.graph
    inputs = {f"in{index}": value for index, value in enumerate(graph.input)}
    ends = inputs | {f"out{index}": value for index, value in enumerate(graph.output)}
    names = {blob: blob_name(value.name) for blob, value in ends.items()}
    if any(len(name.encode()) > MAX_NAME_BYTES for name in names.values()):
        raise Refusal(f"ncnn takes no name of more than {MAX_NAME_BYTES} bytes")
    # ONNX outputs are often numbers, as pnnx's inner blobs are.
    names = {name: f"pnnx_{name}" for name in names.values()} | names
    layers[0] += stated_batches(layers, {blob: shape_of(value) for blob, value in ends.items()})
    for layer in layers:
        blobs = slice(4, 4 + int(layer[2]) + int(layer[3]))
        if layer[0] == "Input" and layer[4] in inputs:
            layer += stated_sizes(layer[4], shape_of(inputs[layer[4]]))
        layer[blobs] = [names.get(blob, blob) for blob in layer[blobs]]
    lines = [" ".join(line) + "\n" for line in (magic, counts, *layers)]
    Path("out", PARAM).write_text("".join(lines))
    Path("model.ncnn.bin").rename("out/model.ncnn.bin")
    job.steps.append("pnnx's in0, out0 and so on have the source's names again")
