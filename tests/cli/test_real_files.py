"""Models from the field, where ../shared has them."""

from pathlib import Path

import numpy as np
import pytest

from tests.support.product import call, case, cases, notes, result

SLIM = "ultraface/version-slim-320_simplified.onnx"
PHOTO = "derived/slim320_astronaut_input.npy"
PORTS = [
    "ultraface/slim-320.mnn",
    "ultraface/slim_320.param",
    "ultraface/version-slim-320_without_postprocessing.tflite",
]
SCORES = "scores=derived/slim320_astronaut_scores.npy"


@pytest.fixture(autouse=True)
def models_here(shared, own_folder):
    for folder in (shared / "models").iterdir():
        Path(folder.name).symlink_to(folder)


def verdicts(item):
    return {output["reference"]: output["verdict"] for output in item["accuracy"]["outputs"]}


def test_slim_agrees_in_four_formats_on_one_and_two_threads():
    items = cases(SLIM, *PORTS, "--reference", SLIM, "--input", PHOTO, "--threads", "1,2")
    assert [verdicts(item) for item in items] == [{"scores": "pass", "boxes": "pass"}] * 8
    assert "paired with the reference's 'scores'" in notes(items[-1])


def test_the_photo_itself_gives_the_published_scores():
    picture = ["--input=photos/astronaut.png", "--mean", 127, "--scale", 1 / 128, "--only=scores"]
    assert [verdicts(item) for item in cases(SLIM, PORTS[2], *picture, "--expect", SCORES)] == [
        {"scores": "pass"}
    ] * 2


def test_one_interface_with_another_meaning_fails():
    item = case("ultraface/version-slim-320.onnx", "--reference", SLIM, "--input", PHOTO, status=1)
    assert verdicts(item) == {"scores": "pass", "boxes": "fail"}


def test_a_blank_image_fails_whatever_the_cosine_and_the_limits():
    item = case(SLIM, "--input", "const:0", "--expect", SCORES, status=1)
    (output,) = item["accuracy"]["outputs"]
    assert (output["quality"], output["would_meet"]) == ("excellent", None)


def test_a_badly_quantised_model_fails_the_int8_limits():
    item = case(
        "ultraface/slim-320-quant-ADMM-50.mnn", "--reference", SLIM, "--input", PHOTO, status=1
    )
    assert (item["accuracy"]["precision"], verdicts(item)["boxes"]) == ("int8", "fail")


def test_a_well_quantised_model_passes():
    pair = ["mlperf-tiny/vww_96_int8.tflite", "--reference", "mlperf-tiny/vww_96_float.tflite"]
    assert case(*pair, "--input", "photos/astronaut.png")["accuracy"]["verdict"] == "pass"


def test_lenet_gives_its_published_output_and_the_header_is_not_skipped():
    lenet = [
        "ohos-xts/lenet_tod_infer.ms",
        "--input",
        "ohos-xts/lenet_train_infer_0.input",
        "--expect",
    ]
    published = Path("ohos-xts/lenet_train_infer0.output")
    assert "88" in case(*lenet, published, status=1)["error"]
    Path("right.bin").write_bytes(published.read_bytes()[8:])
    assert case(*lenet, "right.bin")["accuracy"]["outputs"][0]["max_abs"] < 1e-7
    np.zeros(20, np.float32).tofile("zeros.bin")
    call("compare", "right.bin", "zeros.bin", status=1)


def test_dynamic_models_need_a_shape_and_then_run():
    yunet, silero = "yunet/yunet_n_dynamic.onnx", "silero-vad/silero_vad_16k_op15.onnx"
    assert "--shape" in case(yunet, status=1)["error"]
    assert case(yunet, "--shape", "1x3x96x128")["inputs"][0]["shape"] == [1, 3, 96, 128]
    assert case(silero, "--shape", "input=1x576", "--input", "sr=const:16000")["outputs"][0][
        "shape"
    ] == [1, 1]


def test_odd_names_are_bound_dumped_and_read_back():
    model = "derived/mnist_oddnames.onnx"
    flags = [f"--input={tensor['name']}=random" for tensor in result("inspect", model)["inputs"]]
    case(model, *flags, "--seed", 5, "--dump", "dump")
    assert set(verdicts(case(model, "--reference", "dump")).values()) == {"pass"}


def test_mnists_test_sets_are_samples():
    assert case("mnist/mnist-8.onnx", "--reference", "mnist")["accuracy"]["samples"]["count"] == 3


@pytest.mark.parametrize(
    ("model", "cause"),
    [("weightless-mnn/squeezenetv1.1.mnn", "no weights"), ("mslite/retinaface0924.ms", "too old")],
)
def test_a_model_that_cannot_work_is_refused_with_its_cause(model, cause):
    assert cause in case(model, status=1)["error"]


@pytest.mark.parametrize(
    "model",
    [
        "mslite/relu.mindir",
        "ohos-xts/ml_face_isface.ms",
        "mediapipe/selfie_segmentation.tflite",
        "coral/deeplabv3_mnv2_dm05_pascal_quant.tflite",
    ],
)
def test_the_other_models_agree_with_themselves_on_two_threads(model):
    photo = ["--input", "photos/astronaut.png"] * model.endswith(".tflite")
    assert case(model, "--reference", model, "--threads", 2, *photo)["status"] == "ok"


@pytest.mark.parametrize(
    ("name", "flags", "status"),
    [
        *[(name, [], 1) for name in ("masked-logits", "offset-logits", "few-boxes")],
        *[(name, [], 1) for name in ("box-channels", "small-object", "zeroed-tokens")],
        ("few-boxes", ["--task", "boxes", "--decode", "yolov8"], 1),
        ("tied-rows", [], 0),
        ("empty-mask", ["--task", "mask"], 3),
    ],
)
def test_the_faults_from_the_field(shared, name, flags, status):
    files = (shared / f"faults/{name}.{side}.npy" for side in ("ref", "out"))
    call("compare", *files, "--precision", "fp16", *flags, status=status)


@pytest.mark.parametrize("model", PORTS)
def test_slims_stock_ports_have_no_wrong_layer(model):
    assert result("diverge", SLIM, model, "--input", PHOTO)["first"] is None
