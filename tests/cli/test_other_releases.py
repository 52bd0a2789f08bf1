"""LiteRT and MNN are called through declarations of ours, which fit one release of each."""

import os

import pytest

from tests.support.product import BUILD, ONCE, result, tinynet

RELEASES = BUILD / "test-plugins"


def only_case(backend, *flags, **env):
    (case,) = result("run", tinynet(backend), *ONCE, *flags, env=env, status=None)["cases"]
    return case


@pytest.mark.parametrize("flags", [[], ["--in-process"]])
@pytest.mark.parametrize(("release", "entries"), [("litert_older", 0), ("litert_newer", 169)])
def test_another_litert_is_refused_without_being_called(release, entries, flags):
    case = only_case("tflite", *flags, LD_LIBRARY_PATH=str(RELEASES / release))
    assert case["status"] == "unavailable"
    assert f"{RELEASES / release}/libLiteRt.so is not LiteRT 2.2.0" in case["error"]
    assert f"{entries} entries" in case["error"]
    assert "NNGAUGE_TFLITE_ROOT" in case["error"]


@pytest.mark.skipif("NNGAUGE_SANITIZER" in os.environ, reason="a sanitizer must be loaded first")
def test_another_mnn_is_refused():
    case = only_case("mnn", LD_PRELOAD=str(RELEASES / "mnn_newer/libMNN.so"))
    assert case["status"] == "unavailable"
    assert all(part in case["error"] for part in ["3.7.0", "3.6.1", "NNGAUGE_MNN_ROOT"])
