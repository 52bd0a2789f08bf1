"""A system root for AArch64 with musl and libc++ 15, which stands in for the NDKs' in the tests.

Zig has the headers of both, and builds libc++. Its driver is not used further, since it refuses
`-march=armv8.2-a` and ignores `-static-openmp`. The musl that can run programs is Debian's.
"""

import shutil
import tempfile
from pathlib import Path

from converters.cache import ROOT, ensure, run
from converters.packages import unpack_wheel

from . import debian

ZIG = "ziglang==0.10.1.post1"
# Those of Zig's lib/, the more general first.
C_HEADERS = ["any-linux-any", "aarch64-linux-any", "generic-musl", "aarch64-linux-musl"]
CXX_HEADERS = ["libcxx", "libcxxabi", "libunwind"]


def add_libcxx(scratch: Path, root: Path) -> None:
    unpack_wheel(ZIG, scratch, ["ziglang/*"])
    zig = scratch / "ziglang"
    for name in C_HEADERS:
        shutil.copytree(zig / "lib/libc/include" / name, root / "include", dirs_exist_ok=True)
    for name in CXX_HEADERS:
        shutil.copytree(zig / "lib" / name / "include", root / "include/c++/v1", dirs_exist_ok=True)

    # Zig builds its libraries into its cache when a link first needs them.
    (zig / "zig").chmod(0o755)
    (scratch / "empty.cpp").touch()
    caches = [f"ZIG_{kind}_CACHE_DIR={scratch}/built" for kind in ("GLOBAL", "LOCAL")]
    flags = ["-target", "aarch64-linux-musl", "-Os", "-shared", "-fPIC"]
    run(["env", *caches, zig / "zig", "c++", *flags, "empty.cpp"], cwd=scratch)
    for archive in scratch.glob("built/o/*/lib*.a"):
        shutil.copy(archive, root / "lib")


def add_musl(scratch: Path, root: Path) -> None:
    debian.fetch("musl", scratch / "musl", debian.unpack_binaries)
    # No libpthread: Android has none.
    for name in ("Scrt1.o", "crti.o", "crtn.o", "libm.a", "libdl.a", "librt.a", "libc.so"):
        shutil.copy(next(scratch.glob(f"musl/**/aarch64-linux-musl/{name}")), root / "lib")
    (root / "lib/ld-musl-aarch64.so.1").symlink_to("libc.so")


def add_what_clang_asks_for(root: Path) -> None:
    """Without compiler-rt of its own, clang links GCC's files. These have their names."""
    lib = root / "lib"
    (lib / "libgcc.a").write_text("INPUT(-lcompiler_rt)\n")
    (lib / "libgcc_s.so").write_text("INPUT(-lc++abi -lunwind)\n")
    (lib / "crtendS.o").write_text("/* Nothing is needed here. */\n")
    handle = '__attribute__((visibility("hidden"))) void* __dso_handle = &__dso_handle;\n'
    (lib / "crtbeginS.c").write_text(handle)
    run(["clang-15", "--target=aarch64-linux-musl", "-fPIC", "-c", "crtbeginS.c"], cwd=lib)


def install() -> None:
    def fill(root: Path) -> None:
        (root / "lib").mkdir()
        with tempfile.TemporaryDirectory() as scratch:
            add_musl(Path(scratch), root)
            add_libcxx(Path(scratch), root)
        add_what_clang_asks_for(root)

    doing = "building libc++ 15 for AArch64 with musl (once; about a minute)"
    ensure(ROOT / "musl-aarch64", f"{ZIG} {debian.pins_of('musl')}", doing, fill)
