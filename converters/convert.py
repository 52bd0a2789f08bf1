"""One conversion: the prepared graph goes to one converter."""

import importlib
import traceback
from pathlib import Path
from typing import Any

from .growth import explain_growth
from .job import FINITE, InvalidSource, Job, Refusal, one_line
from .prepare import prepare


def files_in(folder: Path) -> list[Path]:
    """The model first."""
    return sorted(folder.glob("model.*"), key=lambda file: file.suffix == ".bin")


def make_port(job: Job) -> list[Path]:
    Path("out").mkdir()
    importlib.import_module(f"converters.to_{job.target}").convert(job)
    return files_in(Path("out"))


def main(request: dict[str, Any]) -> dict[str, Any]:
    try:
        job = prepare(request)
    except InvalidSource as error:
        return {"invalid": one_line(error)}
    report: dict[str, Any] = {"steps": job.steps, "rewrites": job.rewrites}
    try:
        files = make_port(job)
    except Refusal as error:
        traceback.print_exc()
        return report | {"error": one_line(error), "refused": True}
    return report | {
        "files": list(map(str, files)),
        "growth": explain_growth(job, sum(file.stat().st_size for file in files)),
        "conditions": [item for item in job.rewrites if item["condition"] not in (None, FINITE)],
        "depends_on_samples": job.depends_on_samples,
    }
