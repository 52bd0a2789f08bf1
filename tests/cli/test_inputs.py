"""Tensors as people have them, and dumps."""

import json
import shutil
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import numpy_helper
from PIL import Image

from tests.models import networks
from tests.support.product import (
    EXAMPLE,
    TINYNET,
    call,
    case,
    cases,
    notes,
    one_node,
    refusal,
    result,
    save,
    small_model,
)

VALUES = np.float32([[1.5, -2.25, 3e-3], [4, 5.5, -6e4]])
TYPES = [
    "bool",
    *(f"{kind}{bits}" for kind in ("int", "uint") for bits in (8, 16, 32, 64)),
    "float16",
    "float32",
    "float64",
]


def fed(model, *flags, name="x"):
    """What the model's input really was."""
    return np.load(Path(case(model, *flags, "--dump", "dump")["dump_dir"], f"{name}.npy"))


@pytest.fixture
def copy():
    return small_model("ort", "copy_float32")


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize(("order", "ends"), [("C", "<"), ("F", ">")])
def test_npy_of_every_type_order_and_endianness(dtype, order, ends):
    values = (np.arange(24).reshape(2, 3, 4) % 5).astype(
        np.dtype(dtype).newbyteorder(ends), order=order
    )
    np.save("in.npy", values)
    call("tensor", "in.npy", "out.npy")
    assert np.load("out.npy").dtype == dtype
    np.testing.assert_array_equal(np.load("out.npy"), values)


def test_npz_pb_and_raw_files(copy):
    np.savez_compressed("a.npz", x=VALUES)
    Path("a.pb").write_bytes(numpy_helper.from_array(VALUES).SerializeToString())
    VALUES.tofile("a.input")
    for name in ("a.npz", "a.pb", "a.input"):
        np.testing.assert_array_equal(fed(copy, "--input", name), VALUES)


@pytest.mark.parametrize(
    "text",
    [
        "1.5\n-2.25\n0.003\n4\n5.5\n-60000",
        "\ufeff1.5,-2.25,3e-3\r\n\r\n4,5.5,-6E4\r\n",
        "1.5;-2.25;0.003\n4;5.5;-60000\n;;\n",
        "Layer 3 output\n1.5\t-2.25\t0.003\n4\t5.5\t-60000\n",
        "[[ 1.5, -2.25, 0.003],\n [ 4., +5.5, -6.e+04]]",
    ],
)
def test_text_as_people_save_it(copy, text):
    Path("x.TXT").write_bytes(text.encode())
    np.testing.assert_array_equal(fed(copy, "--input", "x.TXT"), VALUES)


def test_a_bad_token_or_count_is_an_error_with_its_place(copy):
    Path("x.txt").write_text("1\n2\n3\n4f?\n5\n6\n")
    assert "x.txt: line 4" in refusal("run", copy, "--input", "x.txt")
    Path("x.txt").write_text("n/a,2.5,3\n4,5,6\n")
    assert "line 1" in refusal("tensor", "x.txt")
    Path("x.txt").write_text("1\n2\n3\n4\n5\n")
    assert all(
        part in case(copy, "--input", "x.txt", status=1)["error"]
        for part in ("x.txt", "5 values", "line 5", "needs 6")
    )
    Path("x.bin").write_bytes(bytes(32))
    assert all(
        part in case(copy, "--input", "x.bin", status=1)["error"] for part in ("x.bin", "32", "24")
    )


def test_a_picture_is_prepared_as_pillow_would_in_the_models_layout():
    pixels = np.random.default_rng(0).integers(0, 256, (30, 40, 3), np.uint8)
    Image.fromarray(pixels).save("p.png")
    resized = np.asarray(Image.fromarray(pixels).resize((8, 6), Image.BILINEAR), np.float32)
    flags = ["--input", "p.png", "--bgr", "--mean", "100,110,120", "--scale", "0.5"]
    wanted = (resized[None, :, :, ::-1] - [100, 110, 120]) * 0.5
    np.testing.assert_allclose(
        fed(one_node("last.onnx", "Relu", [1, 6, 8, 3]), *flags), wanted, atol=1e-5
    )
    np.testing.assert_allclose(
        fed(one_node("first.onnx", "Relu", [1, 3, 6, 8]), *flags),
        wanted.transpose(0, 3, 1, 2),
        atol=1e-5,
    )
    assert "BGR" in notes(case("first.onnx", *flags))


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_has_pillows_pixels_and_a_cut_one_is_refused(progressive):
    pixels = np.random.default_rng(0).integers(0, 256, (30, 40, 3), np.uint8)
    Image.fromarray(pixels).save("p.JPG", progressive=progressive)
    call("tensor", "p.JPG", "p.npy")
    np.testing.assert_array_equal(np.load("p.npy"), Image.open("p.JPG"))
    Path("cut.jpg").write_bytes(Path("p.JPG").read_bytes()[:-200])
    assert "cut.jpg" in refusal("tensor", "cut.jpg")


def test_a_letterboxed_jpeg_keeps_its_proportions():
    Image.new("RGB", (40, 20), "white").save("p.jpg")
    column = fed(one_node("m.onnx", "Relu", [1, 3, 8, 8]), "--input", "p.jpg", "--letterbox")[
        0, 0, :, 0
    ]
    assert list(column > 0.99) == [False] * 2 + [True] * 4 + [False] * 2


def test_a_folder_with_a_file_for_each_input():
    Path("in").mkdir()
    for name, value in (("a", 5), ("b", 3)):
        np.save(f"in/{name}.npy", np.full((1, 4, 5, 6), value, np.float32))
    assert (fed(small_model("ort", "two_way"), "--input", "in", name="difference") == 2).all()


def test_a_folder_of_samples_gives_the_worst_and_the_agreement():
    Path("samples").mkdir()
    for index in range(12):
        scores = np.linspace(0.1, 1, 10, dtype=np.float32)[None]
        scores[0, 0] = {3: -2, 10: -50}.get(index, 0.1)
        np.save(f"samples/s{index}.npy", scores)
    models = [
        one_node("abs.onnx", "Abs", [1, 10]),
        "--reference",
        one_node("relu.onnx", "Relu", [1, 10]),
    ]
    samples = case(*models, "--input", "samples", status=1)["accuracy"]["samples"]
    assert (samples["count"], samples["failed"], samples["worst"]) == (12, 2, "s10.npy")
    assert (samples["agreement"][0]["top1"], samples["agreement"][0]["top5"]) == pytest.approx(
        (10 / 12, 1)
    )


def test_samples_of_different_shapes_run_a_dynamic_model():
    Path("samples").mkdir()
    for size in (4, 7, 5):
        np.save(f"samples/{size}.npy", np.ones((1, 3, size, size + 1), np.float32))
    item = case(
        small_model("mnn", "dynamic"),
        "--reference",
        small_model("ort", "dynamic"),
        "--input",
        "samples",
    )
    assert item["accuracy"]["samples"]["count"] == 3


def test_the_layout_of_harmonyos_apps_is_found_beside_the_models():
    Path("models").mkdir()
    Path("reference_data").mkdir()
    one_node("models/net_fp16.onnx", "Neg", [1, 4], names=("in:0", "out/0"))
    one_node("models/other.onnx", "Neg", [1, 4], names=("unknown", "out/0"))
    np.savetxt("reference_data/in_0.txt", [1, 2, 3, 4])
    np.savetxt("reference_data/net_out_0.txt", [-1, -2, -3, -4])
    np.savetxt("reference_data/out_0.txt", [-0.5] * 4)
    net, other = cases("models", status=3)
    assert (net["accuracy"]["verdict"], other["accuracy"]["verdict"]) == ("pass", "unproven")
    assert "net_out_0.txt" in notes(net)
    assert "warning" in notes(other)


def odd_names():
    names = ["a:0", "a/0", "../A_0", "张量"]
    nodes = [
        onnx.helper.make_node("Sub", names[:2], names[2:3]),
        onnx.helper.make_node("Exp", names[:1], names[3:]),
    ]
    ends = [networks.value(name, [2, 3]) for name in names]
    return save("odd.onnx", networks.model(nodes, ends[:2], ends[2:])), names


def test_two_tensors_may_not_claim_one_file():
    Path("data").mkdir()
    np.savetxt("data/a_0.txt", VALUES)
    assert "claim" in case(odd_names()[0], "--reference", "data", status=1)["error"]


@pytest.mark.parametrize("kind", ["npy", "raw", "text"])
def test_a_dump_keeps_exact_names_and_values_and_brings_its_inputs(kind):
    model, names = odd_names()
    folder = Path(
        case(
            model, "--seed", 7, "--input", "a:0=const:0.1", "--dump", "dump", "--dump-format", kind
        )["dump_dir"]
    )
    manifest = json.loads((folder / "manifest.json").read_text())
    entries = manifest["inputs"] + manifest["outputs"]
    assert [entry["name"] for entry in entries] == names
    assert len({entry["file"].lower() for entry in entries}) == len(list(folder.iterdir())) - 1 == 4
    shutil.move("dump", "elsewhere")
    assert [
        output["max_abs"]
        for output in case(model, "--reference", "elsewhere")["accuracy"]["outputs"]
    ] == [0, 0]


def test_an_onnx_dump_is_the_reference_for_the_other_runtimes():
    case(TINYNET, "--seed", 3, "--dump", "dump")
    assert [item["accuracy"]["verdict"] for item in cases(EXAMPLE, "--reference", "dump")] == [
        "pass"
    ] * 5
    assert "replace the reference" in refusal(
        "run", TINYNET, "--reference", "dump", "--dump", "dump"
    )


def test_each_case_has_a_dump_of_its_own(copy):
    assert (
        len({item["dump_dir"] for item in cases(copy, copy, "--threads", "1,2", "--dump", "dump")})
        == 4
    )


def test_tensor_makes_converts_and_shows():
    call("tensor", "const:7", "c.npy", "--shape", "2x3", "--dtype", "int16")
    np.testing.assert_array_equal(np.load("c.npy"), np.full((2, 3), 7, np.int16), strict=True)
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        call("tensor", "random:-2:2", f"{name}.bin", "--shape", "1x1000", "--seed", seed)
    assert Path("a.bin").read_bytes() == Path("b.bin").read_bytes() != Path("c.bin").read_bytes()
    values = np.fromfile("a.bin", np.float32)
    call("tensor", "a.bin", "a.txt")
    call("tensor", "a.txt", "a.pb", "--shape", "10x100", "--dtype", "float16")
    np.testing.assert_array_equal(
        numpy_helper.to_array(onnx.load_tensor("a.pb")),
        values.reshape(10, 100).astype(np.float16),
        strict=True,
    )
    (shown,) = result("tensor", "a.bin")["tensors"]
    assert [shown[key] for key in ("min", "max", "mean", "deviation")] == pytest.approx(
        [values.min(), values.max(), values.mean(), values.std()], rel=1e-5
    )
    assert shown["histogram"] == list(np.histogram(values.astype(float), 48)[0])
    assert "not overwritten" in refusal("tensor", "a.bin", "a.bin")


def test_a_long_text_is_read_in_pieces_with_the_same_values_and_line_numbers():
    values = np.random.default_rng(0).standard_normal(400_000, np.float32)
    lines = ["scores", *(f"{value:.9g}" for value in values)]
    Path("x.txt").write_text("\n".join(lines))
    call("tensor", "x.txt", "x.npy")
    np.testing.assert_array_equal(np.load("x.npy"), values)
    assert "line 400001" in refusal("tensor", "x.txt", "--shape", "2x3")
    Path("x.txt").write_text("\n".join([*lines, "oops"]))
    assert "line 400002" in refusal("tensor", "x.txt")
