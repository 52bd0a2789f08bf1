"""A folder includes just what its CMakeLists.txt says that it uses, and no folder uses itself."""

import graphlib
import re

import pytest

from tests.support.product import ROOT

SOURCE = ROOT / "src"
PLACES = {path.parent.name: path.parent for path in SOURCE.rglob("CMakeLists.txt")}
PLACES["formats"] = ROOT / "formats"
FOLDERS = sorted(PLACES)


def uses(folder):
    text = (PLACES[folder] / "CMakeLists.txt").read_text()
    return set(" ".join(re.findall(r"USES((?:\s+[a-z]+)+)", text)).split())


def reach(folder):
    return {folder}.union(*map(reach, uses(folder)))


def included_by(folder):
    texts = (path.read_text() for path in folder.rglob("*") if path.suffix in (".h", ".cpp"))
    names = {name for text in texts for name in re.findall(r'#include "(?:front/)?(\w+)/', text)}
    return names & set(FOLDERS)


def test_the_folders_form_no_circle():
    order = graphlib.TopologicalSorter({folder: uses(folder) for folder in FOLDERS}).static_order()
    assert sorted(order) == FOLDERS


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_folder_includes_only_what_it_uses(folder):
    assert included_by(PLACES[folder]) - {folder} == uses(folder)


def test_reports_measure_nothing_and_backends_see_nothing_of_the_core():
    assert not reach("report") & {"measure", "jobs"}
    assert included_by(ROOT / "backends") == {"formats"}


def test_formats_alone_reads_protobuf_and_flatbuffers():
    readers = re.compile(r"pbf_reader|flatbuffers::(Verifier|Table|GetRoot)")
    for path in [*SOURCE.rglob("*"), *(ROOT / "backends").rglob("*")]:
        assert path.suffix not in (".h", ".cpp") or not readers.search(path.read_text()), path


def test_reports_decide_nothing_and_the_result_is_plain_data():
    assert "conclusion" not in reach("report")
    assert reach("result") <= {"result", "base", "os", "tensor", "graph", "formats"}


def test_the_architecture_page_lists_every_folder_and_no_other():
    listed = re.findall(r"`(src/[\w/]+|formats)/`", (ROOT / "docs/architecture.md").read_text())
    assert set(listed) == {str(place.relative_to(ROOT)) for place in PLACES.values()}
