"""Damaged models, a hostile file system, and processes that are killed."""

import contextlib
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.cli.test_bad_models import is_gone, wait_for
from tests.support.product import (
    BUILD,
    EXAMPLE,
    EXTENSIONS,
    MODELS,
    ONCE,
    PROGRAM,
    TINYNET,
    cases,
    result,
    tinynet,
)

# For each format.
DAMAGES = int(os.environ.get("NNGAUGE_DAMAGES", 16))
FORMATS = {backend: tinynet(backend) for backend in EXTENSIONS}
FORMATS |= {
    "ncnn.bin": EXAMPLE / "tinynet.ncnn.bin",
    "mindir": MODELS / "mslite/relu.mindir",
    "om": MODELS / "hiai/conv.om",
}
REAL_FILES = [
    "models/ultraface/version-slim-320.onnx",
    "models/ultraface/slim_320.param",
    "models/ultraface/slim_320.bin",
    "models/ultraface/slim-320.mnn",
    "models/mlperf-tiny/vww_96_int8.tflite",
    "models/ohos-xts/ml_face_isface.ms",
    "om/codelab_hiai_noaipp.om",
    "om/ascend_autoencoder.om",
]


def damaged(content, draw):
    """Most bytes of a model are weights, so the ends, where its structure is, get most of it."""
    data = bytearray(content)
    for _ in range(draw.choice([1, 1, 2, 8])):
        near = int(draw.expovariate(1 / 2000)) % len(data)
        at = draw.choice([near, len(data) - 1 - near, draw.randrange(len(data))])
        kind = draw.randrange(6)
        if kind == 0:
            del data[at + 1 : at + 1 + draw.choice([1, 100, len(data)])]
        elif kind == 1:
            data[at:at] = draw.choice([data[at : at + 64], b"9999999", b"-"])
        else:
            extreme = draw.choice([b"\xff\xff\xff\x7f", b"\xff" * 4, bytes(4), draw.randbytes(1)])
            data[at : at + len(extreme)] = extreme
    return data


def capped():
    # The address sanitizer reserves terabytes; tools/sanitize.sh caps through its options.
    if "ASAN_OPTIONS" not in os.environ:
        resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))


def survive_some(original, seeds, flags):
    for seed in seeds:
        folder = Path(f"models/{seed}")
        folder.mkdir(parents=True)
        for suffix in (".param", ".bin") if original.suffix in (".param", ".bin") else ():
            shutil.copyfile(original.with_suffix(suffix), folder / f"{original.stem}{suffix}")
        (folder / original.name).write_bytes(damaged(original.read_bytes(), random.Random(seed)))
    flags = [*map(str, ONCE), "--timeout=3", "--json=r.json", "--xlsx=r.xlsx", *flags]
    env = os.environ | {"LD_LIBRARY_PATH": str(BUILD / "test-plugins/hiai/plain")}
    done = subprocess.run(
        [PROGRAM, "run", "models", *flags],
        capture_output=True,
        env=env,
        preexec_fn=capped,
        timeout=600,
        check=False,
    )
    assert done.returncode in (0, 1), done.stderr
    assert len(json.loads(Path("r.json").read_text())["cases"]) == len(seeds), done.stderr
    Path("r.json").unlink()
    shutil.rmtree("models")


def survive(original, *flags):
    for first in range(0, DAMAGES, 50):
        survive_some(original, range(first, min(first + 50, DAMAGES)), flags)


@pytest.mark.parametrize("name", FORMATS)
def test_no_damage_to_a_model_costs_more_than_its_case(name):
    survive(FORMATS[name], *["--shape=1x3x160x160"] * (FORMATS[name].parent == EXAMPLE))


@pytest.mark.parametrize("name", REAL_FILES)
def test_nor_does_damage_to_a_real_model(shared, name):
    survive(shared / name, *["--shape=1x3x240x320"] * ("slim" in name))


def in_own_mounts(setup, *arguments):
    """As a user who has these mounts alone. Gives the exit status and the messages."""
    unshare = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-ec"]
    if subprocess.run([*unshare, "mount -t tmpfs none /mnt"], check=False).returncode != 0:
        pytest.skip("this system allows no mounts of one's own")
    command = [*unshare, f'{setup}; exec "$@"', "sh", PROGRAM, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, done.stderr


FULL = "mkdir disk; mount -t tmpfs -o size=4k none disk; head -c 4096 /dev/zero > disk/old.json"


def test_a_full_disk_costs_only_the_report_that_goes_there():
    status, said = in_own_mounts(
        FULL, "run", TINYNET, *ONCE, "--json", "disk/old.json", "--md", "r.md"
    )
    assert (status, "disk/old.json: cannot write it: No space left" in said) == (2, True)
    assert "tinynet.onnx" in Path("r.md").read_text()


@pytest.mark.parametrize("flag", ["--json=disk/r.json", "--dump=disk/d"])
@pytest.mark.parametrize("setup", ["mkdir disk; mount -t tmpfs -o ro none disk", "touch disk"])
def test_a_place_that_takes_no_file_is_found_before_anything_is_measured(setup, flag):
    status, said = in_own_mounts(setup, "run", TINYNET, "--time", 3600, flag)
    assert (status, "disk/" in said) == (2, True)


def workers_of(process):
    """Waits for those that take turns. The ones that read the models are never stopped."""
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    while True:
        assert process.poll() is None
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            workers = children.read_text().split()
            states = [Path(f"/proc/{pid}/status").read_text() for pid in workers]
            if len(workers) == 2 and any("(stopped)" in state for state in states):
                return [int(pid) for pid in workers]
        time.sleep(0.05)


@contextlib.contextmanager
def long_run(*models, seconds):
    Path("tmp").mkdir()
    command = [PROGRAM, "run", *models, "--rounds=1", f"--time={seconds}", "--json=r.json"]
    env = os.environ | {"TMPDIR": "tmp"}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=env) as process:
        try:
            yield process
        except BaseException:
            process.kill()
            raise


def test_a_worker_that_is_killed_costs_only_its_case():
    with long_run(TINYNET, tinynet("mnn"), seconds=3) as process:
        os.kill(workers_of(process)[0], signal.SIGKILL)
    errors = sorted(item["error"] or "" for item in json.loads(Path("r.json").read_text())["cases"])
    assert (process.returncode, errors[0], "SIGKILL" in errors[1]) == (1, "", True)


def test_a_controller_that_is_killed_leaves_no_worker_and_the_old_report():
    Path("r.json").write_text("old")
    with long_run(TINYNET, tinynet("mnn"), seconds=3600) as process:
        workers = workers_of(process)
        process.kill()
    assert wait_for(lambda: all(map(is_gone, workers)))
    assert Path("r.json").read_text() == "old"


def test_two_runs_at_once_share_a_folder_and_each_keeps_its_workbook():
    command = [
        PROGRAM,
        "run",
        EXAMPLE,
        "--reference",
        TINYNET,
        "--rounds=1",
        "--time=1",
        "--dump=d",
    ]
    both = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert len(list(Path().glob("benchmark_*.xlsx"))) == 2
    assert (
        result("compare", *sorted(Path("d").iterdir())[:2])["comparisons"][0]["verdict"] == "pass"
    )


def test_chinese_paths_and_a_decimal_comma_change_nothing():
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8"], check=True)
    german = {
        "LOCPATH": os.getcwd(),
        "LC_ALL": "de_DE.UTF-8",
        "TMPDIR": os.path.abspath("临时 文件"),
    }
    Path("临时 文件").mkdir()
    folder = shutil.copytree(EXAMPLE, "我的 模型")
    flags = [
        "--reference",
        f"{folder}/tinynet.onnx",
        "--input",
        "const:0.5",
        "--dump",
        "输出 d",
        "--dump-format=text",
    ]
    assert [
        item["status"] for item in cases(folder, *flags, "--csv", "结果 1.csv", env=german)
    ] == ["ok"] * 5
    assert next(Path("输出 d").glob("*onnx*/image.txt")).read_text().startswith("0.5\n")
