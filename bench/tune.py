"""How long `tune` takes, and how its pick fares against every other case in a fresh run."""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
import onnx

from bench.common import MODEL, PHOTO, SLIM, TINYNET, report, result
from bench.resnet import resnet18

AS_GIVEN = SLIM.with_name("version-slim-320.onnx") if MODEL == SLIM else TINYNET


def noise(folder: Path, size: int) -> Path:
    folder.mkdir()
    for seed in range(4):
        values = np.random.default_rng(seed).standard_normal((1, 3, size, size), np.float32)
        np.save(folder / f"{seed}.npy", values)
    return folder


def trial(model: Path, samples: Path) -> None:
    start = time.perf_counter()
    tuned = result("tune", model, "--input", samples, "--threads", "1,2")
    seconds = time.perf_counter() - start
    pick = tuned["cases"][tuned["best"]]
    print(
        f"{model.name}: {Path(pick['model']).name}, {pick['threads']} thread(s) {pick['options']}"
    )

    # The pick comes first, so that every ratio is to it. Its options go to its whole backend.
    files = dict.fromkeys(item["model"] for item in [pick, *tuned["cases"]] if item["sha256"])
    options = [f"--option={pick['backend']}.{key}={v}" for key, v in pick["options"].items()]
    settings = ["--threads", f"{pick['threads']},{3 - pick['threads']}", *options]
    settings += ["--precision", pick["precision"], "--time", "90"]
    cases = result("run", *files, "--reference", model, "--input", samples, *settings)["cases"]
    right = [item for item in cases if item["status"] == "ok"]
    lag = 1 / min(item["relative"]["ratio"] for item in right)
    report(f"The pick over the best of {len(right)} right cases", f"{lag:.3f}", "1.05", lag <= 1.05)
    given = next(item for item in right if item["model"] == str(model))["relative"]["ratio"]
    if model == AS_GIVEN:
        report("Seconds, with nothing converted yet", f"{seconds:.0f}", "90", seconds <= 90)
        report("The file as given over the pick", f"{given:.2f}", "2", given >= 2)
    else:
        print(f"  {seconds:.0f} s; the file as given takes {given:.2f} times as long")


with tempfile.TemporaryDirectory() as name:
    scratch = Path(name)
    result("convert", TINYNET, "--to", "all", "--out", scratch / "installs")
    (scratch / "converters").symlink_to(Path(os.environ["NNGAUGE_CACHE"], "converters"))
    os.environ["NNGAUGE_CACHE"] = name
    trial(AS_GIVEN, PHOTO if MODEL == SLIM else noise(scratch / "small", 160))
    onnx.save(resnet18(), scratch / "resnet18.onnx")
    trial(scratch / "resnet18.onnx", noise(scratch / "large", 224))
