"""Picture files against Pillow, and folders of them as people keep them."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.support.checks import graph, node
from tests.support.product import call, case, notes, one_node, refusal, result

PIXELS = np.random.default_rng(0).integers(0, 256, (13, 18, 3), np.uint8)
PICTURE = Image.fromarray(PIXELS)
DEPTH = np.random.default_rng(0).integers(0, 65536, (13, 18), np.uint16)


def read(name, *flags):
    call("tensor", name, "read.npy", *flags)
    values = np.load("read.npy")
    Path("read.npy").unlink()
    return values


@pytest.mark.parametrize(
    ("name", "mode", "how"),
    [
        *(("p.bmp", mode, {}) for mode in ("RGB", "RGBA", "P", "L", "1")),
        ("p.webp", "RGB", {"lossless": True}),
        ("p.WEBP", "RGB", {"quality": 70}),
        ("p.webp", "RGBA", {}),
        ("p.jfif", "RGB", {}),
        ("p.jpg", "CMYK", {}),
        ("p.png", "RGB", {"format": "WEBP"}),
    ],
)
def test_a_picture_has_pillows_pixels_and_a_cut_one_is_refused(name, mode, how):
    PICTURE.convert(mode).save(name, **how)
    np.testing.assert_array_equal(read(name), Image.open(name).convert("RGB"))
    Path(name).write_bytes(Path(name).read_bytes()[:-30])
    assert name in refusal("tensor", name)


def test_black_ink_darkens_as_in_pillow():
    Image.frombytes("CMYK", (9, 8), PIXELS.tobytes()[:288]).save("p.jpg")
    np.testing.assert_array_equal(read("p.jpg"), Image.open("p.jpg").convert("RGB"))


def test_a_bmp_may_start_at_the_top():
    PICTURE.save("p.bmp")
    data = bytearray(Path("p.bmp").read_bytes())
    data[22:26] = (-13).to_bytes(4, "little", signed=True)
    Path("p.bmp").write_bytes(data)
    np.testing.assert_array_equal(read("p.bmp"), PIXELS[::-1])


def test_grey_is_pillows():
    PICTURE.save("p.png")
    grey = read("p.png", "--shape", "1x1x13x18", "--dtype", "uint8")
    np.testing.assert_array_equal(grey[0, 0], PICTURE.convert("L"))


def test_what_is_not_read_is_named():
    PICTURE.save("p.tiff")
    assert "TIFF" in refusal("tensor", "p.tiff")
    PICTURE.save("p.webp", save_all=True, append_images=[PICTURE.rotate(90)])
    assert "animation" in refusal("tensor", "p.webp")


@pytest.mark.parametrize(
    ("name", "orientation"), [*(("p.jpg", n) for n in range(1, 9)), ("p.png", 6), ("p.webp", 8)]
)
def test_exif_orientation_is_applied_and_said(name, orientation):
    exif = Image.Exif()
    exif[0x10F], exif[0x112] = "maker", orientation
    exif.endian = "<>"[orientation % 2]
    PICTURE.save(name, exif=exif)
    upright = np.asarray(ImageOps.exif_transpose(Image.open(name)))
    np.testing.assert_array_equal(read(name), upright)
    assert ("EXIF" in call("tensor", name).stdout) == (orientation != 1)
    item = case(one_node("m.onnx", "Relu", [1, *upright.shape]), "--input", name)
    assert ("EXIF" in notes(item), "resized" in notes(item)) == (orientation != 1, False)


def test_16_bits_are_kept():
    Image.fromarray(DEPTH).save("d.png")
    np.testing.assert_array_equal(read("d.png"), np.dstack([DEPTH] * 3), strict=True)
    whole = ["--shape", "1x1x13x18"]
    np.testing.assert_allclose(read("d.png", *whole)[0, 0], DEPTH / 65535, 1e-6)
    np.testing.assert_array_equal(read("d.png", *whole, "--scale", 1)[0, 0], DEPTH)
    np.testing.assert_array_equal(
        read("d.png", "--shape", "1x1x7x9", "--dtype", "uint16")[0, 0],
        Image.fromarray(DEPTH).resize((9, 7), Image.BILINEAR),
    )
    assert "16 bits" in refusal("tensor", "d.png", *whole, "--dtype", "uint8")


def save_white(name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (8, 8), "white").save(name)


def checked(*flags, status=0):
    model = one_node("m.onnx", "Relu", [1, 3, 13, 18])
    call_flags = ["--reference", model, "--rounds", 1, "--time", 0, "--input", "photos", *flags]
    return result("run", model, *call_flags, status=status)


def photos(count):
    Path("photos").mkdir()
    for index in range(count):
        PICTURE.rotate(index).save(f"photos/{index}.jpg")


def test_unreadable_samples_are_left_out_and_named():
    photos(6)
    Path("photos/0.jpg").write_bytes(b"")
    whole = Path("photos/3.jpg").read_bytes()
    Path("photos/3.jpg").write_bytes(whole[:-150] + whole[-2:])  # It starts and ends as it should.
    PICTURE.save("photos/7.tiff")
    got = checked()
    assert got["cases"][0]["accuracy"]["samples"]["count"] == 4
    said = notes(got["cases"][0])
    assert all(part in said for part in ("warning: 3 of 7", "0.jpg", "3.jpg", "TIFF"))


def test_a_set_that_is_mostly_unreadable_proves_nothing_and_one_that_is_wholly_is_refused():
    photos(3)
    for name in ("0.jpg", "1.jpg"):
        Path("photos", name).write_bytes(b"no picture")
    assert checked(status=3)["cases"][0]["accuracy"]["doubt"]["code"] == "most_samples_left_out"
    Path("photos/2.jpg").write_bytes(b"")
    assert "0.jpg" in refusal("run", "m.onnx", "--input", "photos")


def test_expected_files_dumps_and_labels_stay_in_step_with_the_readable_samples():
    for folder in ("in", "out"):
        Path(folder).mkdir()
    for index in range(6):
        for folder in ("in", "out"):
            np.save(f"{folder}/{index}.npy", np.eye(6, dtype=np.float32)[index : index + 1])
    for index in (1, 5):
        Path(f"in/{index}.npy").write_bytes(b"\x93NUMPY")
    np.savetxt("labels.txt", range(6), "%d")
    flags = [one_node("m.onnx", "Relu", [1, 6]), "--input", "in"]
    task = ["--task", "classes", "--labels", "labels.txt"]
    got = case(*flags, "--expect", "out", *task, "--dump", "dump", "--dump-all")["accuracy"]
    assert (got["samples"]["count"], got["task"]["truth"]["output"]) == (4, 1)
    assert case(*flags, "--reference", "dump")["accuracy"]["samples"]["count"] == 4


@pytest.mark.parametrize(
    ("pictures", "others"),
    [
        (["cat/1.jpg", "cat/x.png", "dog/1.bmp"], ["classes.txt", "dog/notes.txt"]),
        (["train/cat/1.jpg", "train/dog/1.jpg", "val/cat/1.webp"], []),
        (["images/1.jpg", "images/2.jpg"], ["labels/1.txt", "labels/2.txt", "data.yaml"]),
        (["images/train/1.jpg", "images/val/1.jpg"], ["labels/val/1.txt", "train.txt"]),
        (["train/images/1.jpg", "valid/images/1.jpg"], ["train/labels/1.txt", "README.txt"]),
        (["images/1.jpg", "images/2.jpg"], ["labels/1.png", "labels/2.png"]),
    ],
)
def test_a_data_sets_pictures_are_its_samples(pictures, others):
    Path("photos").mkdir()
    for name in pictures + others:
        Path("photos", name).parent.mkdir(parents=True, exist_ok=True)
        Path("photos", name).write_text("0 0.5 0.5 1 1\n")
    for name in pictures:
        PICTURE.save(f"photos/{name}")
    item = checked()["cases"][0]
    assert item["accuracy"]["samples"]["count"] == len(pictures)
    assert f"the first, {pictures[0]}," in notes(item)
    assert "warning" not in notes(item)


@pytest.mark.parametrize("form", ["set/{role}/{split}/1", "set/{split}/{role}/1"])
def test_yolo_labels_go_to_the_picture_of_their_own_split(form):
    for split in ("test", "train", "val"):
        save_white(form.format(role="images", split=split) + ".png")
    # The model always finds the left half. The test picture has no object, and so no file.
    for split in ("train", "val"):
        file = Path(form.format(role="labels", split=split) + ".txt")
        file.parent.mkdir(parents=True)
        file.write_text("0 0.25 0.5 0.5 1\n")
    nodes = [node("ReduceMax", ["x"], ["one"], keepdims=0), node("Mul", ["one", "box"], ["y"])]
    box = np.float32([[0, 0, 4, 8, 0.9, 0]])
    model = graph("m.onnx", nodes, {"x": [1, 3, 8, 8]}, {"y": [1, 6]}, box=box)
    flags = ["--input", "set", "--task", "boxes", "--decode", "rows", "--labels", "set"]
    truth = case(model, "--reference", model, *flags)["accuracy"]["task"]["truth"]
    assert truth["output"] == pytest.approx(2 / 3)  # The precision, with one false box of three.


def test_the_faults_that_were_reported(shared):
    folder = shared / "faults"
    wanted = Image.open(folder / "picture.png")
    for name in ("picture.bmp", "picture.webp"):
        np.testing.assert_array_equal(read(folder / name), wanted)
    assert "TIFF" in refusal("tensor", folder / "picture.tiff")
    for name in ("picture-cmyk.jpg", "picture-turned.jpg"):
        upright = ImageOps.exif_transpose(Image.open(folder / name)).convert("RGB")
        np.testing.assert_array_equal(read(folder / name), upright)
    assert np.unique(read(folder / "depth16.png")).tolist() == list(range(384))
