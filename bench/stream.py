"""A stream's memory for an hour against a minute, and its time against a bare C++ loop."""

import contextlib
import os
import resource
import subprocess
import tempfile
import time
import wave
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

from bench.common import PROGRAM, result
from bench.figures import median_of, report, report_figure

RATE, HOP, STATE = 16000, 512, 128
STEPS = 5000
PAIRS = int(os.environ.get("PAIRS", "21"))
FLAGS = ["--rate", RATE, "--hop", HOP, "--carry", "hn=h", "--rounds", 1, "--time", 0]


def recurrent(path: Path, layers: int) -> Path:
    """The layers share their weights, which so stay in the cache."""
    lines = [f"t{i} = MatMul(a{i}, w)\na{i + 1} = Tanh(t{i})" for i in range(layers)]
    text = f"""<ir_version: 8, opset_import: ["": 17]>
        g (float[1,{HOP}] x, float[1,{STATE}] h) => (float[1,1] y, float[1,{STATE}] hn) {{
        p = MatMul(x, u)
        a0 = Add(p, h)
        {" ".join(lines)}
        hn = Tanh(a{layers})
        y = MatMul(hn, v) }}"""
    model, random = onnx.parser.parse_model(text), np.random.default_rng(0)
    for name, shape in {"u": (HOP, STATE), "w": (STATE, STATE), "v": (STATE, 1)}.items():
        values = random.normal(0, shape[0] ** -0.5, shape).astype(np.float32)
        model.graph.initializer.append(numpy_helper.from_array(values, name))
    onnx.save(model, path)
    return path


def noise(path: Path, samples: int) -> Path:
    random = np.random.default_rng(0)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        for start in range(0, samples, 1 << 20):
            count = min(1 << 20, samples - start)
            file.writeframes(random.integers(-8000, 8000, count, np.int16).tobytes())
    return path


def peak_mb(*arguments: object) -> float:
    """The most that the program and its workers hold at one time, with the files that they map."""
    most = 0
    with subprocess.Popen([PROGRAM, *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(OSError):
                workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
                family = [process.pid, *workers.split()]
                pages = sum(
                    int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in family
                )
                most = max(most, pages)
            time.sleep(0.005)
    if process.returncode != 0:
        raise RuntimeError(f"nngauge {arguments} ended with {process.returncode}")
    return most * os.sysconf("SC_PAGESIZE") / 2**20


def seconds(*command: object) -> np.ndarray:
    """On the clock, and of the processor for the program and its workers together."""
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return np.array([wall, sum(after[:2]) - sum(before[:2])])


def memory(folder: Path) -> None:
    model = recurrent(folder / "small.onnx", 1)
    peaks = []
    for minutes in (1, 60):
        sound = noise(folder / "long.wav", 60 * minutes * RATE)
        peaks.append(peak_mb("run", model, "--reference", model, "--input", sound, *FLAGS))
    figure = f"An hour's peak memory over a minute's {peaks[0]:.1f} MB"
    report(figure, f"{peaks[1] / peaks[0]:.3f}", "1.02 at most", peaks[1] <= 1.02 * peaks[0])


def model_of_target_time(folder: Path) -> Path:
    layers = 60
    for _ in range(3):
        model = recurrent(folder / "timed.onnx", layers)
        latency = result("run", model, "--rounds", 2, "--time", 0.3)["cases"][0]["latency_ms"]
        layers = round(layers * 0.2 / latency["median"])
    return recurrent(model, layers)


def step_times(folder: Path, model: Path, steps: int) -> np.ndarray:
    """In ms, by pair, side and clock. The time for a stream of one step is taken off each side."""
    long, short = noise(folder / "a.wav", (steps + 1) * HOP), noise(folder / "b.wav", HOP)

    def ours(sound: Path) -> list[object]:
        return [PROGRAM, "run", model, "--input", sound, *FLAGS]

    def bare(sound: Path) -> list[object]:
        return [PROGRAM.with_name("bench") / "bare_stream", model, sound, HOP, STATE]

    dumped = result(*ours(long)[1:], "--dump", folder / "dump")["cases"][0]["dump_dir"]
    last = float(subprocess.check_output(list(map(str, bare(long)))))
    if not np.isclose(np.load(Path(dumped, "y.npy"))[-1], last, rtol=1e-5).all():
        raise RuntimeError("the bare loop computes something else")

    times = np.zeros((PAIRS, 2, 2, 2))  # By pair, side, length and clock.
    for pair in range(PAIRS):
        for side in (pair % 2, 1 - pair % 2):
            times[pair, side] = [seconds(*(ours, bare)[side](sound)) for sound in (long, short)]
    return np.asarray(1000 * (times[:, :, 0] - np.median(times[:, :, 1], axis=0)) / steps)


def overhead(folder: Path) -> None:
    times = step_times(folder, model_of_target_time(folder), STEPS)
    for clock, title in enumerate(("On the clock", "Of the processor")):
        ours, bare = times[:, :, clock].T
        figure = f"{title}: over the bare loop's {np.median(bare):.3f} ms"
        report_figure(figure, median_of(ours / bare), most=1.05)
    # A tiny model shows the same cost with less noise.
    ours, bare = step_times(folder, recurrent(folder / "tiny.onnx", 1), 4 * STEPS)[:, :, 1].T
    report_figure("Processor time added to a step, in µs", median_of(1000 * (ours - bare)), most=10)


with tempfile.TemporaryDirectory() as name:
    memory(Path(name))
    overhead(Path(name))
