"""Checks one detector against another on 200 photos, beside a Python loop that does the same."""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from bench.boxes import detections, detector_input, unmatched
from bench.common import FACES, PUBLISHED_SLIM, convert, result, session
from bench.figures import report, report_figure, speed_up

PHOTOS = 200


def write_photos(folder: Path) -> None:
    """Seeded crops at 640x480, so that both sides have to decode and to resize."""
    folder.mkdir()
    sources, random = sorted(FACES.iterdir()), np.random.default_rng(0)
    for index in range(PHOTOS):
        photo = Image.open(sources[index % len(sources)])
        left, top, right, bottom = random.uniform(0, 0.1, 4) * np.tile(photo.size, 2)
        box = (left, top, photo.width - right, photo.height - bottom)
        crop = photo.resize((640, 480), Image.Resampling.BICUBIC, box)
        crop.save(folder / f"{index:03}.jpg", quality=90)


def by_nngauge(reference: Path, port: Path, photos: Path) -> list[int]:
    flags = ["--input", photos, "--mean=127", f"--scale={1 / 128}", "--rounds=1", "--time=0"]
    done = result("run", port, "--reference", reference, *flags, "--task=boxes", "--decode=split")
    return [done["cases"][0]["accuracy"]["task"][key] for key in ("found", "lost", "added")]


def by_python(reference: Path, port: Path, photos: Path) -> list[int]:
    """It runs in this process, so it pays nothing for starting Python and importing."""
    models = [session(reference), session(port)]
    counts = np.zeros(3, int)
    for file in sorted(photos.iterdir()):
        feed = {"input": detector_input(Image.open(file))}
        wanted, got = (detections(*model.run(["scores", "boxes"], feed)) for model in models)
        lost, added = unmatched(wanted, got)
        counts += (len(wanted) - len(lost), len(lost), len(added))
    return list(counts.tolist())


def trial(scratch: Path) -> None:
    # The published file lists its weights as inputs, which makes it slow on both sides.
    reference = convert(PUBLISHED_SLIM, "onnx", scratch)
    flags = ["--to=onnx", "--variants=fp16", "--out", scratch]
    port = Path(result("convert", PUBLISHED_SLIM, *flags)["conversions"][0]["files"][0])
    write_photos(scratch / "photos")
    job = (reference, port, scratch / "photos")
    ours, theirs = by_nngauge(*job), by_python(*job)
    # The two decode and resize with other code, which moves a few boxes across the threshold.
    is_same = abs(ours[0] - theirs[0]) <= 0.01 * theirs[0]
    report("Boxes found, lost and added", str(ours), f"{theirs}, within 1%", is_same)
    ratio = speed_up(lambda: by_nngauge(*job), lambda: by_python(*job))
    report_figure(f"{PHOTOS} photos through two detectors: times as fast", ratio, least=1.5)


if PUBLISHED_SLIM.exists():
    with tempfile.TemporaryDirectory() as folder:
        trial(Path(folder))
else:
    print(f"checking is skipped: it needs {PUBLISHED_SLIM} and the photos in {FACES}")
