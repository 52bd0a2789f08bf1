"""A folder that stands in for the HarmonyOS and the Android NDK, and the tools to build with it.

It has their layout, their kind of compiler and C++ library, and musl. For Android, CMake and the
linker act as they do there, with no libpthread, but the headers are still musl's. The system's
libraries are empty functions.
"""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support.product import ROOT

HERE = Path(__file__).parent
CACHE = Path(os.environ.get("NNGAUGE_CACHE", Path.home() / ".cache/nngauge"))
SYSTEMS = {
    "ohos": """set(CMAKE_SYSTEM_NAME OHOS)
set(OHOS OHOS)
set(compile_flags -D__OHOS__)
set(link_flags -L${ndk}/ohos)""",
    "android": """set(CMAKE_SYSTEM_NAME Android)
set(ANDROID TRUE)
set(ANDROID_NDK_MAJOR 27)
set(link_flags "--target=aarch64-linux-android28 --rtlib=libgcc -L${ndk}/android")""",
}
# Linker scripts under the names that clang asks for on each system.
ALIASES = {
    "ohos/libpthread.a": "-lc",
    "android/libgcc.a": "-lcompiler_rt -lc++abi -lunwind",
    "sysroot/lib/crtbegin_so.o": "crtbeginS.o",
    "sysroot/lib/crtbegin_dynamic.o": "Scrt1.o crti.o crtbeginS.o",
    "sysroot/lib/crtend_so.o": "crtendS.o",
    "sysroot/lib/crtend_android.o": "crtn.o",
}


def sh(*command, **settings):
    """Gives what the program printed."""
    done = subprocess.run(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
        **settings,
    )
    assert done.returncode == 0, done.stdout[-6000:]
    return done.stdout


def needed_by(file):
    return set(re.findall(r"NEEDED +(\S+)", sh("objdump", "-p", file)))


def make_zip(folder, runtimes=None):
    """Runs what `make harmony` runs, on a copy of the app's own files. Gives the process."""
    app = folder / "harmony"
    if not app.exists():
        made = shutil.ignore_patterns("third_party", "rawfile", "resfile")
        shutil.copytree(ROOT / "harmony", app, ignore=made)
    flags = ["--app", app, "--zip", folder / "app.zip", "--runtimes", runtimes or folder / "none"]
    return subprocess.run(
        [sys.executable, ROOT / "tools/prepare_app.py", *flags],
        env=os.environ | {"NNGAUGE_CACHE": str(CACHE)},
        capture_output=True,
        text=True,
        check=False,
    )


def unpack_app(folder, runtimes=None):
    """Gives the project's folder, with no other copy beside it."""
    done = make_zip(folder, runtimes)
    assert done.returncode == 0, done.stderr
    shutil.rmtree(folder / "harmony")
    with zipfile.ZipFile(folder / "app.zip") as archive:
        archive.extractall(folder / "My Downloads")
    return folder / "My Downloads/nngauge"


def empty_functions(pattern, *headers):
    text = "".join(header.read_text() for header in headers)
    return "".join(f"void {name}(void) {{}}\n" for name in {*re.findall(rf"({pattern})\(", text)})


def library(file, source, *needs):
    """Makes a shared library or an archive for AArch64 from C source."""
    file.parent.mkdir(parents=True, exist_ok=True)
    clang = ["clang-15", "--target=aarch64-linux-musl", "-fPIC", "-w", f"-I{HERE / 'openmp'}"]
    compiled = file.with_suffix(".o")
    sh(*clang, "-c", "-xc", "-", "-o", compiled, input=source)
    if file.suffix == ".a":
        sh("ar", "rcs", file, compiled)
    else:
        sh("ld.lld-15", "-shared", "-soname", file.name, compiled, *needs, "-o", file)
    compiled.unlink()
    return file


def make_ndk(ndk):
    (ndk / "build/cmake").mkdir(parents=True)
    shutil.copytree(CACHE / "musl-aarch64", ndk / "sysroot", symlinks=True)
    for system, lines in SYSTEMS.items():
        (ndk / f"build/cmake/{system}.toolchain.cmake").write_text(
            f'set(ndk "{ndk}")\n{lines}\ninclude("{HERE}/musl.toolchain.cmake")\n'
        )
    for name, files in ALIASES.items():
        (ndk / name).parent.mkdir(exist_ok=True)
        (ndk / name).write_text(f"INPUT({files})\n")

    include = ndk / "include"
    shutil.copytree(HERE / "include", include)
    shutil.copytree(ROOT / "tests/mslite_ndk/include", include, dirs_exist_ok=True)
    node = CACHE / "node/include/node"
    for header in [
        *node.glob("node_api*.h"),
        *node.glob("js_native_api*.h"),
        HERE / "openmp/omp.h",
    ]:
        shutil.copy(header, include)

    napi = empty_functions(r"napi_\w+", include / "node_api.h", include / "js_native_api.h")
    library(ndk / "lib/libace_napi.z.so", napi)
    mindspore = empty_functions(r"OH_AI_\w+", include / "mindspore/model.h")
    library(ndk / "lib/libmindspore_lite_ndk.so", mindspore)
    library(ndk / "lib/liblog.so", "")
    # The real ones have both, and a linker prefers the shared one.
    for name in ("libomp.a", "libomp.so"):
        library(ndk / "lib" / name, (HERE / "openmp/one_thread.c").read_text())
    return ndk


def without_layers(*kept):
    """Flags that leave out ncnn's layers and Vulkan, which are most of its compile time."""
    lists = (CACHE / "ncnn-source/src/CMakeLists.txt").read_text()
    layers = [name.lower() for name in re.findall(r"^ncnn_add_layer\((\w+)", lists, re.M)]
    return ["-DNCNN_VULKAN=OFF", *(f"-DWITH_LAYER_{n}=OFF" for n in layers if n not in kept)]


def cmake(ndk, *arguments, cache=False):
    """`cache` says whether the build may know of nngauge's cache."""
    env = {key: value for key, value in os.environ.items() if not key.startswith("NNGAUGE_")}
    env |= {"OHOS_NDK": str(ndk), "ANDROID_NDK": str(ndk), "CCACHE_BASEDIR": str(ndk.parent)}
    env |= {f"CMAKE_{language}_COMPILER_LAUNCHER": "ccache" for language in ("C", "CXX")}
    env["CMAKE_BUILD_PARALLEL_LEVEL"] = str(len(os.sched_getaffinity(0)))
    if cache:
        env["NNGAUGE_CACHE"] = str(CACHE)
    return sh("cmake", *arguments, env=env, cwd=ROOT)


UNOPTIMISED = ["-DCMAKE_C_FLAGS_RELEASE=-O0", "-DCMAKE_CXX_FLAGS_RELEASE=-O0"]


def configure_app(ndk, app, *flags):
    """As DevEco Studio does it. Gives the build's folder; the libraries go to its `obj`."""
    build = app / "entry/.cxx/default/default/debug/arm64-v8a"
    cmake(
        ndk,
        *["-S", app / "entry/src/main/cpp", "-B", build, "-GNinja", "-DCMAKE_BUILD_TYPE=Debug"],
        f"--toolchain={ndk}/build/cmake/ohos.toolchain.cmake",
        f"-DCMAKE_LIBRARY_OUTPUT_DIRECTORY={build}/obj",
        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
        *flags,
    )
    return build


def configure_agent(ndk, system, build, *flags):
    """As `make agent` does it. Gives the agent's folder, and what CMake printed."""
    places = [f"-DNNGAUGE_AGENTS={build}/agents", f"-DNNGAUGE_RUNTIMES={build}/runtimes"]
    said = cmake(ndk, "--preset", system, "-B", build, *places, *flags, cache=True)
    return build / f"agents/{system}-aarch64", said
