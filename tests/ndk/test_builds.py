"""The app and the agents build with the stand-ins for the NDKs. `make test-arm` runs these.

They compile as little as shows each fault. test_whole_builds.py compiles everything.
"""

import os
import re
import shlex
from collections import defaultdict
from pathlib import Path

import pytest

from tests.ndk import standin
from tests.ndk.standin import UNOPTIMISED, cmake, library, needed_by, sh, without_layers
from tests.support.product import ROOT

pytestmark = pytest.mark.skipif("NNGAUGE_NDK" not in os.environ, reason="`make test-arm` runs it")


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return standin.unpack_app(tmp_path_factory.mktemp("app", numbered=False))


@pytest.fixture(scope="module")
def debug_build(ndk, app):
    """All that the app's build would run, as Ninja lists it."""
    build = standin.configure_app(ndk, app)
    return build, compilations(build)


def compilations(build):
    """The compiler and flags of each source file that the app is made of."""
    found = {}
    for line in sh("ninja", "-C", build, "-t", "commands", "entry").splitlines():
        if " -MD " in line:
            _, *words = shlex.split(line)
            found[words[-1]] = tuple(words[: words.index("-MD")])
    return found


def test_the_zip_has_every_file_that_the_app_includes_and_musl_has_the_rest(ndk, app, debug_build):
    build, sources = debug_build
    cmake(ndk, "--build", build, "--target", "ncnn-generate-spirv")
    by_flags = defaultdict(list)
    for source, flags in sources.items():
        by_flags[flags].append(source)
    included = set()
    for flags, group in by_flags.items():
        # C++ files with the same flags are read as one, to share the work on their headers.
        together = [source for source in group if source.endswith(".cpp")]
        Path("all.cpp").write_text("".join(f'#include "{source}"\n' for source in together))
        files = {*group} - {*together} | ({Path("all.cpp").absolute()} if together else set())
        rules = sh(*flags, "-w", "-M", *files, cwd=build).replace("\\\n", "")
        included |= {name for name in shlex.split(rules) if not name.endswith((":", "/all.cpp"))}
    included = {(build / name).resolve() for name in included}

    assert app / "third_party/sources/usr/include/utf8.h" in included
    assert app / "third_party/ncnn-source/src/layer/arm/convolution_arm_asimdhp.cpp" in included
    assert app / "third_party/ncnn-source/src/layer/vulkan/convolution_vulkan.cpp" in included
    assert app / "third_party/ncnn-source/glslang/SPIRV/GlslangToSpv.cpp" in included
    compilers = Path(sh("clang-15", "-print-resource-dir").strip(), "include").resolve()
    assert not [f for f in included if not any(map(f.is_relative_to, (app, ndk, compilers)))]


def test_no_file_passes_for_a_standard_header_where_letter_case_does_not_count(ndk, debug_build):
    """A file called VERSION would be taken for <version>."""
    standard = {file.name for file in (ndk / "sysroot/include/c++/v1").iterdir()}
    assert "version" in standard
    folders = {
        Path(word.removeprefix("-I")) for flags in debug_build[1].values() for word in flags[1:]
    }
    ours = [folder for folder in folders if "My Downloads" in folder.parts and folder.is_dir()]
    assert len(ours) > 10
    assert not [f for folder in ours for f in folder.iterdir() if f.name.lower() in standard]


def test_the_debug_build_is_compiled_as_a_release(ndk, app, debug_build):
    debug = debug_build[1]
    release = compilations(standin.configure_app(ndk, app, "-DCMAKE_BUILD_TYPE=Release"))
    assert {k: set(v) for k, v in debug.items()} == {k: set(v) for k, v in release.items()}
    (relu,) = [flags for source, flags in debug.items() if source.endswith("/relu_arm.cpp")]
    assert {"-ffast-math", "-fopenmp", "-DNDEBUG"} <= {flag.split("=")[0] for flag in relu}


def has_simple_thread_pool(build):
    (header,) = build.rglob("ncnn/src/platform.h")
    return "#define NCNN_SIMPLEOMP 1" in header.read_text()


def test_the_apps_ncnn_has_openmp_linked_in(ndk, app, debug_build):
    build = standin.configure_app(ndk, app, *UNOPTIMISED, *without_layers())
    cmake(ndk, "--build", build, "--target", "nngauge_backend_ncnn")
    assert not has_simple_thread_pool(build)
    assert needed_by(build / "obj/libnngauge_ncnn.so") == {"libc.so"}


@pytest.fixture(scope="module")
def android(tmp_path_factory):
    """The tests share a build's folder, to compile less."""
    return tmp_path_factory.mktemp("android", numbered=False)


def android_backend(ndk, build, backend, *flags):
    """Gives the backend's folder in the agent, and what CMake printed."""
    flags = [*UNOPTIMISED, *without_layers(), *flags]
    agent, said = standin.configure_agent(ndk, "android", build, *flags)
    cmake(ndk, "--build", build, "--target", f"agent_{backend}")
    return agent / backend, said


@pytest.mark.parametrize("has_openmp", [True, False])
def test_ncnn_links_for_android_and_needs_no_further_library(ndk, android, has_openmp):
    answer = "-UNNGAUGE_HAS_STATIC_OPENMP" if has_openmp else "-DNNGAUGE_HAS_STATIC_OPENMP=OFF"
    folder, said = android_backend(ndk, android, "ncnn", answer)
    (plugin,) = folder.iterdir()
    assert needed_by(plugin) == {"libc.so"}
    assert has_simple_thread_pool(android) == ("no libomp.a" in said) == (not has_openmp)


def test_tflite_links_from_archives_with_xnnpack_and_from_a_shared_library(ndk, android):
    """Only the plug-in asks for XNNPACK, and it does so weakly."""
    header = "tensorflow/lite/delegates/xnnpack/xnnpack_delegate.h"
    doubles = ROOT / "tests/tflite_classic/include"
    api = standin.empty_functions(r"TfLite\w+", ROOT / "backends/tflite/classic/api.h")
    # A library need not have the profiler.
    api = re.sub(r".*TelemetryProfiler.*", "", api)
    root = android / "runtimes/tflite"
    (root / "include" / header).parent.mkdir(parents=True)
    (root / "include" / header).write_text((doubles / header).read_text())
    library(root / "lib/libtensorflow-lite.a", api + "void ruy(); void a() { ruy(); }")
    library(root / "lib/deps/libruy.a", "void ruy() {}")
    delegate = standin.empty_functions(r"TfLiteXNNPack\w+", doubles / header)
    library(root / "lib/libxnnpack-delegate.a", delegate + "void xnn(); void b() { xnn(); }")
    library(root / "lib/libXNNPACK.a", "void xnn() {}")

    (plugin,) = android_backend(ndk, android, "tflite")[0].iterdir()
    symbols = sh("nm", plugin)
    for name in ("TfLiteInterpreterInvoke", "TfLiteXNNPackDelegateCreate", "xnn", "ruy"):
        assert f" t {name}\n" in symbols

    library(root / "libtensorflowlite_c.so", api, library(root / "lib/deps/libcpuinfo.so", ""))
    folder, _ = android_backend(ndk, android, "tflite")
    names = {"libnngauge_tflite.so", "libtensorflowlite_c.so", "libcpuinfo.so"}
    assert {file.name for file in folder.iterdir()} == names


def test_the_toolchain_for_tflite_keeps_the_ndks_compiler_and_calls_the_system_linux(ndk):
    Path("CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nproject(probe C CXX)\n"
        'message("is ${CMAKE_SYSTEM_NAME} ${OHOS} ${CMAKE_CXX_COMPILER_TARGET}")\n'
    )
    toolchain = f"--toolchain={ROOT}/cmake/ohos-as-linux.toolchain.cmake"
    said = cmake(ndk, "-S", Path.cwd(), "-B", Path("b").absolute(), "-GNinja", toolchain)
    assert "is Linux OHOS aarch64-linux-musl" in said
