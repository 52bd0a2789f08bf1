"""The zip that `make harmony` writes opens on Windows and macOS as it is."""

import calendar
import os
import stat
import time
import zipfile
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from tests.ndk.standin import CACHE, make_zip
from tests.support.product import BUILD, EXAMPLE
from tools.prepare_app import AppError, check

BUNDLED = "entry/src/main/resources/resfile/bundled/models"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """Of a project that DevEco Studio has opened, with a runtime whose library is a link."""
    if not (CACHE / "ncnn-source").exists():
        pytest.skip("ncnn's source is not in the cache")
    folder = tmp_path_factory.mktemp("zip")
    for platform in ("ohos-aarch64", "android-aarch64"):
        lib = folder / f"runtimes/{platform}/ort/lib"
        lib.mkdir(parents=True)
        (lib / "libonnxruntime.so.1").write_text(platform)
        (lib / "libonnxruntime.so").symlink_to("libonnxruntime.so.1")
    os.utime(lib.parents[2] / "ohos-aarch64/ort/lib/libonnxruntime.so.1", (0, 0))
    assert make_zip(folder).returncode == 0
    for name in ("local.properties", "entry/.cxx/CMakeCache.txt", f"{BUNDLED}/我的.onnx"):
        (folder / "harmony" / name).parent.mkdir(exist_ok=True)
        (folder / "harmony" / name).write_text("mine")
    assert make_zip(folder, folder / "runtimes").returncode == 0
    with zipfile.ZipFile(folder / "app.zip") as opened:
        yield opened


def test_it_holds_plain_files_in_one_folder(archive):
    assert archive.testzip() is None
    for entry in archive.infolist():
        parts = PurePosixPath(entry.filename).parts
        assert parts[0] == "nngauge"
        assert ".." not in parts
        assert stat.S_ISREG(entry.external_attr >> 16)


def test_windows_takes_every_name_even_deep_in_a_users_folder(archive):
    """The rules are those of Microsoft's "Naming Files, Paths, and Namespaces"."""
    place = PureWindowsPath(r"C:\Users\a.rather.long.user.name\Downloads\nngauge-harmony (1)")
    names = archive.namelist()
    paths = {part for name in names for part in (PurePosixPath(name), *PurePosixPath(name).parents)}
    assert len({str(path).lower() for path in paths}) == len(paths)
    assert len(set(names)) == len(names)
    for path in paths:
        assert len(str(place / path)) < 260
        assert not set(path.name) & set('<>:"\\|?*')
        assert not path.name.endswith((".", " "))
        assert not PureWindowsPath(path.name).is_reserved()


def test_no_file_is_from_the_future_in_any_time_zone(archive):
    newest = max(calendar.timegm(entry.date_time) for entry in archive.infolist())
    assert newest + 12 * 3600 <= time.time()


def test_links_have_become_copies(archive):
    header = "sources/usr/include/utf8.h"
    assert (CACHE / header).is_symlink()
    assert archive.read(f"nngauge/third_party/{header}") == (CACHE / header).read_bytes()
    library = "nngauge/core/runtimes/ohos-aarch64/ort/lib/libonnxruntime.so"
    assert archive.read(library) == b"ohos-aarch64"


def test_it_has_the_page_the_models_and_the_licences(archive):
    page = (BUILD / "lib/nngauge/page.html").read_bytes()
    for folder in ("rawfile", "resfile"):
        assert archive.read(f"nngauge/entry/src/main/resources/{folder}/page.html") == page
    for model in EXAMPLE.iterdir():
        assert archive.read(f"nngauge/{BUNDLED}/{model.name}") == model.read_bytes()
    assert archive.read(f"nngauge/{BUNDLED}/我的.onnx") == b"mine"
    licences = ["core/LICENSE", "third_party/ncnn-source/LICENSE.txt"]
    licences += ["third_party/sources/usr/share/doc/libutfcpp-dev/copyright"]
    assert {f"nngauge/{name}" for name in licences} <= set(archive.namelist())


def test_it_has_nothing_that_belongs_to_this_machine(archive):
    for word in ("local.properties", ".cxx", "android-aarch64"):
        assert not [name for name in archive.namelist() if word in name]


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["m/Net.onnx", "m/net.onnx"], "same name"),
        (["M/a.onnx", "m/b.onnx"], "same name"),
        (["m/input:0.npy"], "does not allow"),
        (["aux.onnx"], "does not allow"),
        (["v1./a.onnx"], "does not allow"),
        (["m/" + "n" * 200], "too long"),
    ],
)
def test_a_users_file_that_would_not_unpack_is_named(names, cause):
    Path("mine").touch()
    with pytest.raises(AppError, match=f"mine.*{cause}"):
        check(dict.fromkeys(names, Path("mine")))


def test_a_link_that_leads_nowhere_is_named():
    Path("libMNN.so").symlink_to("gone")
    with pytest.raises(AppError, match=r"libMNN\.so is a link that leads nowhere"):
        check({"libMNN.so": Path("libMNN.so")})
