"""Remakes docs/task_report.png: a detector of bright discs, and a port of it that loses some.

Run it from the project's root, with the tests' Python.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper
from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

HEIGHT, WIDTH, CELL = 160, 320, 40
CELLS = [(x, y) for y in range(0, HEIGHT, CELL) for x in range(0, WIDTH, CELL)]


def detector(colour_weights: list[float]) -> onnx.ModelProto:
    """Each cell is a box, whose score grows with its brightness."""
    model = onnx.parser.parse_model(f"""<ir_version: 8, opset_import: ["": 17]>
        g (float[1,3,{HEIGHT},{WIDTH}] image) => (float[{len(CELLS)},6] boxes) {{
            logits = Conv<strides=[{CELL},{CELL}]>(image, w, b)
            map = Sigmoid(logits)
            scores = Reshape(map, column)
            boxes = Concat<axis=1>(corners, scores, classes) }}""")
    kernel = np.ones((1, 3, CELL, CELL)) * np.reshape(colour_weights, (3, 1, 1)) / CELL**2
    values = {
        "w": (40 * kernel).astype(np.float32),
        "b": np.array([-10], np.float32),
        "column": np.array([-1, 1]),
        "corners": np.array([(x + 2, y + 2, x + 38, y + 38) for x, y in CELLS], np.float32),
        "classes": np.zeros((len(CELLS), 1), np.float32),
    }
    model.graph.initializer.extend(numpy_helper.from_array(v, name) for name, v in values.items())
    return model


def draw_samples(folder: Path) -> None:
    folder.mkdir()
    random = np.random.default_rng(0)
    for number in range(12):
        picture = Image.new("RGB", (WIDTH, HEIGHT), (30, 34, 44))
        for x, y in random.permutation(CELLS)[:12].tolist():
            colour = (240, 190, 60) if random.random() < 0.85 else (70, 170, 250)
            ImageDraw.Draw(picture).ellipse((x + 5, y + 5, x + 35, y + 35), colour)
        picture.save(folder / f"{number:02}.png")


with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
    scratch = Path(name)
    draw_samples(scratch / "photos")
    onnx.save(detector([0.34, 0.33, 0.33]), scratch / "detector.onnx")
    onnx.save(detector([0.34, 0.33, 0.32]), scratch / "good_port.onnx")
    onnx.save(detector([0.55, 0.33, 0.02]), scratch / "bad_port.onnx")
    job = "run good_port.onnx bad_port.onnx --reference detector.onnx --input photos"
    job += " --task boxes --decode rows --score 0.5 --html report.html"
    subprocess.run([Path("build/nngauge").absolute(), *job.split()], cwd=scratch, check=False)
    quiet = ["--disable-background-networking", "--disable-component-update"]
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
    page = browser.new_page(viewport={"width": 1200, "height": 900}, locale="en-GB")
    page.goto((scratch / "report.html").as_uri())
    page.get_by_role("region", name="Decisions").screenshot(path="docs/task_report.png")
