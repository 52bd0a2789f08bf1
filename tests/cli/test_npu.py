"""The NPU's commands against the doubles, and reading .om files."""

import json
import struct
from pathlib import Path

import numpy as np
import pytest

from tests.models import hiai
from tests.support.product import (
    BUILD,
    EMULATOR,
    call,
    case,
    cases,
    notes,
    refusal,
    result,
    small_model,
)

DOUBLE = {"LD_LIBRARY_PATH": str(BUILD / "test-plugins/hiai/plain")}
OLD_SYSTEM = {"LD_LIBRARY_PATH": str(BUILD / "test-plugins/hiai/old")}


@pytest.fixture
def om():
    return small_model("hiai", "conv")


@pytest.mark.parametrize("mode", [[], ["--in-process"]])
@pytest.mark.parametrize(
    ("name", "shape"), [("conv", []), ("two_way", []), ("dynamic", ["--shape", "1x3x5x7"])]
)
def test_an_om_model_is_checked_against_its_source_and_the_double_is_owned_up_to(name, shape, mode):
    item = case(
        small_model("hiai", name),
        "--reference",
        small_model("ort", name),
        *shape,
        *mode,
        env=DOUBLE,
    )
    assert (item["backend"], item["device"], item["accuracy"]["verdict"]) == ("hiai", "npu", "pass")
    assert "test double" in notes(item)
    assert item["accuracy"]["precision"] == "fp16"
    assert max(output["rel_l2"] for output in item["accuracy"]["outputs"]) < 1e-6


def test_a_figure_is_labelled_npu_only_when_the_npu_produced_it(om):
    assert case(om, "--option", "hiai.fallback=on", env=DOUBLE)["device"] == "unknown"
    Path("portable.om").write_bytes(hiai.conv(engines=[]))
    assert case("portable.om", "--option", "hiai.execute_device=cpu", env=DOUBLE)["device"] == "cpu"
    Path("cpu.om").write_bytes(hiai.conv(engines=["CPUCL"]))
    assert case("cpu.om", env=DOUBLE)["device"] == "cpu"


def test_the_first_load_and_the_cached_ones_stand_apart(om):
    cache = ["--option", "hiai.cache=on", "--option", "hiai.cache_dir=cache"]
    (item,) = result("run", om, *cache, "--rounds", 3, "--time", 0, env=DOUBLE)["cases"]
    assert (item["first_load_ms"] + 2 * item["cached_load_ms"]) / 3 == pytest.approx(
        item["stages_ms"]["load_model"]["avg"]
    )
    assert case(om, env=DOUBLE)["first_load_ms"] is None


def test_profiling_shows_the_stages_and_the_operators(om):
    np.ones(243, np.float32).tofile("input.bin")
    got = result("profile", om, "--input", "input.bin", "--time", 0, env=DOUBLE)["profiles"][0]
    assert [op["mean_us"] for op in got["operators"]] == [10, 60, 30]
    assert [got[stage]["mean_us"] for stage in ("load", "inference", "unload")] == [2000, 150, 500]
    assert any("test double" in note for note in got["notes"])


def test_layer_dumps_are_kept_and_listed(om):
    item = case(om, "--dump", "dump", "--option", "hiai.dump=layers", env=DOUBLE)
    (kept,) = item["artifacts"]
    assert Path(kept).read_bytes() == np.load(Path(item["dump_dir"], "y.npy")).tobytes()
    assert "--dump" in refusal("run", om, "--option", "hiai.dump=layers")


def test_an_older_system_runs_models_and_says_what_it_lacks(om):
    assert case(om, env=OLD_SYSTEM)["status"] == "ok"
    assert "HMS_HiAIOptions_SetOmOptions" in call("profile", om, status=1, env=OLD_SYSTEM).stderr


def test_doctor_lists_the_npu_and_runs_the_self_test():
    npu = result("doctor", env=DOUBLE)["runtimes"][-1]
    assert npu["devices"] == [{"kind": "npu", "name": "HIAI_F", "driver": None, "software": False}]
    assert list(npu["self_test"].values()) == ["pass", "pass"]
    assert (
        "RunSync failed"
        in call(
            "doctor", status=1, env=DOUBLE | {"NPU_DOUBLE_FAIL": "OH_NNExecutor_RunSync"}
        ).stdout
    )


@pytest.mark.parametrize(("name", "second"), [("NPU_kirin", "npu"), ("OtherMaker", "cpu")])
@pytest.mark.skipif(bool(EMULATOR), reason="the double wraps a runtime for x86-64")
def test_mslite_on_a_phone_gives_a_row_a_device_and_says_if_nothing_was_offloaded(name, second):
    phone = {
        "NNGAUGE_PLUGIN_DIR": str(BUILD / "test-plugins/mslite_ndk"),
        "MS_DOUBLE_DEVICES": name,
    }
    items = cases(
        small_model("mslite", "conv"), "--reference", small_model("ort", "conv"), env=phone
    )
    assert [item["device"] for item in items] == ["cpu", second]
    assert ("offloaded nothing" in notes(items[1])) == (second == "cpu")


def test_inspect_skips_a_custom_prefix_and_reads_only_the_header_if_encrypted():
    whole = hiai.conv()
    Path("prefixed.om").write_bytes(
        b"CUST" + struct.pack("<II2sI3s", 5, 2, b"id", 3, b"abc") + whole
    )
    assert result("inspect", "prefixed.om")["inputs"][0]["name"] == "x"
    Path("secret.om").write_bytes(whole[:80] + b"\1" + whole[81:256] + bytes(len(whole) - 256))
    got = result("inspect", "secret.om")
    assert (got["header"]["encrypted"], got["inputs"]) == (True, [])


@pytest.mark.parametrize(
    ("start", "name"),
    [(b"PICO", "HiSilicon"), (b"PK\3\4manifest.json", "OM2"), (b"\x1a\xfd\x4a\x31", "third party")],
)
def test_inspect_names_the_other_formats_that_are_called_om(start, name):
    Path("other.om").write_bytes(start + bytes(400))
    assert name in refusal("inspect", "other.om")


def test_inspect_says_which_parts_run_where():
    Path("mixed.OMC").write_bytes(hiai.conv(engines=["NPUCL", "CPUCL"]))
    got = result("inspect", "mixed.OMC")
    assert [part["device"] for part in got["placement"]] == ["npu", "cpu"]
    assert (got["nested_operators"], got["weight_bytes"]) == ({"Convolution": 2}, 170 * 4)
    assert got["outputs"][0]["shape"] == [1, 6, 9, 9]


@pytest.mark.parametrize("kept", [0, 100, 258, 300, -1])
def test_inspect_refuses_a_file_that_is_cut(kept):
    Path("cut.om").write_bytes(hiai.conv()[:kept])
    assert "cut.om" in refusal("inspect", "cut.om")


def test_the_real_om_files_match_an_independent_reader(shared):
    expected = json.loads((shared / "om/EXPECTED.json").read_text())
    del expected["_notes"]
    assert len(expected) == 10
    for name, facts in expected.items():
        got, (model,) = result("inspect", shared / "om" / name), facts["models"]
        assert got["sha256"] == facts["sha256"]
        assert [(p["type"], p["size"]) for p in got["partitions"]] == [
            (p["type"], p["size"]) for p in model["partitions"]
        ]
        assert got["operators"] == model["graphs"][0]["op_types"]
        nested = model["graphs"][1:] + model["nested_graphs"]
        assert sum(got["nested_operators"].values()) == sum(graph["op_count"] for graph in nested)
        for side, key in (("inputs", "name"), ("outputs", "src_name")):
            assert [(t["name"], t["dtype"], t["shape"]) for t in got[side]] == [
                (t[key], t["dtype"], t["shape"]) for t in model[side]
            ], name
        targets = [
            op.get("compiled_target", {}).get("sections", []) for op in model.get("graph_ops", [])
        ]
        assert [
            [(s["type"], s["size"]) for s in t["sections"]] for t in got["compiled_targets"]
        ] == [[(s["type"], s["len"]) for s in sections] for sections in targets]
