"""CMake and Ninja, in `build-tools/bin`, since Ubuntu 22.04's are too old."""

import re
import subprocess
import time
from pathlib import Path

from converters.cache import ROOT, SetupError, ensure, say
from converters.packages import unpack_wheel

FOLDER = ROOT / "build-tools"
CMAKE = FOLDER / "bin/cmake"
NINJA = FOLDER / "bin/ninja"
PACKAGES = {"cmake==3.25.2": ["cmake/data/*"], "ninja==1.13.2": ["*/scripts/ninja"]}


def fill(folder: Path) -> None:
    for requirement, wanted in PACKAGES.items():
        unpack_wheel(requirement, folder, wanted)
    (folder / "bin").mkdir()
    for program in [*folder.glob("cmake/data/bin/*"), *folder.glob("*/scripts/ninja")]:
        program.chmod(0o755)
        (folder / "bin" / program.name).symlink_to(program)


def install() -> None:
    ensure(FOLDER, " ".join(PACKAGES), "downloading CMake and Ninja", fill)


def build_with_progress(tree: str, what: str) -> None:
    """Says every half minute how far it is. Only compiling counts, since other steps are quick."""
    count = len(re.findall(r"^build \S+\.o:", Path(tree, "build.ninja").read_text(), re.M))
    start = said = time.monotonic()
    command: list[str | Path] = ["env", "NINJA_STATUS=[%f/%t] ", NINJA, "-C", tree]
    lines, done = [], 0
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as ninja:
        for line in ninja.stdout or ():
            if not re.match(r"\[\d+/\d+\] ", line):
                lines.append(line.strip())
            done += "] Building C" in line
            if done and (now := time.monotonic()) - said >= 30:
                minutes = max(round((now - start) * (count / done - 1) / 60), 1)
                say(f"{what}: {done} of {count} files compiled, about {minutes} min left")
                said = now
    if ninja.returncode != 0:
        raise SetupError(f"building {what} failed: {' | '.join(lines[-6:])}")
