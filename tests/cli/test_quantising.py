"""int8 on every runtime, and the search for the layers to keep. tests/arm has fp16-mixed."""

import itertools
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx.helper import make_node as node

from converters.fewest import find_fewest
from converters.quantisers.counterparts import PortLayer, SourceNode, match, summary_of
from tests.support.checks import graph, normal, samples, warnings
from tests.support.product import call, case, onnx_of, python_outputs, refusal, result

TARGETS = ["mnn", "ncnn", "tflite", "ms", "onnx"]
PICTURE = [1, 3, 12, 16]


def convert(model, to, variants, *flags, **how):
    return result("convert", model, "--to", to, "--variants", variants, "--out=out", *flags, **how)


def pictures(count=8):
    return samples(normal(*PICTURE, seed=seed) for seed in range(count))


def conv(name, source):
    return node("Conv", [source, f"{name}.w", f"{name}.b"], [name], name, pads=[1] * 4)


def conv_weights(*names, size=32):
    weights = {}
    for seed, name in enumerate(names):
        inputs = size if seed else 3
        weights[f"{name}.w"] = normal(size, inputs, 3, 3, seed=seed) / np.float32(2 * inputs**0.5)
        weights[f"{name}.b"] = normal(size, seed=seed) / 4
    return weights


def residual():
    """A pool and a sum with its ReLU lie between the layers."""
    nodes = [
        conv("a", "x"),
        node("Relu", ["a"], ["lit"]),
        node("MaxPool", ["lit"], ["pooled"], kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4),
        conv("b", "pooled"),
        node("Add", ["b", "pooled"], ["sum"]),
        node("Relu", ["sum"], ["joined"]),
        conv("y", "joined"),
    ]
    return graph("m.onnx", nodes, {"x": PICTURE}, {"y": [1, 32, 6, 8]}, **conv_weights(*"aby"))


def with_a_huge_channel():
    """`loud` writes one channel 1,000 times as large as the others, and `quiet` ignores it. An int8
    tensor between them has steps larger than all that matters.
    """
    names = ["a", "b", "loud", "quiet", "e", "y"]
    weights = conv_weights(*names)
    weights["loud.w"][0] *= 1000
    weights["quiet.w"][:, 0] = 0
    weights |= {name: weights[name][:1] for name in ("y.w", "y.b")}
    nodes = [conv(name, source) for source, name in itertools.pairwise(["x", *names])]
    return graph("m.onnx", nodes, {"x": PICTURE}, {"y": [1, 1, 12, 16]}, **weights)


def encoder():
    """One of its tokens is 100 times as large as the others."""
    table = normal(200, 64)
    table[::8] *= 100
    Path("samples").mkdir()
    for seed in range(4):
        np.save(f"samples/{seed}.npy", np.arange(seed * 8, seed * 8 + 8)[None])
    return onnx_of(
        "m.onnx",
        """(int64[1,8] ids) => (float[1,8,64] y) {
            rows = Gather(table, ids)  wide = MatMul(rows, up)
            lit = Relu(wide)  y = MatMul(lit, down)
        }""",
        table=table,
        up=normal(64, 200, seed=1),
        down=normal(200, 64, seed=2),
    )


def test_int8_is_right_and_small_on_every_runtime_by_samples_that_it_did_not_see():
    source = residual()
    got = convert(source, "all", "int8", "--input", pictures())
    assert [conversion["target"] for conversion in got["conversions"]] == TARGETS
    for item, conversion in zip(got["cases"], got["conversions"], strict=True):
        assert (item["status"], item["weights"]) == ("ok", "int8")
        # Each of four tensors is rounded to 1/255 of some eight deviations, or twice that.
        assert 0.003 < item["accuracy"]["outputs"][0]["rel_l2"] < 0.06
        assert item["size_bytes"] < 0.4 * Path(source).stat().st_size
        assert conversion["calibration"] == {"samples": 4, "unseen": 4}
        assert item["accuracy"]["samples"]["count"] == 4
        assert item["accuracy"]["samples"]["worst"] in {"s1.npy", "s3.npy", "s5.npy", "s7.npy"}
    assert "--input" in refusal("convert", source, "--to=mnn", "--variants=int8-mixed", "--out=out")


def test_values_that_calibration_did_not_see_fail_and_copies_do_not_count_as_unseen():
    source, quiet = residual(), normal(*PICTURE)
    folder = samples([quiet, quiet, 10 * normal(*PICTURE, seed=1), quiet])
    got = convert(source, "onnx", "int8", "--input", folder, status=1)
    assert got["conversions"][0]["calibration"] == {"samples": 1, "unseen": 1}
    assert got["cases"][0]["accuracy"]["samples"]["worst"] == "s2.npy"
    assert "try_int8_mixed" in warnings(got)
    got = convert(source, "onnx", "int8-mixed", "--input", samples([quiet] * 3, "same"), status=3)
    assert "calibrated_on_one_input" in warnings(got)
    assert got["conversions"][0]["mixing"]["end"] == "not_searched"


def test_a_port_that_is_wrong_for_a_calibration_sample_does_not_pass():
    """The first sample sets the range, in which the third is all but zero."""
    nodes = [node("Conv", ["x", "w"], ["y"])]
    source = graph("m.onnx", nodes, {"x": PICTURE}, {"y": [1, 8, 12, 16]}, w=normal(8, 3, 1, 1))
    folder = samples(size * normal(*PICTURE, seed=i) for i, size in enumerate([1.3, 1, 0.01, 1]))
    (item,) = convert(source, "onnx", "int8", "--input", folder, status=1)["cases"]
    assert item["accuracy"]["samples"]["worst"] == "s2.npy"


def test_dynamic_and_weights_need_no_samples_and_a_lacking_variant_is_a_row():
    got = convert(residual(), "all", "int8-dynamic,int8-weights,fp16-mixed", status=3)
    rows = {
        (c["target"], c["variant"]): i
        for c, i in zip(got["conversions"], got["cases"], strict=True)
    }
    assert len(rows) == 15
    for (target, variant), item in rows.items():
        if variant == "fp16-mixed":
            assert item["status"] == ("unproven" if target == "ncnn" else "unavailable")
        elif target == "ncnn" or (target, variant) == ("ms", "int8-dynamic"):
            assert (item["status"], bool(item["error"])) == ("unavailable", True)
        else:
            assert (item["status"], item["weights"]) == ("ok", "int8")
    assert rows["mnn", "int8-dynamic"]["effective"]["precision"] == "int8"
    assert rows["mnn", "int8-weights"]["effective"]["precision"] == "fp32"
    assert "--on arm" in next(w["text"] for w in got["warnings"] if w["code"] == "fp16_no_effect")


def test_a_table_shrinks_too_and_each_token_has_a_scale_of_its_own():
    source = encoder()
    got = convert(source, "mnn,tflite,onnx", "int8-dynamic", "--input=samples")
    assert all(item["size_bytes"] < 0.35 * Path(source).stat().st_size for item in got["cases"])
    ids = np.load("samples/0.npy")
    (want,), (found,) = (python_outputs(m, ids=ids) for m in (source, got["cases"][-1]["model"]))
    assert (np.linalg.norm(found - want, axis=-1) / np.linalg.norm(want, axis=-1)).max() < 0.03
    assert convert(source, "ncnn", "int8-dynamic", "--input=samples")["cases"][0]["status"] == "ok"


def test_the_search_keeps_the_layers_around_a_huge_channel_on_every_runtime():
    source, folder = with_a_huge_channel(), pictures(4)
    got = convert(source, "all", "int8-mixed", "--input", folder, "--md=r.md")
    for item, conversion in zip(got["cases"], got["conversions"], strict=True):
        kept, mixing = conversion["kept_in_float"], conversion["mixing"]
        assert "quiet" in kept
        assert len(kept) <= 3
        assert all(
            (one["harm"] > 0.5) == (one["name"] in ("loud", "quiet")) for one in mixing["kept"]
        )
        first, chosen = mixing["tries"][0], mixing["tries"][mixing["chosen"]]
        assert (mixing["layers"], first["kept"], first["status"]) == (6, 0, "inaccurate")
        assert (chosen["kept"], chosen["status"]) == (len(kept), "ok")
        assert chosen["speedup"]["ci95"]
        later = case(item["model"], "--reference", source, "--input", folder)
        assert (later["status"], later["weights"]) == ("ok", "int8")
    # ncnn does not round a layer's output unless the next one is in int8 too.
    assert got["conversions"][1]["kept_in_float"] == ["quiet"]
    assert "keeps in float" in Path("r.md").read_text()


def test_a_port_with_little_in_int8_gets_the_limits_that_run_gives_it():
    source = onnx_of(
        "m.onnx",
        "(float[8,32] x) => (float[8,32] y) { a = Mul(x, k)  b = MatMul(a, w)  y = Add(b, c) }",
        k=np.tile(np.float32([24] + [1] * 31), (8, 1)),
        w=normal(32, 32) * (np.arange(32) > 0)[:, None],
        c=np.zeros((8, 32), np.float32),
    )
    folder = samples(normal(8, 32, seed=seed) for seed in range(4))
    (made,) = convert(source, "onnx", "int8", "--input", folder, status=None)["cases"]
    later = case(made["model"], "--reference", source, "--input", folder, status=None)
    assert made["accuracy"]["precision"] == later["accuracy"]["precision"]


def test_the_search_goes_on_where_keeping_the_large_layers_tightens_the_limits():
    nodes, weights, outputs = [], {}, {}
    for name, width, loudness in zip(
        "abcdef", [200, 200, 16, 16, 16, 16], [300, 200, 60, 1, 1, 1], strict=True
    ):
        weights[f"w{name}"] = normal(64, width, seed=ord(name)) * (np.arange(64) > 0)[:, None]
        weights[f"k{name}"] = np.float32([loudness] + [1.01] * 63)
        nodes.append(node("Mul", ["x", f"k{name}"], [f"m{name}"]))
        nodes.append(node("MatMul", [f"m{name}", f"w{name}"], [name], name))
        outputs[name] = [32, width]
    source = graph("m.onnx", nodes, {"x": [32, 64]}, outputs, **weights)
    folder = samples(normal(32, 64, seed=seed) for seed in range(6))
    (made,) = convert(source, "onnx", "int8-mixed", "--input", folder)["conversions"]
    assert sorted(made["kept_in_float"]) == ["a", "b", "c"]


def test_shared_gemm_weights_and_grouped_transposed_convolutions_are_quantised():
    gemms = """(float[1,32] x) => (float[1,32] y) {
        a = Gemm<transB=1>(x, w, b)  t = Tanh(a)
        y = Gemm<transB=1, alpha=2.0, beta=0.5>(t, w, b) }"""
    source = onnx_of("g.onnx", gemms, w=normal(32, 32) / 6, b=normal(32))
    got = convert(source, "onnx", "int8-dynamic")
    assert got["cases"][0]["accuracy"]["outputs"][0]["rel_l2"] < 0.03
    assert "int8_on_noise" in warnings(got)
    grouped = """(float[1,3,12,16] x) => (float[1,8,24,32] y) {
        a = Conv(x, v)  y = ConvTranspose<group=2, strides=[2,2]>(a, w, b) }"""
    source = onnx_of("t.onnx", grouped, v=normal(8, 3, 1, 1), w=normal(8, 4, 2, 2), b=normal(8))
    got = convert(source, "onnx", "int8,int8-dynamic", "--input", pictures(4))
    assert [item["weights"] for item in got["cases"]] == ["int8", "int8"]


def test_an_old_operator_set_is_ranked_for_fp16():
    nodes = [conv("a", "x"), node("Clip", ["a"], ["lit"]), conv("y", "lit")]
    model = onnx.load(
        graph("m.onnx", nodes, {"x": PICTURE}, {"y": [1, 32, 12, 16]}, **conv_weights(*"ay"))
    )
    model.opset_import[0].version = 10
    model.graph.node[1].CopyFrom(node("Clip", ["a"], ["lit"], min=0.0, max=6.0))
    onnx.save(model, "m.onnx")
    (made,) = convert("m.onnx", "ncnn", "fp16-mixed", "--precision=fp32")["conversions"]
    assert made["mixing"]["layers"] == 3


def test_a_search_says_when_nothing_passes_or_its_time_is_up():
    flags = [residual(), "ncnn", "int8-mixed", "--input", pictures(4), "--max-rel-l2=1e-5"]
    got = convert(*flags, status=1)
    assert [one["kept"] for one in got["conversions"][0]["mixing"]["tries"]] == [0, 1, 2]
    assert "no_mix_passes" in [detail["code"] for detail in got["conclusion"]["details"]]
    assert got["cases"][0]["model"] == "out/m_int8-mixed.wrong.ncnn.param"
    assert "mixing_out_of_time" in warnings(convert(*flags, "--search-time=0", status=1))


def test_diverge_ranks_the_layers_by_the_error_that_they_add():
    source, folder = with_a_huge_channel(), pictures(4)
    for item in convert(source, "ncnn,tflite,onnx", "int8", "--input", folder, status=1)["cases"]:
        got = result("diverge", source, item["model"], "--input", folder, status=1)
        ranked = [got["layers"][index] for index in got["by_added_error"]]
        assert ranked[0]["tensor"] == "quiet"
        assert ranked[0]["added"] ** 2 == pytest.approx(
            ranked[0]["rel_l2"] ** 2 - ranked[0]["inherited"] ** 2
        )
    printed = call("diverge", source, item["model"], "--input", folder, status=1).stdout
    assert "Layers that add the most error" in printed
    assert result("diverge", source, source, "--threads=2")["by_added_error"] == []


def test_tune_finds_a_mixed_port_where_only_that_is_small_enough():
    source = with_a_huge_channel()
    limit = 0.49 * Path(source).stat().st_size / 2**20
    flags = ["--to=ncnn", "--threads=1", "--time=0.2", "--max-size", limit]
    got = result("tune", source, "--input", pictures(4), *flags)
    best = got["cases"][got["best"]]
    assert Path(best["model"]).name == "m_int8-mixed.ncnn.param"
    assert "kept in float: quiet" in best["notes"]


def test_names_that_a_settings_file_would_split_are_kept_too():
    model = onnx.load(with_a_huge_channel())
    for layer in model.graph.node:
        layer.name = f"block #1, {layer.name}=(a|b)"
    onnx.save(model, "m.onnx")
    (made,) = convert("m.onnx", "ms", "int8-mixed", "--input", pictures(2))["conversions"]
    assert "block #1, quiet=(a|b)" in made["kept_in_float"]


@pytest.mark.parametrize("seed", range(40))
def test_the_order_of_tries_ends_at_the_layers_that_are_needed(seed):
    random = np.random.default_rng(seed)
    count = int(random.integers(2, 200))
    needed = set(random.integers(0, min(count - 1, 13), random.integers(0, 4)).tolist())
    tried = []

    def passes(kept):
        tried.append(set(kept))
        return needed <= set(kept)

    find_fewest(count, passes)
    assert [kept for kept in tried if needed <= kept][-1] == needed
    assert len(tried) <= 2 * np.log2(count) + 14


def test_layers_are_matched_across_fusion_layout_and_helpers():
    first, last = normal(4, 6), normal(4, 6, seed=1)
    lit = np.maximum(first, 0)
    nodes = [
        SourceNode(name, "", [source], [name], summary_of(values))
        for name, source, values in (("a", "x", first), ("relu", "a", lit), ("b", "relu", last))
    ]
    layers = [
        PortLayer(name, [source], [name], [summary_of(values)])
        for name, source, values in (
            ("1", "x", lit.T),
            ("pad", "1", np.pad(lit, 1)),
            ("2", "pad", last),
        )
    ]
    assert match(nodes, layers) == {"a": {"1"}, "relu": {"1"}, "b": {"pad", "2"}}
