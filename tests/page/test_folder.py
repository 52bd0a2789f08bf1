"""The served folder: what models bring, what servers leave, and how earlier jobs are listed."""

import json
import os
import shutil
import subprocess
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.cli.test_bad_models import wait_for
from tests.page.conftest import address_of, serving
from tests.support.product import ONCE, PROGRAM, TINYNET, call


def connect(address):
    url = urlsplit(address)
    return HTTPConnection(url.hostname, url.port, timeout=60), url.query


def ask(address, method, **keys):
    connection, token = connect(address)
    connection.request("POST", f"/api/call?{token}", json.dumps({"method": method, **keys}))
    return json.loads(connection.getresponse().read())


def submit(address, model, **extras):
    request = {"command": "run", "models": model, "rounds": 1, "time": 0, "shape": "1x3x160x160"}
    return ask(address, "submit", request=request, **extras)["id"]


def result_of(address, job):
    wait_for(
        lambda: {one["state"] for one in ask(address, "jobs")}.isdisjoint({"queued", "running"})
    )
    return ask(address, "result", id=job)


def test_weights_that_link_out_of_the_folder_are_not_read(address, models):
    weights = models / "tinynet.ncnn.bin"
    weights.symlink_to(weights.rename("secret").absolute())
    job = submit(address, "tinynet.ncnn.param", dump=True)
    (item,) = result_of(address, job)["cases"]
    assert (item["cause"]["code"], item["dump_dir"]) == ("outside_folder", None)
    assert item["companion_sha256"] == {}
    request = {"command": "inspect", "model": "tinynet.ncnn.param"}
    assert "outside the folder" in ask(address, "ask", request=request)["error"]


def test_two_servers_give_each_job_an_id_of_its_own(address):
    with serving() as other:
        jobs = [(one, submit(one, "tinynet.onnx")) for _ in range(5) for one in (address, other)]
        assert all(result_of(*job)["cases"] for job in jobs)
    assert len(list(Path("models/nngauge-results").glob("*.json"))) == 10


def test_what_a_killed_upload_left_goes_and_one_that_goes_on_stays(models):
    def drafts():
        return list(models.glob("uploads/.*"))

    with subprocess.Popen([PROGRAM, "serve", models], stdout=subprocess.PIPE, text=True) as server:
        connection, token = connect(address_of(server))
        connection.request("PUT", f"/api/upload?name=a.bin&{token}", b"1", {"Content-Length": "9"})
        wait_for(drafts)
        with serving():
            assert drafts()
        server.kill()
    with serving():
        assert drafts() == []


@pytest.mark.parametrize("count", [1, 300])
def test_earlier_results_are_listed_at_once_and_described_in_time(models, count):
    folder = models / "nngauge-results"
    folder.mkdir()
    call("run", TINYNET, "--reference", TINYNET, *ONCE, "--json=r.json")
    for number in range(count):
        os.link("r.json", folder / f"{number:03}.json")
    with serving() as address:
        assert len(ask(address, "jobs")) == count
        assert ask(address, "result", id="000")["command"] == "run"
        assert wait_for(lambda: all(job["well"] for job in ask(address, "jobs")))


def test_a_listed_name_that_is_not_utf8_is_named_as_the_cause(address, models):
    shutil.copy(TINYNET, models / os.fsdecode(b"\xc4\xa3\xd0.onnx"))
    (path,) = (item["path"] for item in ask(address, "files")["models"] if "\ufffd" in item["path"])
    assert (
        "not UTF-8" in ask(address, "submit", request={"command": "run", "models": path})["error"]
    )
