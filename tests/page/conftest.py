import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

import onnx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.models import networks
from tests.support.product import EXAMPLE, PROGRAM

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
ODD_FILE = "模型 <script>'\"&.onnx"
ODD_TENSOR = "</script><img src=x onerror=\"document.title='broken'\">张量"

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    found = shutil.which("chromium") or shutil.which("google-chrome")
    if not found and not os.environ.get("CI"):
        pytest.skip("neither chromium nor google-chrome is on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture
def page(browser):
    """Any script error fails the test, and so does a name that was run as markup."""
    errors = []
    with browser.new_context(locale="en-GB") as context:
        opened = context.new_page()
        opened.on("pageerror", lambda error: errors.append(error))
        yield opened
        assert errors == []
        assert opened.locator("img").count() == 0


def write_odd_model(path, kind="Tanh"):
    node = onnx.helper.make_node(kind, ["x"], [ODD_TENSOR], ODD_TENSOR)
    ends = [networks.value("x", [1, 8, 50])], [networks.value(ODD_TENSOR, [1, 8, 50])]
    onnx.save(networks.model([node], *ends), path)
    return path


def address_of(server):
    return re.search(r"http://127\.0\.0\.1:\d+/\?token=\w+", server.stdout.readline())[0]


@contextmanager
def serving(*flags):
    """Gives the address of a server for the folder `models`."""
    with subprocess.Popen(
        [PROGRAM, "serve", "models", *flags], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield address_of(server)
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0


@pytest.fixture
def models():
    shutil.copytree(EXAMPLE, "models")
    return Path("models")


@pytest.fixture
def address(models):
    with serving("--max-upload", "1") as found:
        yield found
