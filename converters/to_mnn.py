"""MNN's converter."""

import sys
from pathlib import Path

from .install import TOOLS
from .job import SOURCE, Job, drive

CAUSES = [r"(These Op Not Support:.*)", r"(.*[Nn]ot [Ss]upport.*)", r"(.*[Ee]rror.*)"]

# The `mnnconvert` command reports usage to its makers; this function does not.
CALL = "import sys; sys.path[0] = sys.argv[1]; import _tools; _tools.mnnconvert(sys.argv[1:])"


# Its default, an approximated GELU, takes a transformer past the fp32 limits.
EXACT_GELU = "--useGeluApproximation=0"


def run_converter(source: Path, made: Path, flags: list[str]) -> None:
    form = source.suffix[1:].upper()
    flags = ["-f", form, "--modelFile", str(source), "--MNNModel", str(made), *flags]
    drive([sys.executable, "-c", CALL, TOOLS / "mnn", *flags], str(made), CAUSES)


def convert(job: Job) -> None:
    job.save()
    flag = "--fp16" if job.variant == "fp16" else EXACT_GELU
    run_converter(Path(SOURCE), Path("out/model.mnn"), [flag])
