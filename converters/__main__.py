"""`python -I converters FOLDER` does what FOLDER/job.json asks, and writes report.json there."""

import importlib
import json
import os
import sys
import traceback
from pathlib import Path

sys.path[0] = str(Path(__file__).absolute().parents[1])
os.chdir(sys.argv[1])
job = json.loads(Path("job.json").read_text())
os.environ["NNGAUGE_CACHE"] = job["cache"]
sys.path.append(f"{job['cache']}/converters/onnxscript")

try:
    # Installing needs the standard library alone, so nothing else is imported before this.
    report = importlib.import_module(f"converters.{job['step']}").main(job)
except Exception as error:
    traceback.print_exc()
    report = {"error": " ".join(str(error).split())[:400] or type(error).__name__}
Path("report.json").write_text(json.dumps(report))
