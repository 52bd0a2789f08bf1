"""A folder includes only what its CMakeLists.txt says that it uses, and no folder uses itself."""

import graphlib
import re

import pytest

from tests.support.product import ROOT

FOLDERS = sorted(path.parent.name for path in ROOT.glob("src/*/CMakeLists.txt"))


def uses(folder):
    text = (ROOT / "src" / folder / "CMakeLists.txt").read_text()
    named = re.findall(r"USES ([a-z ]+)", text) + re.findall(r"PRIVATE nngauge_(\w+)", text)
    return set(" ".join(named).split())


def reach(folder):
    return {folder}.union(*map(reach, uses(folder)))


def included_by(folder):
    texts = (path.read_text() for path in folder.rglob("*") if path.suffix in (".h", ".cpp"))
    return {name for text in texts for name in re.findall(r'#include "(\w+)/', text)} & set(FOLDERS)


def test_the_folders_form_no_circle():
    order = graphlib.TopologicalSorter({folder: uses(folder) for folder in FOLDERS}).static_order()
    assert sorted(order) == FOLDERS


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_includes_only_what_it_uses(folder):
    assert included_by(ROOT / "src" / folder) <= reach(folder)


def test_reports_measure_nothing_and_backends_see_nothing_of_the_core():
    assert not reach("report") & {"measure", "jobs"}
    assert not included_by(ROOT / "backends")
