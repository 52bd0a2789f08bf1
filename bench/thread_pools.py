"""What a runtime's thread pool costs where it is not set up as its makers ship it."""

import os
import subprocess
import tempfile
from pathlib import Path

from bench.common import MODEL, convert, result
from bench.figures import median_of, show

CACHE = Path(os.environ["NNGAUGE_CACHE"])
PAIRS = 20


def simple_pool(folder: Path) -> Path:
    """ncnn's own small OpenMP, as a library that takes the place of GCC's."""
    sdk = next(CACHE.glob("runtimes-gpu/ncnn"), CACHE / "runtimes/ncnn")
    platform = (sdk / "include/ncnn/platform.h").read_text()
    header = folder / "platform.h"
    header.write_text(platform.replace("NCNN_SIMPLEOMP 0", "NCNN_SIMPLEOMP 1"))
    library = folder / "libsimple.so"
    flags = ["-O2", "-shared", "-fPIC", f"-I{folder}", f"-I{sdk}/include/ncnn", f"-o{library}"]
    links = [f"-L{sdk}/lib", f"-Wl,-rpath,{sdk}/lib", "-lncnn"]
    subprocess.run(["g++", *flags, CACHE / "ncnn-source/src/simpleomp.cpp", *links], check=True)
    return library


def latency(model: Path, *flags: str, preload: Path | None = None) -> float:
    os.environ["LD_PRELOAD"] = str(preload or "")
    (case,) = result("run", model, "--threads=2", "--rounds=2", "--time=0.6", *flags)["cases"]
    os.environ["LD_PRELOAD"] = ""
    return float(case["latency_ms"]["median"])


with tempfile.TemporaryDirectory() as name:
    port, pool = convert(MODEL, "ncnn", Path(name)), simple_pool(Path(name))
    show(
        "ncnn on 2 threads: its simple pool over OpenMP",
        median_of([latency(port, preload=pool) / latency(port) for _ in range(PAIRS)]),
    )
    show(
        "ONNX Runtime on 2 threads: force_spinning_stop over its default",
        median_of(
            [
                latency(MODEL, "--option=ort.spinning=during_run") / latency(MODEL)
                for _ in range(PAIRS)
            ]
        ),
    )
