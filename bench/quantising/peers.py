"""Slim on ONNX Runtime: our search, `quantize_static` with its defaults, and NNCF's search."""

import json
import os
import sys
import time
from pathlib import Path

import numpy as np
import onnx
from onnxruntime import quantization
from PIL import Image

from bench.boxes import detector_input
from bench.common import FACES, PUBLISHED_SLIM, ROOT, result
from bench.figures import report
from converters.cache import ensure, run
from converters.quantisers.for_onnx import Quantiser

from .subjects import BOXES, CACHE

# The flags of each check, and how far NNCF may let its figure drop from 1.
CHECKS = {"boxes": (BOXES, 0.04), "relative L2 0.005": (["--max-rel-l2", "0.005"], 0.005)}
NNCF = ["nncf==3.4.0", "onnx==1.24.0", "onnxruntime==1.24.2"]


def nncf_python() -> Path:
    def fill(folder: Path) -> None:
        run([sys.executable, "-m", "venv", folder])
        run([folder / "bin/python", "-m", "pip", "install", *NNCF])
        run([folder / "bin/python", "-m", "pip", "uninstall", "--yes", "openvino-telemetry"])

    ensure(CACHE / "nncf", " ".join(NNCF), "installing NNCF, without its telemetry", fill)
    return CACHE / "nncf/bin/python"


def kept_in_float(file: Path) -> int:
    nodes = onnx.load(file).graph.node
    widened = {node.output[0] for node in nodes if node.op_type == "DequantizeLinear"}
    return sum(node.op_type == "Conv" and not widened.issuperset(node.input[:2]) for node in nodes)


def compare(folder: Path) -> None:
    """All three start from the repaired graph, and calibrate on the same six photos."""
    (samples := folder / "samples").mkdir()
    for photo in FACES.iterdir():
        np.save(samples / photo.stem, detector_input(Image.open(photo)))
    made = result("convert", PUBLISHED_SLIM, "--to", "onnx", "--out", folder)["cases"][0]["model"]
    source, static, theirs = (folder / f"{name}.onnx" for name in ("source", "static", "nncf"))
    model = onnx.version_converter.convert_version(onnx.load(made), 13)
    model.doc_string = str(time.time())  # So that nothing about it is in the cache.
    onnx.save(model, source)

    def row(tool: str, file: Path, flags: list[str], seconds: float) -> None:
        (item,) = result(
            "run", file, "--reference", source, "--input", samples, *flags, "--time=0"
        )["cases"]
        accuracy = item["accuracy"]
        figure = max(output["rel_l2"] for output in accuracy["outputs"])
        figure = accuracy["task"]["clear_agreement"] if accuracy["task"] else figure
        kept = kept_in_float(file)
        print(f"| {tool} | {accuracy['verdict']} | {figure:.4f} | {kept} | {seconds:.1f} |")

    start = time.perf_counter()
    calibration = [{"input": np.load(file)} for file in sorted(samples.iterdir())[::2]]
    quantization.quantize_static(source, static, Quantiser.Reader(calibration))
    static_s = time.perf_counter() - start
    for name, (flags, drop) in CHECKS.items():
        print(f"\n{name}\n| Tool | Verdict on all photos | Figure | Kept | Seconds |")
        row("quantize_static", static, flags, static_s)
        script: list[str | Path] = [
            Path(__file__).with_name("with_nncf.py"),
            source,
            samples,
            theirs,
            str(drop),
            *flags,
        ]
        os.environ |= {"NNCF_CI": "1", "PYTHONPATH": str(ROOT)}
        their_s = json.loads(run([nncf_python(), *script]).splitlines()[-1])
        row("NNCF", theirs, flags, their_s)
        model.doc_string += " "
        onnx.save(model, source)
        got = result(
            "convert",
            source,
            "--to=onnx",
            "--variants=int8-mixed",
            "--input",
            samples,
            *flags,
            "--out",
            folder,
        )
        ours, our_s = Path(got["cases"][0]["model"]), got["conversions"][0]["mixing"]["seconds"]
        row("nngauge", ours, flags, our_s)
        more = kept_in_float(ours) - kept_in_float(theirs)
        report("Layers kept, ours less NNCF's", str(more), "0", more <= 0)
        report("Time, ours over NNCF's", f"{our_s / their_s:.2f}", "1", our_s <= their_s)
