"""`python -m bench.quantising [slim|minilm|resnet18|tune|peers]...` runs those parts, or all."""

import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from bench.common import FACES, result
from bench.figures import ratio_of, report, report_figure

from . import peers
from .subjects import SUBJECTS

VARIANTS = "fp32,int8-mixed,int8-dynamic,int8-weights"
MOST_SIZE = 0.4


def speed_of(port: dict[str, Any], floats: str, sample: list[object]) -> str:
    """Over the fp32 port, in one run."""
    options = [f"--option={port['backend']}.{key}={v}" for key, v in port["options"].items()]
    got = result("run", port["model"], floats, *sample, "--time=2", "--rounds=6", *options)
    return "{:.2f} ({:.2f} to {:.2f})".format(*ratio_of(got["cases"][1]["relative"]))


def ports_of(name: str, folder: Path) -> None:
    model, flags = SUBJECTS[name]()
    got = result(
        "convert", model, *flags, "--to", "all,onnx", "--variants", VARIANTS, "--out", folder
    )
    rows = list(zip(got["conversions"], got["cases"], strict=True))
    first = min(Path(str(flags[1])).iterdir())
    one_sample = ["--input", first, *flags[2 : flags.index("--task")]]
    small = set()
    print(f"\n{name}\n| Runtime | Variant | Verdict | Kept | Agreement | Size | Speed | Search |")
    for made, item in rows:
        if made["variant"] == "fp32":
            floats = item["model"]
        if made["variant"] == "fp32" or not item["accuracy"]:
            continue
        size, mixing = item["size_bytes"] / model.stat().st_size, made["mixing"]
        task, speed = item["accuracy"]["task"], ""
        if item["status"] == "ok":
            speed = speed_of(item, floats, one_sample)
            small |= {made["target"]} if size <= MOST_SIZE else set()
        cells = [made["target"], made["variant"], item["accuracy"]["verdict"]]
        cells.append(f"{len(mixing['kept'])} of {mixing['layers']}" if mixing else "")
        cells += [f"{task['agreement']:.2%}", f"{size:.0%}", speed]
        cells.append(f"{mixing['seconds']:.0f} s, {mixing['end']}" if mixing else "")
        print(f"| {' | '.join(cells)} |", flush=True)
    report("Runtimes with a passing file of 40% of the size", str(len(small)), "3", len(small) >= 3)
    if name == "slim":
        seconds = sum(made["mixing"]["seconds"] for made, _ in rows if made["mixing"])
        report("Seconds of all searches", f"{seconds:.0f}", "180", seconds <= 180)


def tune() -> None:
    model, flags = SUBJECTS["minilm"]()
    start = time.perf_counter()
    got = result("tune", model, *flags, "--threads", "1")
    print(
        f"\ntune picks {got['cases'][got['best']]['name']} in {time.perf_counter() - start:.0f} s"
    )
    report_figure("MiniLM as given over that pick", ratio_of(got["speedup"]), least=2)


if not FACES.exists():
    print(f"quantising is skipped: it needs slim and the photos in {FACES}")
    sys.exit()
for part in sys.argv[1:] or [*SUBJECTS, "tune", "peers"]:
    with tempfile.TemporaryDirectory() as scratch:
        if part == "tune":
            tune()
        elif part == "peers":
            peers.compare(Path(scratch))
        else:
            ports_of(part, Path(scratch))
