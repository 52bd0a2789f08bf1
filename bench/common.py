"""What the benchmarks share."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

import onnxruntime
from numpy.typing import NDArray

ROOT = Path(__file__).parents[1]
PROGRAM = Path(os.environ.get("NNGAUGE_BUILD", ROOT / "build")) / "nngauge"
TINYNET = ROOT / "examples/tinynet/tinynet.onnx"
SHARED = Path(os.environ.get("NNGAUGE_DATA", ROOT.parent / "shared/data"), "models")
SLIM = SHARED / "ultraface/version-slim-320_simplified.onnx"
PHOTO = SHARED / "derived/slim320_astronaut_input.npy"
# The same network as published, which also turns its offsets into corners.
PUBLISHED_SLIM = SHARED / "ultraface/version-slim-320.onnx"
FACES = SHARED / "photos/faces"

TARGETS = ["ncnn", "mnn", "tflite", "ms"]

# UltraFace slim where it lies beside the checkout, and else the bundled example.
MODEL = SLIM if SLIM.exists() else TINYNET

Array = NDArray[Any]


def result(*arguments: object) -> dict[str, Any]:
    command = [str(PROGRAM), *map(str, arguments), "--json", "-"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise RuntimeError(done.stderr)
    return dict(json.loads(done.stdout))


def passed(*arguments: object) -> dict[str, Any]:
    """For a job that is timed, since one that fails is quick."""
    got = result(*arguments)
    if got["exit_status"] != 0:
        raise RuntimeError(f"nngauge {arguments}: {got['conclusion']['text']}")
    return got


def polygraphy(*flags: str) -> str:
    command = [str(Path(sys.executable).with_name("polygraphy")), "run", str(MODEL), "--onnxrt"]
    return subprocess.run([*command, *flags], capture_output=True, text=True, check=True).stdout


def convert(model: Path, target: str, folder: Path) -> Path:
    made = passed("convert", model, "--to", target, "--out", folder)["conversions"][0]
    return Path(made["files"][0])


def session(model: Path | bytes) -> onnxruntime.InferenceSession:
    """On one thread."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options)


class Cost(NamedTuple):
    seconds: float
    private_mb: float  # The most anonymous memory seen in its own process; mapped files are shared.


def watched(*arguments: object) -> Cost:
    most, start = 0, time.perf_counter()
    with subprocess.Popen([PROGRAM, *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                if line.startswith("RssAnon"):
                    most = max(most, int(line.split()[1]))
            time.sleep(0.001)
    if process.returncode != 0:
        raise RuntimeError(f"nngauge {arguments} ended with {process.returncode}")
    return Cost(time.perf_counter() - start, most / 1024)
