"""timm's ResNet-18 for ImageNet, on crops of photos."""

import json
from collections import Counter

import numpy as np
import onnx

from bench.common import session
from bench.resnet import resnet18

from .faults import IN_ANY_MODEL, Fault, Step, in_picture, plus, splice, take, times, truncated
from .harm import Tensors, softmax
from .subject import Subject, crops, fetch

MEAN, DEVIATION = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])[..., None, None]
SAMPLES = 32


def trained_weights() -> Tensors:
    sha256 = "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612"
    content = fetch("timm/resnet18.a1_in1k", "model.safetensors", sha256).read_bytes()
    start = 8 + int.from_bytes(content[:8], "little")
    data = memoryview(content)[start:]
    return {
        name: np.frombuffer(data[slice(*entry["data_offsets"])], "<f4").reshape(entry["shape"])
        for name, entry in json.loads(content[8:start]).items()
        if entry.get("dtype") == "F32"
    }


def build() -> tuple[onnx.ModelProto, list[Tensors]]:
    """Most crops show nothing that ImageNet has, so the surest are kept, up to four a class."""
    model = resnet18(trained_weights())
    model.graph.node[-1].output[0] = model.graph.output[0].name = "logits"
    planes = (np.asarray(crop).transpose(2, 0, 1)[None] / 255 for crop in crops(4 * SAMPLES, 224))
    offered = [{"image": ((each - MEAN) / DEVIATION).astype(np.float32, "C")} for each in planes]
    run = session(model.SerializeToString()).run
    chances = softmax(np.concatenate([run(None, sample)[0] for sample in offered]))
    seen: Counter[int] = Counter()
    samples = []
    for index in np.argsort(-chances.max(1)):
        top = int(chances[index].argmax())
        seen[top] += 1
        if seen[top] <= 4:
            samples.append(offered[index])
    return model, samples[:SAMPLES]


FAULTS = [
    *IN_ANY_MODEL,
    *in_picture("image", 224, 224),
    Fault("preprocessing", "mean left in", splice("image", plus(MEAN / DEVIATION))),
    Fault("preprocessing", "not normalised", splice("image", times(DEVIATION), plus(MEAN))),
    Fault(
        "preprocessing",
        "-1 to 1 for ImageNet's statistics",
        splice("image", times(2 * DEVIATION), plus(2 * MEAN - 1)),
    ),
    Fault("postprocessing", "classes off by one", splice("logits", take(np.arange(-1, 999), 1))),
    Fault("postprocessing", "logits in whole numbers", splice("logits", *truncated(1))),
    Fault(
        "postprocessing",
        "logits saturate at -1",
        splice("logits", Step("Min", np.array(-1, np.float32))),
    ),
]

SUBJECT = Subject("classes", "ResNet-18", build, FAULTS)
