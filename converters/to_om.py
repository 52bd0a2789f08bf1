"""Huawei's atc and omg, as the CANN Kit guides describe them. Neither has been run for real."""

import json
import os
from pathlib import Path
from typing import Any

from .job import SOURCE, Job, Refusal, drive

MADE = "out/model.om*"  # For one chip it is .omc.
CHECK_FILE = "check_result.json"
# Runs that succeed print lines with "W/" too, about libraries that they miss.
CAUSES = [
    r"(?im)^(?!W/)(.*(?:not support|unsupported).*)",
    r"(?m)^(?:E/|\[?ERROR\]?)\s*(.*)",
]


def failed_nodes(entry: Any) -> list[str]:
    """From anywhere in the check file, whose outer form the guides do not state."""
    if isinstance(entry, dict) and isinstance(entry.get("cause"), list) and entry["cause"]:
        causes = "; ".join(str(cause.get("message", cause)) for cause in entry["cause"])
        return [f"{entry.get('type')} '{entry.get('name')}': {causes}"]
    inner = entry.values() if isinstance(entry, dict) else entry if isinstance(entry, list) else []
    return [line for item in inner for line in failed_nodes(item)]


def checked_causes() -> list[str]:
    try:
        text = Path(CHECK_FILE).read_text(errors="replace")
        print(f"{CHECK_FILE}:\n{text}")
        return failed_nodes(json.loads(text))
    except (OSError, ValueError):
        return []


def convert(job: Job) -> None:
    job.save()
    program, chip = Path(job.request["program"]), job.request["chip"]
    onnx_framework = 5
    flags = [f"--model={SOURCE}", f"--framework={onnx_framework}", "--output=out/model"]
    environment = dict(os.environ)
    if program.name == "atc":
        flags += ["--target=omc", f"--soc_version={chip}"] if chip else []
    else:
        flags += ["--target=omc", f"--platform={chip.lower()}"] if chip else []
        flags += ["--weight_data_type=FP32"] if job.variant == "fp32" else []
        libraries = [str(program.resolve().parent / "master/lib64"), os.getenv("LD_LIBRARY_PATH")]
        environment["LD_LIBRARY_PATH"] = ":".join(filter(None, libraries))
    try:
        drive([program, *flags], MADE, CAUSES, environment)
    except Refusal as error:
        if causes := checked_causes():
            more = f" (and {len(causes) - 3} more)" if len(causes) > 3 else ""
            raise Refusal(" | ".join(causes[:3]) + more) from error
        raise
    for file in sorted(Path("out").iterdir()):
        if file.name != ("model.omc" if Path("out/model.omc").exists() else "model.om"):
            file.rename(f"beside_{file.name}")
