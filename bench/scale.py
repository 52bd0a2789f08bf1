"""Ten times the models, ten times the samples, and a BERT-base."""

import contextlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from bench.bert import bert_base
from bench.common import TINYNET, Cost, result, watched
from bench.figures import report

PYTHON_LOOP = """
import re, sys, numpy, onnxruntime
def peak(): return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024
before = peak()
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(sys.argv[1], options)
session.run(None, {"ids": numpy.ones(session.get_inputs()[0].shape, "int64")})
print(peak() - before)
"""


def models(count: int) -> Cost:
    Path(f"models{count}").mkdir()
    for number in range(count):
        shutil.copy(TINYNET.with_suffix(".mnn"), f"models{count}/{number}.mnn")
    return watched(
        "run", f"models{count}", "--reference", TINYNET, "--rounds=2", "--time", count / 20
    )


def samples(count: int) -> Cost:
    Path(f"samples{count}").mkdir()
    for number in range(count):
        np.save(
            f"samples{count}/{number}",
            np.random.default_rng(number).random((1, 3, 160, 160), np.float32),
        )
    flags = ["--reference", TINYNET, "--input", f"samples{count}", "--rounds=1", "--time=0"]
    return watched("run", TINYNET.with_suffix(".mnn"), *flags)


with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    for job, count in ((models, 20), (samples, 100)):
        few, many = job(count), job(10 * count)
        title, ratio = f"{10 * count} {job.__name__} over {count}", many.seconds / few.seconds
        report(f"{title}: time, of {few.seconds:.1f} s", f"{ratio:.1f}", "about 10", ratio < 12)
        more = many.private_mb - few.private_mb
        report(f"{title}: MB more than {few.private_mb:.0f}", f"{more:.1f}", "flat", more < 5)

    large = bert_base(Path("bert.onnx"))
    flags = ["--reference", large, "--rounds=1", "--time=1"]
    own = watched("run", large, *flags).private_mb
    report("BERT-base: private MB of nngauge itself", f"{own:.0f}", "no copy", own < 40)
    worker = result("run", large, *flags)["cases"][0]["peak_rss_mb"]
    theirs = float(subprocess.check_output([sys.executable, "-c", PYTHON_LOOP, large]))
    report(
        f"Its worker's peak over the {theirs:.0f} MB of a Python loop",
        f"{worker / theirs:.2f}",
        "no copy",
        worker < theirs + 40,
    )
