"""What the benchmarks share."""

import json
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
PROGRAM = ROOT / "build/nngauge"
TINYNET = ROOT / "examples/tinynet/tinynet.onnx"
SHARED = ROOT.parent / "shared/data/models"
SLIM = SHARED / "ultraface/version-slim-320_simplified.onnx"
PHOTO = SHARED / "derived/slim320_astronaut_input.npy"

TARGETS = ["ncnn", "mnn", "tflite", "ms"]

# UltraFace slim where it lies beside the checkout, and else the bundled example.
MODEL = SLIM if SLIM.exists() else TINYNET


def result(*arguments: object) -> dict[str, Any]:
    command = [str(PROGRAM), *map(str, arguments), "--json", "-"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise RuntimeError(done.stderr)
    return dict(json.loads(done.stdout))


def convert(model: Path, target: str, folder: Path) -> Path:
    made = result("convert", model, "--to", target, "--out", folder)["conversions"][0]
    return Path(made["files"][0])


def report(figure: str, value: str, target: str, met: bool) -> None:
    print(f"{figure:<58} {value:>12}   target {target}{'' if met else '   MISSED'}", flush=True)
