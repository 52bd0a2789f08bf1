"""`python export.py NAME FOLDER` writes NAME.onnx by PyTorch's default export, and NAME.npz with
an input. It runs in the environment of tools.py.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
import transformers

Inputs = dict[str, Any]
SENTENCE = "The quick brown fox jumps over the lazy dog, and then it runs back into the forest."


class Plain(torch.nn.Module):  # type: ignore[misc]
    """Takes and gives bare tensors, as every export script makes a model do."""

    def __init__(self, model: Any, inputs: list[str], outputs: list[str]) -> None:
        super().__init__()
        self.model, self.inputs, self.outputs = model, inputs, outputs

    def forward(self, *tensors: Any) -> Any:
        found = self.model(**dict(zip(self.inputs, tensors, strict=True)))
        return found if torch.is_tensor(found) else tuple(found[name] for name in self.outputs)


def picture(name: str, side: int) -> Inputs:
    return {name: torch.randn(1, 3, side, side)}


def tokens(repository: str) -> Inputs:
    found = transformers.AutoTokenizer.from_pretrained(repository)(SENTENCE, return_tensors="pt")
    return {name: found[name] for name in ("input_ids", "attention_mask")}


def text(kind: str, repository: str, output: str, **options: Any) -> tuple[Any, Inputs, list[str]]:
    model = getattr(transformers, kind).from_pretrained(repository, dtype="float32", **options)
    return model, tokens(repository), [output]


def pretrained(kind: str, repository: str) -> Any:
    return getattr(transformers, kind).from_pretrained(repository)


HIDDEN = "last_hidden_state"
MODELS: dict[str, Callable[[], tuple[Any, Inputs, list[str]]]] = {
    "resnet18": lambda: (
        timm.create_model("resnet18.a1_in1k", pretrained=True),
        picture("x", 224),
        ["logits"],
    ),
    "whisper": lambda: (
        pretrained("WhisperModel", "openai/whisper-tiny").encoder,
        {"input_features": torch.randn(1, 80, 3000) / 2},
        [HIDDEN],
    ),
    "dinov2": lambda: (
        pretrained("AutoModel", "facebook/dinov2-small"),
        picture("pixel_values", 224),
        [HIDDEN],
    ),
    "detr": lambda: (
        pretrained("DetrForObjectDetection", "facebook/detr-resnet-50"),
        picture("pixel_values", 320),
        ["logits", "pred_boxes"],
    ),
    "wav2vec2": lambda: (
        pretrained("Wav2Vec2ForCTC", "facebook/wav2vec2-base-960h"),
        {"input_values": torch.randn(1, 16000)},
        ["logits"],
    ),
    "minilm": lambda: text("AutoModel", "sentence-transformers/all-MiniLM-L6-v2", HIDDEN),
    "t5": lambda: text("T5EncoderModel", "google-t5/t5-small", HIDDEN, attn_implementation="eager"),
    "distilgpt2": lambda: text(
        "AutoModelForCausalLM", "distilbert/distilgpt2", "logits", use_cache=False
    ),
    "smollm2": lambda: text(
        "AutoModelForCausalLM", "HuggingFaceTB/SmolLM2-135M-Instruct", "logits", use_cache=False
    ),
}


def export(name: str, folder: Path) -> None:
    torch.manual_seed(0)
    model, inputs, outputs = MODELS[name]()
    torch.onnx.export(
        Plain(model, list(inputs), outputs).eval(),
        tuple(inputs.values()),
        folder / f"{name}.onnx",
        input_names=list(inputs),
        output_names=outputs,
    )
    np.savez(folder / f"{name}.npz", **{key: value.numpy() for key, value in inputs.items()})


if __name__ == "__main__":
    export(sys.argv[1], Path(sys.argv[2]))
