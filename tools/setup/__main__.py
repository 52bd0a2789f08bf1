"""Installs the parts named on the command line. `tools/setup.sh` starts it."""

import os
import sys
from collections.abc import Callable

from converters.cache import SetupError

from . import arm, build_tools, checks, gpu, libraries, machine, manylinux, ncnn, runtimes, web, zig


def install_runtimes() -> None:
    names = list(runtimes.RUNTIMES)
    # So that ncnn is compiled once, and not with Vulkan and without.
    if gpu.is_installed():
        gpu.install()
        names = [name for name in names if name not in gpu.BACKENDS]
    missing = [name for name in names if not runtimes.install(name)]
    if missing and os.environ.get("CI"):
        raise SetupError(f"CI needs all five runtimes, and lacks {', '.join(missing)}")


PARTS: dict[str, Callable[[], None]] = {
    "libraries": libraries.install,
    "runtimes": install_runtimes,
    "gpu": gpu.install,
    "web": web.install,
    "musl": zig.install,
    "test": checks.install_test_tools,
    "lint": checks.install_clang_tools,
    "ncnn-source": ncnn.install_source,
    "manylinux": manylinux.install,
    "arm": arm.install,
    "machine": machine.install,
    # These need the system's packages alone.
    "portable": lambda: None,
    "package": lambda: None,
    "fuzz": lambda: None,
}

try:
    build_tools.install()
    for part in sys.argv[1:]:
        PARTS[part]()
except SetupError as error:
    sys.exit(f"setup: {error}")
