"""The vocoder of Piper's LJSpeech voice, on what the rest of that model makes of sentences."""

import json
import subprocess

import numpy as np
import onnx
from onnx import TensorProto, helper
from onnx.utils import Extractor

from bench.common import session

from .encoder import SENTENCES
from .faults import (
    IN_ANY_MODEL,
    Fault,
    Step,
    in_layer,
    misread,
    plus,
    splice,
    take,
    times,
    truncated,
    zeroed,
)
from .harm import Tensors
from .subject import Subject, fetch

REPOSITORY = "rhasspy/piper-voices"
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
LATENT_SHAPE = (1, 192, 64)
LENGTH = 256 * LATENT_SHAPE[2]  # 0.74 s


def phoneme_ids(sentence: str, ids: dict[str, list[int]]) -> list[int]:
    """Piper wants a mark at each end, and a pad between any two symbols."""
    command = ["espeak-ng", "-q", "--ipa", "-v", "en-us", sentence]
    spoken = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    return [ids[symbol][0] for symbol in "_".join(f"^{' '.join(spoken.split())}.$")]


def split(voice: onnx.ModelProto) -> tuple[onnx.ModelProto, onnx.ModelProto]:
    """All that is random lies in the first part, and gets a seed."""
    nodes = {node.name: node for node in voice.graph.node}
    first, last = nodes["/dec/conv_pre/Conv"], nodes["/dec/Tanh"]
    next(node for node in nodes.values() if first.input[0] in node.output).output[0] = "latent"
    first.input[0], last.output[0] = "latent", "sound"
    for node in nodes.values():
        if node.op_type == "RandomNormalLike":
            node.attribute.append(helper.make_attribute("seed", 1.0))
    for name, shape in (("latent", LATENT_SHAPE), ("sound", (1, 1, LENGTH))):
        voice.graph.value_info.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))
    parts = Extractor(voice)
    front = parts.extract_model([value.name for value in voice.graph.input], ["latent"])
    front.graph.output[0].type.tensor_type.ClearField("shape")
    return front, parts.extract_model(["latent"], ["sound"])


def build() -> tuple[onnx.ModelProto, list[Tensors]]:
    sha256 = "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"
    front, vocoder = split(onnx.load(fetch(REPOSITORY, VOICE, sha256)))
    sha256 = "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"
    settings = json.loads(fetch(REPOSITORY, f"{VOICE}.json", sha256).read_bytes())
    scales = [settings["inference"][key] for key in ("noise_scale", "length_scale", "noise_w")]
    run = session(front.SerializeToString()).run
    samples = []
    for sentence in SENTENCES[::8]:
        ids = phoneme_ids(sentence, settings["phoneme_id_map"])
        feed = {"input": [ids], "input_lengths": [len(ids)], "scales": scales}
        samples.append({"latent": run(None, feed)[0][..., : LATENT_SHAPE[2]].copy()})
    return vocoder, samples


FAULTS = [
    *IN_ANY_MODEL,
    Fault("layout", "frames read as channels", splice("latent", *misread(LATENT_SHAPE))),
    Fault("layout", "a layer's kernels reversed", in_layer(0.9, lambda w: w[..., ::-1])),
    Fault("preprocessing", "latents times 0.9", splice("latent", times(0.9))),
    Fault("preprocessing", "latents truncated to 1/16", splice("latent", *truncated(1 / 16))),
    Fault(
        "preprocessing",
        "the last 3 frames lost",
        splice("latent", times(zeroed(LATENT_SHAPE[2], slice(-3, None)))),
    ),
    Fault("postprocessing", "level times 0.95", splice("sound", times(0.95))),
    Fault("postprocessing", "level halved", splice("sound", times(0.5))),
    Fault("postprocessing", "truncated to 8 bits", splice("sound", *truncated(1 / 128))),
    Fault(
        "postprocessing",
        "peaks clipped at 0.25",
        splice("sound", Step("Min", np.array(0.25, np.float32))),
    ),
    Fault(
        "postprocessing",
        "a click every 4096 values",
        splice("sound", plus(0.1 * (1 - zeroed(LENGTH, slice(2048, None, 4096))))),
    ),
    Fault("postprocessing", "half the rate", splice("sound", take(np.arange(LENGTH) & ~1, 2))),
]

SUBJECT = Subject("audio", "Piper's vocoder", build, FAULTS)
