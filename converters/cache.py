"""The cache folder, and the steps that fill it once."""

import fcntl
import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

ROOT = Path(os.environ["NNGAUGE_CACHE"])


class SetupError(Exception):
    """A step failed; the text says why in one line."""


def say(message: str) -> None:
    print(f"setup: {message}", flush=True)


def run(command: Sequence[str | Path], cwd: Path | None = None) -> str:
    """Runs a program quietly and returns what it printed."""
    done = subprocess.run(
        command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )
    if done.returncode != 0:
        tail = " | ".join(done.stdout.strip().splitlines()[-4:])
        raise SetupError(f"{Path(command[0]).name} failed: {tail}")
    return done.stdout


def ensure(folder: Path, recipe: str, doing: str, fill: Callable[[Path], None]) -> None:
    """Calls `fill` on an empty `folder`, unless it was already filled by the same `recipe`."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    stamp = folder / ".recipe"
    with (folder.parent / f".{folder.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if stamp.exists() and stamp.read_text() == recipe:
            return
        say(doing)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        try:
            fill(folder)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        stamp.write_text(recipe)
