"""The docs' commands work, and their links lead somewhere."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.product import BUILD, ROOT, call

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def commands_in(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(), re.S)
    return "".join(block for block in blocks if "nngauge " in block)


@pytest.mark.parametrize("page", list(filter(commands_in, PAGES)), ids=lambda page: page.name)
def test_the_commands_succeed(page):
    Path("examples").symlink_to(ROOT / "examples")
    env = os.environ | {"PATH": f"{BUILD}:{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-ec", commands_in(page)], env=env, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr + done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\(([\w./-]+)#?([\w-]*)\)", page.read_text()):
        assert (page.parent / file).exists()
        headings = re.findall(r"^#+ (.*)", (page.parent / file).read_text(errors="replace"), re.M)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", text).replace(" ", "-").lower() for text in headings
        ]


def test_every_command_has_help_with_an_example():
    names = re.findall(r"^  (\w+) ", call("--help").stdout, re.M)
    assert len(names) == 13
    assert all(f"Examples:\n  nngauge {name}" in call(name, "--help").stdout for name in names)
