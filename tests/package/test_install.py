"""The archive, the wheel and the git URL, each with the checkout and the cache out of reach."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.gpu.drivers import SWIFTSHADER
from tests.support.product import EXTENSIONS, ROOT

CACHE = Path(os.environ["NNGAUGE_CACHE"])
HIDE = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-ec"]


def sh(*command, **how):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **how)
    assert done.returncode == 0, done.stderr[-3000:] + done.stdout[-3000:]
    return done.stdout


def as_stranger(*command):
    """With an empty folder over the checkout and over the cache, and nothing in the environment."""
    if subprocess.run([*HIDE, "mount -t tmpfs none /mnt"], check=False).returncode != 0:
        pytest.skip("this system lets no folder be hidden")
    script = 'mount -t tmpfs none "$0"; mount -t tmpfs none "$1"; shift; exec "$@"'
    return sh(
        *HIDE, script, ROOT, CACHE, *command, env={"PATH": "/usr/bin:/bin", "HOME": os.getcwd()}
    )


def check_the_main_job(program, folder):
    models = folder / "examples/tinynet"
    flags = ["--reference", models / "tinynet.onnx", "--rounds=2", "--time=0.2"]
    as_stranger(program, "run", models, *flags, "--json=r.json", "--html=r.html", "--xlsx=r.xlsx")
    cases = json.loads(Path("r.json").read_text())["cases"]
    assert {item["backend"]: item["accuracy"]["verdict"] for item in cases} == dict.fromkeys(
        EXTENSIONS, "pass"
    )
    assert len(as_stranger(program, "--version").splitlines()) == 6
    for file in Path(SWIFTSHADER).parent.glob("*swiftshader*"):
        shutil.copy(file, ".")
    drivers = [f"VK_ICD_FILENAMES={Path(Path(SWIFTSHADER).name).absolute()}", "NODEVICE_SELECT=1"]
    ports = [models / "tinynet.ncnn.param", models / "tinynet.tflite"]
    on_gpu = [*ports, *flags[:2], "--rounds=1", "--time=0", "--device=gpu", "--json=-"]
    cases = json.loads(as_stranger("env", *drivers, program, "run", *on_gpu))["cases"]
    assert [(item["device"], item["status"]) for item in cases] == [("gpu-software", "ok")] * 2
    # Vulkan is opened only when it is asked for.
    for library in folder.glob("lib/nngauge/agents/*/*/*.so*"):
        assert "vulkan" not in sh("patchelf", "--print-needed", library)
        # From glibc 2.41 on, a library that asks for an executable stack does not load.
        assert not re.search("GNU_STACK.*RWE", sh("readelf", "-lW", library))
    for file in [folder / "nngauge", *folder.glob("lib/nngauge/agents/*/*/*.so*")]:
        assert str(CACHE) not in sh("patchelf", "--print-rpath", file)
    as_stranger(folder / "lib/nngauge/nngauge-ms-convert", models / "tinynet.onnx", "made.ms")


def install(requirement, **env):
    sh("/usr/bin/python3", "-m", "venv", "--without-pip", "venv 环境")
    venv = Path("venv 环境").absolute()
    pip = [sys.executable, "-m", "pip", "--python", venv / "bin/python"]
    sh(*pip, "install", requirement, env=os.environ | env)
    (folder,) = venv.glob("lib/*/site-packages/nngauge/program")
    check_the_main_job(venv / "bin/nngauge", folder)
    return venv


@pytest.fixture(scope="module")
def dist():
    """NNGAUGE_DIST names packages that are made already."""
    if "NNGAUGE_DIST" not in os.environ:
        sh("tools/package.sh", "build", "build/dist", cwd=ROOT)
    return ROOT / os.environ.get("NNGAUGE_DIST", "build/dist")


def test_the_archive_works_where_it_is_unpacked(dist):
    sh("tar", "-xf", *dist.glob("nngauge-*.tar.gz"))
    folder = next(Path().glob("nngauge-*")).rename("moved 目录").absolute()
    Path("link").symlink_to(folder / "nngauge")
    check_the_main_job("./link", folder)


def test_the_wheel_gives_the_command_and_the_module(dist):
    venv = install(*dist.glob("nngauge-*.whl"))
    code = "import nngauge; print(nngauge.run('made.ms', rounds=1, time=0)['cases'][0]['status'])"
    assert as_stranger(venv / "bin/python", "-c", code) == "ok\n"


@pytest.mark.skipif("NNGAUGE_DIST" not in os.environ, reason="only `make package` is manylinux")
def test_auditwheel_agrees_with_the_wheels_tag(dist):
    (wheel,) = dist.glob("nngauge-*-manylinux_2_34_x86_64.whl")
    shown = " ".join(sh(sys.executable, "-m", "auditwheel", "show", wheel).split())
    found = re.search(r'consistent with the following platform tag: "manylinux_2_(\d+)_x', shown)
    assert found, shown
    assert int(found[1]) <= 34


@pytest.mark.skipif(
    "NNGAUGE_GIT_INSTALL" not in os.environ, reason="it builds the last commit anew"
)
def test_pip_builds_it_from_the_git_url_with_an_empty_cache():
    empty = Path("cache").absolute()
    install(f"git+{ROOT.as_uri()}", NNGAUGE_CACHE=str(empty), CCACHE_DIR=str(empty / "ccache"))
