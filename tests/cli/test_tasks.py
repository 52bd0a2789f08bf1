"""--task classes, mask, embedding and audio, against scikit-learn, SciPy and NumPy."""

import base64
import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import special, stats
from sklearn import metrics, neighbors

from tests.support.checks import compared, graph, node, normal, samples, scaled, verdict
from tests.support.product import TINYNET, call, case, one_node, refusal, result

CLASSES, MASK = ["--task", "classes"], ["--task", "mask"]
EMBEDDING, AUDIO = ["--task", "embedding"], ["--task", "audio"]


def test_the_figures_of_classes():
    reference = 3 * normal(1, 300, 20)
    output = reference + 2 * normal(1, 300, 20, seed=1)
    right, own = reference[0].argmax(1), output[0].argmax(1)
    truth = np.where(np.arange(300) % 4, right, 0)
    np.savetxt("labels.txt", truth, "%d")
    task = compared(reference, output, *CLASSES, "--labels", "labels.txt")["task"]
    shares = [special.softmax(side[0].astype(float), 1) for side in (reference, output)]
    assert [task[key] for key in ("agreement", "top5", "kl_divergence")] == pytest.approx(
        [
            metrics.accuracy_score(right, own),
            metrics.top_k_accuracy_score(right, output[0], k=5, labels=range(20)),
            stats.entropy(*shares, axis=1).mean(),
        ]
    )
    wilson = stats.binomtest(int((right == own).sum()), 300).proportion_ci(method="wilson")
    assert task["ci95"] == pytest.approx(list(wilson))
    assert task["first_difference"]["row"] == np.argmax(right != own)
    assert (task["truth"]["reference"], task["truth"]["output"]) == pytest.approx(
        [metrics.accuracy_score(truth, side) for side in (right, own)]
    )
    assert task["verdict"] == "fail"
    assert verdict(reference, output, *CLASSES, "--min-agreement", 0.4) == "pass"


def test_classes_forgive_a_tie_and_any_change_that_keeps_the_order():
    logits = np.float32([[5, 4.99, 0, -3]])
    task = compared(logits, logits[:, [1, 0, 2, 3]], *CLASSES)["task"]
    assert (task["verdict"], task["agreement"], task["borderline"]) == ("pass", 0, 1)
    assert verdict(logits, special.softmax(logits), *CLASSES) == "pass"
    assert verdict(np.zeros((1, 4)), np.zeros((1, 4)), *CLASSES) == "unproven"


@pytest.mark.parametrize("task", [CLASSES, MASK, EMBEDDING, AUDIO])
def test_nan_inf_and_a_wrong_size_still_fail(task):
    values = normal(1, 8, 64)
    for odd in (np.nan, np.inf):
        assert verdict(values, np.where(np.arange(64) == 9, odd, values), *task) == "fail"
    assert verdict(values, values[..., 1:], *task) == "fail"
    assert verdict(values, values, *task) == "pass"


def test_the_outputs_that_a_task_does_not_read_are_judged_as_tensors():
    reference = {"a": normal(4, 10), "b": normal(4, 12)}
    flags = [*CLASSES, "--task-output", "a"]
    assert verdict(reference, reference | {"a": 2 * reference["a"]}, *flags) == "pass"
    assert verdict(reference, reference | {"b": 2 * reference["b"]}, *flags) == "fail"
    assert verdict(reference, reference | {"b": 2 * reference["b"]}, *flags, "--only=a") == "pass"
    assert "--task-output" in refusal("compare", "ref.npz", "out.npz", *CLASSES)


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        (["--score", 0.5], "--task boxes"),
        ([*AUDIO, "--labels", "."], "--labels"),
        (["--task", "boxes"], "yolov8"),
        (["--task", "boxes", "--decode", "yolo9"], "yolov8"),
        (CLASSES, "--reference"),
        (["--dump-all"], "--dump DIR"),
    ],
)
def test_a_flag_that_does_not_fit_is_a_wrong_call(flags, says):
    assert says in refusal("run", TINYNET, *flags)


@pytest.fixture
def colours():
    """Photos in a subfolder for each class. The model names the strongest channel, and the port
    takes blue for red."""
    for name, colour in (("blue", (0, 0, 200)), ("green", (0, 200, 0)), ("red", (200, 0, 0))):
        Path("photos", name).mkdir(parents=True)
        for index in range(2):
            Image.new("RGB", (8, 8), colour).save(f"photos/{name}/{index}.png")
    nodes = [
        node("ReduceMean", ["x"], ["m"], axes=[2, 3], keepdims=0),
        node("MatMul", ["m", "w"], ["y"]),
    ]
    right = 9 * np.eye(3, dtype=np.float32)[::-1]
    source, port = (
        graph(name, nodes, {"x": [1, 3, 8, 8]}, {"y": [1, 3]}, w=weights)
        for name, weights in (("source.onnx", right), ("port.onnx", right[[0, 1, 0]]))
    )
    return [port, "--reference", source, "--input", "photos", *CLASSES, "--labels"]


def table(separator=",", end="\n", head="", classes=("0", "1", "2"), name="{}/{}.png"):
    rows = [
        name.format(folder, index) + separator + label
        for folder, label in zip(("blue", "green", "red"), classes, strict=True)
        for index in range(2)
    ]
    return head + end.join(rows) + end


@pytest.mark.parametrize(
    "text",
    [
        None,
        table(),
        table(";", "\r\n", "\ufeffMy labels\r\nfile;label\r\n\r\n"),
        table("\t", "\n\n", name="PHOTOS\\{}\\{}.PNG"),
        table(" ", name="{}/{}"),
        table(end=",7\n", head="file,label,weight\n"),
        table(",", head="path,category\n", classes=("blue", "green", "red"), name='"{}/{}.png"'),
    ],
)
def test_labels_come_from_subfolders_or_from_a_table_as_people_save_it(colours, text):
    if text:
        Path("labels.csv").write_bytes(text.encode())
    task = case(*colours, "labels.csv" if text else "photos", status=1)["accuracy"]["task"]
    assert task["samples"] == 6
    assert (task["truth"]["reference"], task["truth"]["output"]) == pytest.approx((1, 4 / 6))
    assert task["changes"] == [{"reference": 0, "output": 2, "count": 2}]
    assert [example["sample"] for example in task["examples"]] == ["blue/0.png", "blue/1.png"]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (table().replace("red/1.png,2\n", ""), "red/1.png"),
        (table(classes=("1", "2", "3")), "count from 0"),
        (table(end=",1\n"), "3 columns"),
        (table(classes=("cold", "cold", "warm")), "2 classes"),
    ],
)
def test_labels_that_do_not_fit_are_named(colours, text, says):
    Path("labels.csv").write_text(text)
    done = call("run", *colours, "labels.csv", "--time", 0, status=2 if "columns" in says else 1)
    assert says in done.stderr


def regions():
    mask = np.zeros((64, 80), np.int64)
    mask[32:], mask[4:20, 4:20] = 1, 2
    return mask


def scores_of(mask):
    return 5 * np.eye(3, dtype=np.float32)[mask][None]


@pytest.mark.parametrize(
    "form", [lambda m: m[None], scores_of, lambda m: scores_of(m).transpose(0, 3, 1, 2)]
)
def test_the_figures_of_a_mask(form):
    reference, output, truth = regions(), np.roll(regions(), 3, 0), np.roll(regions(), 1, 1)
    truth[0] = 255
    picture = Image.fromarray(truth.astype(np.uint8), "P")
    picture.putpalette(np.random.default_rng(0).integers(0, 255, 768).tolist())
    picture.resize((160, 128), Image.NEAREST).save("truth.png")
    task = compared(form(reference), form(output), *MASK, "--labels", "truth.png")["task"]
    each = metrics.jaccard_score(reference.ravel(), output.ravel(), average=None)
    assert {one["label"]: one["iou"] for one in task["classes"]} == pytest.approx(
        dict(enumerate(each))
    )
    assert (task["verdict"], task["agreement"]) == ("fail", pytest.approx(each.mean()))
    assert (task["truth"]["reference"], task["truth"]["output"]) == pytest.approx(
        [
            metrics.jaccard_score(truth[1:].ravel(), side[1:].ravel(), average="macro")
            for side in (reference, output)
        ]
    )
    shown = np.asarray(Image.open(io.BytesIO(base64.b64decode(task["examples"][0]["jpeg_base64"]))))
    assert [shown[4 * y + 2, 48].argmax() for y in (5, 12, 21)] == [0, 1, 2]  # Lost, kept, added.


def test_one_erased_class_among_many_fails():
    mask = np.arange(100).repeat(100).reshape(1, 100, 100)
    assert (
        "class 15" in compared(mask, np.where(mask == 15, 0, mask), *MASK)["task"]["cause"]["text"]
    )


def test_empty_masks_are_unproven_alone_and_do_no_harm_among_others():
    empty = 1e-6 * np.abs(normal(1, 1, 32, 32))
    assert verdict(empty, 3 * empty, *MASK) == "unproven"
    assert verdict(empty, empty + 0.9, *MASK) == "fail"
    person = np.where(np.arange(32) < 9, 0.9, empty)
    source, port = scaled("a.onnx", [1, 1, 32, 32]), scaled("b.onnx", [1, 1, 32, 32], 0.9, 2e-6)
    flags = [port, "--reference", source, "--input", samples([empty, person, empty]), *MASK]
    assert case(*flags)["accuracy"]["task"]["samples"] == 3


def test_pixels_just_at_the_threshold_do_not_fail_a_mask():
    reference = (
        np.where(np.arange(32) < 16, 0.9, 0.501) * np.ones((1, 32, 32, 1), np.float32)[..., 0]
    )
    assert verdict(reference, reference - 0.002, *MASK) == "pass"
    assert verdict(reference, reference - 0.2, *MASK) == "fail"


def test_the_figures_of_embeddings():
    reference = normal(60, 32)
    output = 3 * (reference + 0.3 * normal(60, 32, seed=1))
    task = compared(reference, output, *EMBEDDING)["task"]
    cosines = 1 - metrics.pairwise.paired_cosine_distances(reference, output)
    near = [
        neighbors.NearestNeighbors(metric="cosine").fit(side).kneighbors(return_distance=False)
        for side in (reference, output)
    ]
    overlap = np.mean([len(set(a) & set(b)) / 5 for a, b in zip(*near, strict=True)])
    assert [
        task[key] for key in ("agreement", "worst_cosine", "neighbour_overlap")
    ] == pytest.approx([cosines.mean(), cosines.min(), overlap], rel=1e-5)
    assert (task["verdict"], verdict(reference, 3 * reference, *EMBEDDING)) == ("fail", "pass")


def test_a_common_direction_does_not_hide_changed_neighbours():
    task = compared(50 + normal(40, 64), 50 + normal(40, 64, seed=1), *EMBEDDING)["task"]
    assert (task["agreement"] > 0.999, task["verdict"]) == (True, "fail")


def test_the_figures_of_sound():
    tone = np.sin(np.arange(81920) / 7)[None]
    output = 0.95 * tone + 0.01 * normal(1, 81920)
    task = compared(tone, output, *AUDIO)["task"]
    target = (tone * output).sum() / (tone**2).sum() * tone
    assert (task["si_sdr_db"], task["level_db"]) == pytest.approx(
        (
            10 * np.log10((target**2).sum() / ((output - target) ** 2).sum()),
            10 * np.log10((output**2).sum() / (tone**2).sum()),
        )
    )
    assert task["verdict"] == "pass"
    gap = np.where(np.arange(81920) // 2048 == 9, 0, tone)
    assert [verdict(tone, wrong, *AUDIO) for wrong in (gap, tone / 2)] == ["fail"] * 2
    assert verdict(gap, tone, *AUDIO) == "fail"
    assert verdict(0 * tone, 0 * tone, *AUDIO) == "unproven"


@pytest.mark.parametrize("mode", [[], ["--in-process"]])
def test_many_samples_keep_their_order_and_all_are_dumped(mode):
    rows = [normal(1, 10, seed=seed) for seed in range(40)]
    source, port = one_node("a.onnx", "Identity", [1, 10]), one_node("b.onnx", "Abs", [1, 10])
    differs = [row.argmax() != np.abs(row).argmax() for row in rows]
    flags = ["--input", samples(rows), "--dump-all", *mode, "--dump"]
    for _ in range(2):
        folder = Path(case(source, *flags, "golden")["dump_dir"])
    np.testing.assert_array_equal([np.load(path) for path in sorted(folder.glob("*/y.npy"))], rows)

    live = case(port, "--reference", source, *flags, "ported", *CLASSES, status=1)["accuracy"][
        "task"
    ]
    assert live["agreement"] == pytest.approx(1 - np.mean(differs))
    assert live["first_difference"]["sample"] == f"s{np.argmax(differs)}.npy"
    assert case(port, "--reference", "golden", *CLASSES, status=1)["accuracy"]["task"] == live
    for operands in (["golden", "ported"], [source, port, "--input", "samples"]):
        assert result("compare", *operands, *CLASSES, status=1)["comparisons"][0]["task"] == live
    Path(folder, "mine.txt").touch()
    assert "mine.txt" in case(source, *flags, "golden", status=1)["error"]


def test_the_report_stays_bounded():
    source, port = scaled("a.onnx", [1, 1, 64, 64]), scaled("b.onnx", [1, 1, 64, 64], -1)
    folder = samples(normal(60, 1, 1, 64, 64))
    flags = [port, "--reference", source, "--input", folder, *MASK, "--rounds", 1, "--time", 0]
    assert "IoU by class" in call("run", *flags, "--json", "r.json", status=1).stdout
    assert Path("r.json").stat().st_size < 150_000
