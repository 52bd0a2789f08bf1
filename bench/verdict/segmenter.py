"""MediaPipe's selfie segmenter, on crops of photos of people."""

import numpy as np
import onnx
from ai_edge_litert.interpreter import Interpreter

from bench.common import SHARED, session

from .faults import IN_ANY_MODEL, Fault, Step, in_picture, plus, shifted, splice, times, zeroed
from .from_tflite import translate
from .harm import Tensors
from .subject import Subject, crops

PUBLISHED = SHARED / "mediapipe/selfie_segmentation.tflite"
SAMPLES = 12


def build() -> tuple[onnx.ModelProto, list[Tensors]]:
    """It keeps the first crops that people fill by 20% to 80%."""
    model = translate(PUBLISHED, "image", "person")
    run = session(model.SerializeToString()).run
    original = Interpreter(str(PUBLISHED), num_threads=1)
    original.allocate_tensors()
    samples: list[Tensors] = []
    for crop in crops(3 * SAMPLES, 256):
        pixels = np.asarray(crop, np.float32)[None] / 255
        sample = {"image": np.ascontiguousarray(pixels.transpose(0, 3, 1, 2))}
        person = run(None, sample)[0].ravel()
        original.set_tensor(original.get_input_details()[0]["index"], pixels)
        original.invoke()
        wanted = original.get_tensor(original.get_output_details()[0]["index"])
        np.testing.assert_allclose(person, wanted.ravel(), atol=1e-3)
        if 0.2 < np.mean(person > 0.5) < 0.8:
            samples.append(sample)
    return model, samples[:SAMPLES]


FAULTS = [
    *IN_ANY_MODEL,
    *in_picture("image", 256, 256),
    Fault("preprocessing", "-1 to 1 for 0 to 1", splice("image", times(2), plus(-1))),
    Fault("preprocessing", "scaled by 1/256 for 1/255", splice("image", times(255 / 256))),
    Fault("postprocessing", "sigmoid twice", splice("person", Step("Sigmoid"))),
    Fault("postprocessing", "scores times 0.55", splice("person", times(0.55))),
    Fault("postprocessing", "mask 8 pixels off", splice("person", shifted(256, 8, 2))),
    Fault(
        "postprocessing",
        "the last 8 rows lost",
        splice("person", times(zeroed(256, slice(-8, None))[:, None])),
    ),
    Fault(
        "layout",
        "mask transposed",
        splice("person", Step("Transpose", None, {"perm": [0, 1, 3, 2]})),
    ),
]

SUBJECT = Subject("mask", "Selfie segmenter", build, FAULTS, held_out=True)
