"""What is kept of jobs, through the server's messages."""

import json
import subprocess
import time
from pathlib import Path
from urllib.request import Request, urlopen

from tests.page.conftest import address_of, serving
from tests.support.product import BUILD, PROGRAM

SHORT = {"models": "tinynet.onnx", "rounds": 1, "time": 0}
LONG = {"models": "tinynet.onnx", "rounds": 100, "time": 600}


def send(address, method, **keys):
    body = json.dumps({"method": method, **keys}).encode()
    request = Request(address.replace("/?", "/api/call?"), body, {"Content-Type": "text/plain"})
    with urlopen(request, timeout=30) as answer:
        return json.load(answer)


def submit(address, request, **extras):
    return send(address, "submit", request={"command": "run", **request}, **extras)["id"]


def jobs(address):
    return {job["id"]: job for job in send(address, "jobs")}


def reached(address, job_id, state):
    deadline = time.monotonic() + 60
    while (job := jobs(address)[job_id])["state"] != state or not (
        job["doing"] or state != "running"
    ):
        assert time.monotonic() < deadline, job
        time.sleep(0.05)
    return job


def test_failed_cancelled_and_waiting_jobs_outlast_a_restart(models):
    with serving() as address:
        failed = reached(address, submit(address, {"models": "absent.onnx"}), "failed")
        running = reached(address, submit(address, LONG), "running")["id"]
        waiting, cancelled = submit(address, SHORT, dump=True), submit(address, SHORT)
        send(address, "cancel", id=cancelled)
    with serving() as address:
        assert reached(address, waiting, "done")["has_dump"]
        kept = jobs(address)
    assert failed["cause"]["code"] == "no_such_path"
    assert kept[failed["id"]] == failed
    assert [kept[job_id]["state"] for job_id in (running, cancelled)] == ["cancelled"] * 2


def test_a_second_server_leaves_jobs_alone_until_the_first_is_killed(models):
    with subprocess.Popen([PROGRAM, "serve", "models"], stdout=subprocess.PIPE, text=True) as first:
        try:
            address = address_of(first)
            running = reached(address, submit(address, LONG), "running")["id"]
            waiting = submit(address, SHORT)
            with serving() as second:
                assert jobs(second) == {}
        finally:
            first.kill()
    with serving() as address:
        reached(address, waiting, "done")
        assert jobs(address)[running]["cause"]["code"] == "server_died"


def test_a_kept_job_is_checked_again_and_a_damaged_one_is_listed(models):
    with serving() as address:
        reached(address, submit(address, LONG), "running")
        moved, damaged = submit(address, {"models": "tinynet.mnn"}), submit(address, SHORT)
    (models / "tinynet.mnn").rename("outside.mnn")
    (models / "tinynet.mnn").symlink_to(Path("outside.mnn").absolute())
    (models / f"nngauge-results/.unfinished/{damaged}/request").write_bytes(b"\xa1")
    (models / "nngauge-results/other.job").write_text("[]")
    with serving() as address:
        kept = jobs(address)
    assert kept[moved]["cause"]["code"] == "outside_folder"
    assert "damaged" in kept[damaged]["error"]
    assert "other.job" in kept["other"]["error"]


def test_the_line_that_repeats_a_job_leaves_its_dump_alone(address, models):
    job = reached(address, submit(address, SHORT, dump=True), "done")
    dump = models / "nngauge-results" / job["id"]
    before = {path: path.read_bytes() for path in dump.rglob("*.npy")}
    line = job["command_line"] + " --input const:1"
    subprocess.run(line, shell=True, cwd=models, env={"PATH": BUILD}, check=True)
    assert {path: path.read_bytes() for path in dump.rglob("*.npy")} == before
    assert len(list(models.glob("dumps/**/*.npy"))) == len(before) > 0
