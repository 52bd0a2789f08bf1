"""What the server refuses."""

import json
import shutil
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest

from tests.support.product import TINYNET, refusal


@pytest.fixture
def send(address):
    url = urlsplit(address)

    def ask(method, path, body=None, **headers):
        connection = HTTPConnection(url.hostname, url.port, timeout=30)
        headers = {"X-Token": url.query.removeprefix("token=")} | {
            k.replace("_", "-"): v for k, v in headers.items()
        }
        connection.request(method, path, body, headers)
        answer = connection.getresponse()
        return answer.status, answer.read().decode()

    return ask


def submit(send, **request):
    return send(
        "POST",
        "/api/call",
        json.dumps({"method": "submit", "request": {"command": "run", **request}}),
    )


@pytest.mark.parametrize(
    "headers",
    [
        {"X_Token": ""},
        {"X_Token": "0" * 32},
        {"Host": "other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
    ],
)
def test_only_its_own_page_with_the_token_is_answered(send, headers):
    assert send("GET", "/")[0] == 200
    assert send("GET", "/", **headers)[0] == 403
    assert send("POST", "/api/call", "", **headers)[0] == 403


def test_no_path_leaves_the_folder(send, models):
    shutil.copy(TINYNET, "outside.onnx")
    (models / "link.onnx").symlink_to(Path("outside.onnx").absolute())
    for request in (
        {"models": "../outside.onnx"},
        {"models": str(TINYNET)},
        {"models": "link.onnx"},
        {"models": "."},
        {"models": "tinynet.onnx", "input": "image=../x.npy"},
        {"models": "tinynet.onnx", "option": "hiai.cache_dir=../cache"},
    ):
        assert "outside the folder" in submit(send, **request)[1], request
    assert "cannot choose" in submit(send, models="tinynet.onnx", dump="here")[1]
    assert "link.onnx" not in send("POST", "/api/call", '{"method": "files"}')[1]
    assert send("GET", "/api/download?id=../../outside&format=json")[0] == 400


def test_an_upload_has_a_limit_stays_inside_and_replaces_nothing(send, models):
    def upload(name, body, **headers):
        return send("PUT", f"/api/upload?name={quote(name)}", body, **headers)

    assert (
        upload("a.onnx", b"first")
        == upload("a.onnx", b"first")
        == (200, '{"path":"uploads/a.onnx"}')
    )
    assert "not replaced" in upload("a.onnx", b"second")[1]
    assert upload("../b.onnx", b"")[0] == 400
    assert upload("c.onnx", None, Content_Length="2000000")[0] == 413
    assert [(path.name, path.read_bytes()) for path in (models / "uploads").iterdir()] == [
        ("a.onnx", b"first")
    ]


def test_a_refusal_has_its_cause_with_a_code(send):
    for (_, body), code in [
        (submit(send, models="tinynet.onnx", threads="many"), "bad_number"),
        (submit(send, models="../a.onnx"), "outside_folder"),
        (send("GET", "/", X_Token=""), "old_token"),
        (
            send("PUT", "/api/upload?name=a.onnx", None, Content_Length="2000000"),
            "upload_too_large",
        ),
    ]:
        answer = json.loads(body)
        assert (answer["cause"]["code"], answer["cause"]["text"]) == (code, answer["error"])


@pytest.mark.parametrize(
    "body",
    ["", "[]", '{"method": 3}', '{"method": "submit"}', pytest.param("[" * 100_000, id="deep")],
)
def test_a_malformed_message_is_refused(send, body):
    assert send("POST", "/api/call", body)[0] == 400


def test_a_port_that_is_taken_is_not_shared(address):
    assert "--port" in refusal("serve", "--port", urlsplit(address).port)


@pytest.mark.parametrize(
    "line",
    [
        'input = "../secret.npy"',
        'input = "linked"',
        'reference = "../gone.onnx"',
        'decode = "boxes.py"',
        'on = "arm"',
        'option = "hiai.cache_dir=cache"',
    ],
)
def test_no_project_file_gets_past_the_server(send, models, line):
    Path("secret.npy").touch()
    (models / "linked").mkdir()
    (models / "linked/a.npy").symlink_to("../../secret.npy")
    (models / "nngauge.toml").write_text(line)
    for request in ({"models": ["."]}, {"models": ["tinynet.onnx"], "config": "nngauge.toml"}):
        status, answer = submit(send, **request)
        assert status == 400
        assert "outside the folder" in answer or "do not let a project file" in answer


def test_a_project_file_that_links_outside_is_not_read(send, models):
    Path("secret.toml").write_text("password = 1")
    (models / "nngauge.toml").symlink_to("../secret.toml")
    for path in (".", "tinynet.onnx"):
        assert json.loads(submit(send, models=[path])[1])["cause"]["code"] == "outside_folder"
