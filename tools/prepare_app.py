"""Completes the app's project, and packs it for DevEco Studio on Windows or macOS.

`make harmony` runs it. Everything is a plain copy, since neither system keeps links.
"""

import argparse
import os
import re
import shutil
import sys
import time
import zipfile
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath

CHECKOUT = Path(__file__).resolve().parents[1]
# What the app's CMake project reads of the checkout. In the zip it lies in `core/`.
CORE = ["CMakeLists.txt", "backends", "cmake", "converters", "formats", "fuzz", "include", "src"]
CORE += ["LICENSE", "THIRD_PARTY.md"]
# What DevEco Studio and Python leave behind. Some of it holds this machine's paths.
LEFT_BEHIND = {".cxx", ".hvigor", ".idea", "build", "oh_modules", "__pycache__"}
LEFT_BEHIND |= {".gitignore", "local.properties", "oh-package-lock.json5"}

UNUSED_FOLDERS = {".pc", "contrib", "debian", "docs", "examples", "java", "samples", "test"}
UNUSED_FOLDERS |= {"gtests", "loongarch", "mips", "ndk_test", "python", "riscv"}  # ncnn's.
# glslang reads its version from its CHANGES.md.
SOURCE = re.compile(
    r".*\.(c|cc|cpp|h|hpp|hpp11|inc|inl|in|tmpl|y|comp|cmake)|CMakeLists\.txt|VERSION\.txt|CHANGES\.md"
)
LICENCE = re.compile(r"licen[sc]e.*|copying|copyright|readme\.ijg", re.IGNORECASE)

ILLEGAL_ON_WINDOWS = re.compile(
    r'[<>:"\\|?*\x00-\x1f]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE
)
# Windows allows 259 characters, and the rest is for the folder that it is unpacked into.
LONGEST_NAME = 170


class AppError(Exception):
    """The text names the file, the cause and the cure."""


def files_in(place: Path, skipped: Collection[str] = ()) -> Iterator[Path]:
    """Follows links. `skipped` has the names of files and folders to pass over."""
    if place.is_dir():
        for child in sorted(place.iterdir()):
            if child.name not in skipped:
                yield from files_in(child, skipped)
    else:
        yield place


def copy(file: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(file, to)


def complete(app: Path, cache: Path, page: Path) -> None:
    """Adds what DevEco Studio cannot make: the libraries' sources, the page and a first model."""
    shutil.rmtree(app / "third_party", ignore_errors=True)
    for part in ("sources", "ncnn-source"):
        for file in files_in(cache / part, UNUSED_FOLDERS):
            if SOURCE.fullmatch(file.name) or LICENCE.fullmatch(file.name):
                copy(file, app / "third_party" / file.relative_to(cache))

    resources = app / "entry/src/main/resources"
    # ArkWeb shows the first; the core fills in the second to save a report.
    copy(page, resources / "rawfile/page.html")
    copy(page, resources / "resfile/page.html")
    if not (resources / "resfile/bundled").exists():
        shutil.copytree(CHECKOUT / "examples/tinynet", resources / "resfile/bundled/models")


def members_of(app: Path, runtimes: Path) -> dict[str, Path]:
    """The zip's names, each with its file."""
    members: dict[str, Path] = {}

    def add(folder: str, base: Path, files: Iterable[Path]) -> None:
        members.update({f"{folder}/{file.relative_to(base)}": file for file in files})

    add("nngauge", app, files_in(app, LEFT_BEHIND))
    for name in CORE:
        add("nngauge/core", CHECKOUT, files_in(CHECKOUT / name, LEFT_BEHIND))
    for folder in sorted(runtimes.glob("ohos-*")):
        add("nngauge/core/runtimes", runtimes, files_in(folder))
    return members


def check(members: dict[str, Path]) -> None:
    spellings: dict[str, PurePosixPath] = {}
    for name, file in members.items():
        if not file.exists():
            raise AppError(f"{file} is a link that leads nowhere. Mend or remove it.")
        if len(name) > LONGEST_NAME:
            raise AppError(f"{file} has too long a path for Windows. Shorten it.")
        path = PurePosixPath(name)
        for part in (path, *path.parents):
            if ILLEGAL_ON_WINDOWS.search(part.name):
                raise AppError(f"{file}: Windows does not allow the name '{part.name}'. Rename it.")
            other = spellings.setdefault(str(part).casefold(), part)
            if other != part:
                raise AppError(
                    f"{file}: Windows and macOS take '{part.name}' and '{other.name}' for the "
                    "same name. Rename one."
                )


def time_in_zip(file: Path) -> tuple[int, int, int, int, int, int]:
    """A zip has no time zone, and Ninja never finishes with files of the future.

    So this is the time in the zone that lags most. Zips know no year before 1980.
    """
    return max(time.gmtime(file.stat().st_mtime - 12 * 3600)[:6], (1980, 1, 1, 0, 0, 0))


def pack(members: dict[str, Path], to: Path) -> None:
    check(members)
    to.parent.mkdir(parents=True, exist_ok=True)
    draft = to.with_suffix(".part")
    with zipfile.ZipFile(draft, "w") as archive:
        for name, file in members.items():
            entry = zipfile.ZipInfo(name, time_in_zip(file))
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)
    draft.replace(to)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--app", type=Path, default=CHECKOUT / "harmony")
    parser.add_argument("--runtimes", type=Path, default=CHECKOUT / "runtimes")
    parser.add_argument("--zip", type=Path, default=CHECKOUT / "dist/nngauge-harmony.zip")
    given = parser.parse_args()
    page = CHECKOUT / "build/lib/nngauge/page.html"
    try:
        complete(given.app, Path(os.environ["NNGAUGE_CACHE"]), page)
        pack(members_of(given.app, given.runtimes), given.zip)
    except (AppError, OSError) as error:
        sys.exit(f"make harmony: {error}")
    print(f"Unpack {given.zip} and open its folder in DevEco Studio, or open {given.app}.")
    print("docs/harmonyos.md has the next steps.")


if __name__ == "__main__":
    main()
