"""How long `tune` takes, and how its pick fares against every other case in a fresh run."""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
import onnx

from bench.common import MODEL, PHOTO, SLIM, TINYNET, result
from bench.figures import Figure, ratio_of, report, report_figure, show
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
    if cases[0]["status"] != "ok":
        raise RuntimeError("the pick is not right in a fresh run")
    best = min((ratio_of(item["relative"]) for item in right), key=lambda figure: figure.value)
    lag = Figure(1 / best.value, 1 / best.high, 1 / best.low)
    report_figure(f"The pick over the best of {len(right)} right cases", lag, most=1.05)

    def over_the_pick(name: str) -> Figure:
        """On the pick's threads."""
        return next(ratio_of(item["relative"]) for item in right if item["model"].endswith(name))

    if model == AS_GIVEN:
        report("Seconds, with nothing converted yet", f"{seconds:.0f}", "90", seconds <= 90)
        report_figure("The file as given over the pick", over_the_pick(str(model)), least=2)
    else:
        show("Seconds, with nothing converted yet", f"{seconds:.0f}")
        show("The file as given over the pick", over_the_pick(str(model)))
    show("The repaired file over the pick", over_the_pick("_repaired.onnx"))


with tempfile.TemporaryDirectory() as name:
    scratch = Path(name)
    result("convert", TINYNET, "--to", "all", "--out", scratch / "installs")
    (scratch / "converters").symlink_to(Path(os.environ["NNGAUGE_CACHE"], "converters"))
    os.environ["NNGAUGE_CACHE"] = name
    trial(AS_GIVEN, PHOTO if MODEL == SLIM else noise(scratch / "small", 160))
    onnx.save(resnet18(), scratch / "resnet18.onnx")
    trial(scratch / "resnet18.onnx", noise(scratch / "large", 224))
