"""A cross build's backend gets its runtime's libraries, though nothing in it has an rpath."""

from pathlib import Path

import pytest

from tests.ndk.standin import sh
from tests.support.product import ROOT


def library(file, *needs, soname=True):
    file = Path(file).absolute()
    file.parent.mkdir(parents=True, exist_ok=True)
    flags = ["-shared", "-nostdlib", "-Wl,--no-as-needed", *[f"-Wl,-soname,{file.name}"] * soname]
    sh("gcc", *flags, *needs, "-xc", "/dev/null", "-o", file)
    return file


def gather(plugin, *flags):
    """Gives where each name in the folder leads, and what CMake printed."""
    places = {"PLUGIN": plugin, "FOLDER": "out", "ROOT": "sdk", "TOOLCHAIN": "toolchain"}
    said = sh(
        "cmake",
        *[f"-D{key}={Path(place).absolute()}" for key, place in places.items()],
        *["-DCROSS=TRUE", "-DCMAKE_OBJDUMP=objdump", *flags],
        *["-P", ROOT / "cmake/GatherPlugin.cmake"],
    )
    files = {f.name: str(f.resolve().relative_to(Path.cwd())) for f in Path("out").iterdir()}
    return files, " ".join(said.split())


def test_what_the_runtime_needs_in_turn_comes_too_and_the_toolchains_own_does_not():
    system = [
        library(f"toolchain/{name}") for name in ("libc.so", "libstdc++.so.6", "libgomp.so.1")
    ]
    deepest = library("sdk/other.libs/libgomp-d22c30c5.so.1", *system)
    express = library("sdk/lib/express/libExpress.so", deepest)
    library("sdk/lib/libUnused.so")
    plugin = library("plugin.so", library("sdk/lib/libMNN.so", express, deepest), *system)
    assert gather(plugin) == (
        {
            "plugin.so": "plugin.so",
            "libMNN.so": "sdk/lib/libMNN.so",
            "libExpress.so": "sdk/lib/express/libExpress.so",
            "libgomp-d22c30c5.so.1": "sdk/other.libs/libgomp-d22c30c5.so.1",
        },
        "",
    )


def test_of_files_with_one_name_it_takes_the_one_that_was_linked_and_fits_the_processor():
    foreign = library("sdk/a/libdep.so")
    header = bytearray(foreign.read_bytes())
    header[18:20] = (40).to_bytes(2, "little")  # EM_ARM.
    foreign.write_bytes(header)
    library("sdk/build/libMNN.so")
    linked = library("sdk/lib/libMNN.so", library("sdk/b/libdep.so"))
    files, _ = gather(library("plugin.so", linked), f"-DLINKED=nngauge_formats;{linked}")
    assert (files["libMNN.so"], files["libdep.so"]) == ("sdk/lib/libMNN.so", "sdk/b/libdep.so")


def runtime_on_the_ndks_libraries():
    names = ("libc++_shared.so", "libomp.so", "liblog.so")
    return library("sdk/libMNN.so", *[library(f"toolchain/{name}") for name in names])


def test_an_agent_brings_the_ndks_libraries_that_no_device_has():
    files, _ = gather(library("plugin.so", runtime_on_the_ndks_libraries()))
    assert set(files) == {"plugin.so", "libMNN.so", "libc++_shared.so", "libomp.so"}


def test_the_app_gets_copies_beside_what_it_has():
    plugin = library("out/plugin.so", runtime_on_the_ndks_libraries())
    files, _ = gather(plugin, "-DFOR_APP=ON")
    assert files == {name: f"out/{name}" for name in ("plugin.so", "libMNN.so", "libomp.so")}


def test_a_library_that_is_nowhere_is_named():
    runtime = library("sdk/libMNN.so", library("elsewhere/libOpenCL.so"))
    assert "libMNN.so needs libOpenCL.so" in gather(library("plugin.so", runtime))[1]


def test_a_library_that_would_be_loaded_by_its_path_here_is_refused():
    with pytest.raises(AssertionError, match=r"no\s+soname"):
        gather(library("plugin.so", library("sdk/libMNN.so", soname=False)))
