"""Each rewrite against ONNX Runtime's result for the graph as it was. No converter runs here."""

import numpy as np
import onnx
import onnxruntime
import pytest

from converters import rewriting
from converters.graph import nodes_in
from converters.job import FINITE
from converters.rewrites import REWRITES
from tests.rewrites.patterns import PATTERNS, Pattern, attention, einsum, pool

CASES = [(name, index) for name, patterns in PATTERNS.items() for index in range(len(patterns))]


def inputs_for(model, seed):
    random = np.random.default_rng(seed)
    shapes = {
        v.name: [d.dim_value for d in v.type.tensor_type.shape.dim] for v in model.graph.input
    }
    return {
        name: random.integers(0, 2, shape) if name == "mask" else 2 * random.normal(size=shape)
        for name, shape in shapes.items()
    }


def outputs(model, inputs):
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    kinds = {v.name: v.type.tensor_type.elem_type for v in model.graph.input}
    to_numpy = onnx.helper.tensor_dtype_to_np_dtype
    return session.run(None, {n: v.astype(to_numpy(kinds[n])) for n, v in inputs.items()})


def rewritten(pattern, name):
    model = pattern.model()
    for index, node in enumerate(model.graph.node):
        node.name = f"node{index}"
    return rewriting.apply(model, [rewriting.Step(name)])


def check(pattern, name, seeds=range(4)):
    source, (model, made) = pattern.model(), rewritten(pattern, name)
    assert [item.step.rewrite for item in made] == [name]
    onnx.checker.check_model(model, full_check=True)
    assert pattern.gone not in {node.op_type for node in nodes_in(model.graph)}
    assert [v.name for v in model.graph.output] == [v.name for v in source.graph.output]
    for seed in seeds:
        inputs = inputs_for(source, seed)
        for want, got in zip(outputs(source, inputs), outputs(model, inputs), strict=True):
            assert got.shape == want.shape
            scale = np.nanmax(np.abs(want.astype(float)))
            limit = 1e-2 if made[0].limit else 2e-6
            np.testing.assert_allclose(got, want, rtol=0, atol=limit * scale)
    return model


def test_every_rewrite_has_a_pattern():
    assert set(PATTERNS) == set(REWRITES)


@pytest.mark.parametrize(("name", "index"), CASES)
def test_a_rewrite_gives_what_the_source_gives(name, index):
    check(PATTERNS[name][index], name)


def test_the_guards_condition_names_masked_rows_only_where_one_can_be_all_minus_infinity():
    assert rewritten(attention(-1e9), "nan_guard").made[0].conditions == {FINITE}
    assert "wholly masked" in min(rewritten(attention(-np.inf), "nan_guard").made[0].conditions)


def test_a_rewrite_that_fails_on_a_graph_is_left_out():
    text = """(float[1] x) => (float[1] y, string[2] labels)
        <string[2] labels = {"a", "b"}> {y = Relu(x)}"""
    assert rewritten(Pattern(text), "constant_outputs").made == []


def test_a_mask_keeps_the_casts_that_change_its_values():
    text = """(float[1,9] x) => (float[1,9] y) <int64 far = {100}, uint8 limit = {100}> {
        whole = Cast<to = 7>(x)  wide = Mul(whole, far)  wrapped = Cast<to = 2>(wide)
        high = Greater(wrapped, limit)  y = Cast<to = 1>(high) }"""
    check(Pattern(text, "Greater"), "float_masks")


def test_what_an_npu_refuses_is_gone():
    def graph(name, index=0):
        return onnx.shape_inference.infer_shapes(rewritten(PATTERNS[name][index], name).model).graph

    narrowed = graph("int32")
    kinds = {v.name: v.type.tensor_type.elem_type for v in (*narrowed.input, *narrowed.value_info)}
    for node in narrowed.node:
        if node.op_type in ("Add", "Sub", "Unsqueeze"):
            assert kinds[node.input[0]] == onnx.TensorProto.INT32
    merged = graph("matmul_five_axes")
    ranks = {v.name: len(v.type.tensor_type.shape.dim) for v in merged.value_info}
    assert [ranks[n] for node in merged.node if node.op_type == "MatMul" for n in node.input] == [
        3,
        3,
    ]
    assert [
        onnx.numpy_helper.to_array(t).tolist() for t in graph("negative_indices").initializer
    ] == [[3, 1]]
    assert rewritten(PATTERNS["opset_18"][0], "opset_18").model.opset_import[0].version == 18


@pytest.mark.parametrize("seed", range(30))
def test_any_einsum_without_a_diagonal(seed):
    random = np.random.default_rng(seed)
    sizes = dict(zip("abcde", random.integers(1, 4, 5).tolist(), strict=True))
    terms = ["".join(random.permutation(list(sizes))[: random.integers(1, 5)]) for _ in range(2)]
    result = "".join(random.permutation(sorted(set("".join(terms))))[: random.integers(1, 4)])
    shapes = [tuple(sizes[letter] for letter in term) for term in terms]
    check(einsum(f"{','.join(terms)}->{result}", *shapes), "einsum", [seed])


@pytest.mark.parametrize("seed", range(30))
def test_any_pool_with_padding(seed):
    random = np.random.default_rng(seed)
    kernel, strides = random.integers(2, 5, 2).tolist(), random.integers(1, 4, 2).tolist()
    pads = [1, *(int(random.integers(size)) for size in (kernel * 2)[1:])]
    if seed % 3 % 2:  # ONNX Runtime mixes up the axes of the padding that it counts.
        pads = [1] * 4
    kind, extra = [("MaxPool", ""), ("AveragePool", f", count_include_pad = {seed % 3 % 2}")][
        seed % 2
    ]
    text = (
        f"kernel_shape = {kernel}, strides = {strides}, pads = {pads}, ceil_mode = {seed // 2 % 2}"
    )
    open_sizes = pool(kind, ("h", "w"), text + extra)
    check(open_sizes._replace(text=open_sizes.text.replace("'", "")), "padded_pool", [seed])
