"""`diverge` where a layer gives another size, and where a model is deep."""

import pytest

from bench.depth import chain
from tests.models.networks import noise
from tests.support.product import onnx_of, result, save

POOL = "MaxPool<kernel_shape = [2,2], strides = [2,2], ceil_mode = {}>(before)"
RESIZE = """Resize<mode = "nearest", nearest_mode = "floor", cubic_coeff_a = -0.75,
    coordinate_transformation_mode = "asymmetric">(before, , {})"""
# For each kind: the right layer, and one that gives another size.
LAYERS = {
    "MaxPool": (POOL.format(0), POOL.format(1)),
    "Resize": (RESIZE.format("twice"), RESIZE.format("thrice")),
    "Slice": ("Slice(before, one, five, two)", "Slice(before, one, six, two)"),
}


def network(path, layer, head):
    """With the wrong pool its output, 6x7x8, has the values and the sizes of the right conv's."""
    text = f"""(float[1,6,13,15] x) => (float[a,b,c,d] y)
        <float[4] twice = {{1, 1, 2, 2}}, float[4] thrice = {{1, 1, 3, 3}},
         int64[1] one = {{1}}, int64[1] two = {{2}}, int64[1] five = {{5}}, int64[1] six = {{6}}> {{
        before = Sigmoid(x)
        odd = {layer}
        conv = Conv(odd, w)
        y = {head}(conv) }}"""
    return onnx_of(path, text, w=abs(noise(8, 6, 1, 1)) / 5)


@pytest.mark.parametrize("head", ["Relu", "GlobalAveragePool"])
@pytest.mark.parametrize("kind", LAYERS)
def test_the_layer_that_gives_another_size_is_named(kind, head):
    right, wrong = (network(f"{i}.onnx", layer, head) for i, layer in enumerate(LAYERS[kind]))
    got = result("diverge", right, wrong, "--max-rel-l2", 1e-9, status=1)
    assert (got["first"]["tensor"], got["first"]["type"]) == ("odd", kind)
    assert "shapes do not fit" in got["first"]["reason"]
    assert [layer["counterpart"] for layer in got["layers"] if layer["tensor"] == "conv"] == [None]


@pytest.mark.parametrize("kind", ["MaxPool", "Resize"])
@pytest.mark.parametrize("target", ["mnn", "ncnn", "tflite", "ms"])
def test_it_is_named_in_a_port_that_has_other_names_and_layouts(kind, target):
    right, wrong = (network(f"{i}.onnx", layer, "Relu") for i, layer in enumerate(LAYERS[kind]))
    port = result("convert", wrong, "--to", target, "--out", "out")["cases"][0]["model"]
    assert result("diverge", right, port, status=1)["first"]["tensor"] == "odd"


def test_a_deep_model_has_every_layer_paired_before_and_after_its_fault():
    got = result("diverge", save("a.onnx", chain(400)), save("b.onnx", chain(400, 250)), status=1)
    assert got["first"]["tensor"] == "t250"
    pairs = [(layer["tensor"], layer["counterpart"]) for layer in got["layers"]]
    assert all(own and own["tensor"] == name for name, own in pairs[:250])
    assert sum(bool(own) and own["tensor"] == name for name, own in pairs[250:]) > 100
