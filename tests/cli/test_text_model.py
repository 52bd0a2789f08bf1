"""The commands of docs/text-model.md, on the real model."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bench.verdict.encoder import FILES, REPOSITORY
from bench.verdict.subject import fetch
from tests.support.product import BUILD, ROOT

PAGE = (ROOT / "docs/text-model.md").read_text()


def test_the_page_takes_minilm_from_file_to_verdict():
    Path("text").mkdir()
    Path("examples").symlink_to(ROOT / "examples")
    for file, name in re.findall(rf"-o (\S+) https://\S+/{REPOSITORY}/resolve/main/(\S+)", PAGE):
        try:
            Path(file).symlink_to(fetch(REPOSITORY, name, FILES[name]))
        except OSError as error:
            pytest.skip(f"the download failed: {error}")
    commands = "".join(re.findall(r"```bash\n(.*?)```", PAGE, re.S))
    env = os.environ | {"PATH": f"{BUILD}:{Path(sys.executable).parent}:{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-ec", commands], env=env, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr + done.stdout
    assert "Latency against size" in done.stdout
    port, source = json.loads(Path("verdict.json").read_text())["cases"]
    assert (port["backend"], source["backend"]) == ("mnn", "ort")
    assert port["accuracy"]["task"]["verdict"] == "pass"
    assert port["accuracy"]["task"]["samples"] == 4
    # Words and marks, two for the ends, and a second piece of "napping".
    assert [sample["size"] for sample in port["timed_samples"]] == [4, 9, 17, 25]
