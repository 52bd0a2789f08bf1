"""--task boxes: the formats, the matching, and mAP against pycocotools."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from tests.support.checks import compared, graph, node, samples, scaled, verdict
from tests.support.product import case, cases, refusal

ROWS = ["--task", "boxes", "--decode", "rows"]


def boxes(scores):
    """Side by side, of three classes in turn."""
    left = 30 * np.arange(len(scores))
    return np.float32(
        [[x, 5, x + 20, 45, s, x // 30 % 3] for x, s in zip(left, scores, strict=True)]
    )


def in_format(name, rows):
    sized = np.column_stack([(rows[:, :2] + rows[:, 2:4]) / 2, rows[:, 2:4] - rows[:, :2]])
    hot, score = np.eye(3)[rows[:, 5].astype(int)], rows[:, 4:5]
    return {
        "rows": rows[None],
        "yolov5": np.hstack([sized, score, hot])[None],
        "yolov8": np.hstack([sized, score * hot]).T[None],
        "split": {"scores": np.hstack([1 - score, score * hot])[None], "boxes": rows[None, :, :4]},
        "ssd": {
            "s": score.T,
            "b": rows[None, :, [1, 0, 3, 2]],
            "n": np.float32([len(rows)]),
            "c": rows[None, :, 5],
        },
    }[name]


def counts(task):
    return task["found"], task["lost"], task["added"]


@pytest.mark.parametrize("name", ["rows", "yolov5", "yolov8", "split", "ssd"])
def test_each_format_finds_the_boxes_that_a_smaller_objectness_loses(name):
    scores = np.array([0.9, 0.8, 0.6, 0.3, 0.27, 0.1])
    sides = (in_format(name, boxes(factor * scores)) for factor in (1, 0.75))
    task = compared(*sides, "--task", "boxes", "--decode", name)["task"]
    assert (task["verdict"], task["agreement"], counts(task)) == ("fail", 0.6, (3, 2, 0))
    lost = task["examples"][0]["boxes"][0]
    assert (lost["state"], lost["label"]) == ("lost", 0)
    assert lost["corners"] == pytest.approx([90 / 140, 5 / 45, 110 / 140, 1], abs=1e-4)


def test_boxes_match_by_class_and_overlap_in_any_order_and_number():
    reference = boxes([0.9] * 6)
    output = np.vstack([reference[::-1], reference[2] + [1, 1, 1, 1, -0.1, 0]])
    assert verdict(reference, output, *ROWS) == "pass"
    assert counts(compared(reference, output, *ROWS, "--iou", 0.95)["task"]) == (6, 0, 1)
    output[0, 5], output[1, [0, 2]] = 0, output[1, [0, 2]] + 9
    assert counts(compared(reference, output, *ROWS)["task"]) == (4, 2, 2)
    assert counts(compared(reference, np.zeros((0, 6)), *ROWS)["task"]) == (0, 6, 0)


def test_three_of_sixty_lost_fail_and_a_box_at_the_threshold_does_not():
    assert verdict(boxes([0.9] * 60), boxes([0.1] * 3 + [0.9] * 57), *ROWS) == "fail"
    task = compared(boxes([0.9, 0.251, 0.248]), boxes([0.9, 0.249, 0.252]), *ROWS)["task"]
    assert (task["verdict"], task["borderline"]) == ("pass", 2)


def test_with_nothing_found_it_is_unproven():
    assert verdict(boxes([0.1, 0.2]), boxes([0.1, 0.2]), *ROWS) == "unproven"
    assert verdict(boxes([0.1, 0.2]), boxes([0.9, 0.2]), *ROWS) == "fail"


def test_outputs_of_another_format_are_refused():
    np.save("a.npy", np.ones((1, 10)))
    assert "N x 6" in refusal("compare", "a.npy", "a.npy", *ROWS)


def test_a_script_decodes_in_one_process_under_the_references_names(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent))
    Path("mine.py").write_text(
        "import os\n"
        "def decode(outputs):\n"
        "    print(os.getpid(), file=open('pids', 'a'))\n"
        "    return outputs['y'][:, ::-1]\n"
    )
    source, port = scaled("a.onnx", [2, 6]), scaled("b.onnx", [2, 6], [1, 0.5, 1, 1, 1, 1])
    folder = samples([boxes([0.9, 0.4])[:, ::-1]] * 20)
    flags = ["--reference", source, "--input", folder, "--task", "boxes", "--decode", "mine.py"]
    both = cases(source, port, *flags, status=1)
    assert [counts(item["accuracy"]["task"]) for item in both] == [(40, 0, 0), (20, 20, 0)]
    assert len(set(Path("pids").read_text().split())) == 1

    Path("mine.py").write_text("def decode(outputs):\n    return outputs['nope']\n")
    assert "line 2: KeyError" in case(port, *flags, status=1)["error"]
    Path("mine.py").write_text("def other(): pass\n")
    assert "no function decode" in refusal("run", port, *flags)


def coco_figures(path, detections):
    truth = COCO(path)
    evaluation = COCOeval(truth, truth.loadRes(detections), "bbox")
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
    return evaluation.stats[1], evaluation.stats[0]


@pytest.mark.parametrize("form", ["coco", "yolo"])
def test_map_is_that_of_pycocotools(form):
    random = np.random.default_rng(0)
    ids = [3, 7, 20]
    images, notes, detections, tables = [], [], [], []
    Path("yolo").mkdir()
    for image in range(25):
        corner = random.uniform(0, 150, (8, 2))
        objects = np.hstack([corner, corner + random.uniform(15, 50, (8, 2))])
        classes = random.integers(0, 3, 8)
        images.append({"id": image, "file_name": f"s{image}.jpg", "width": 200, "height": 200})
        lines = []
        for (x1, y1, x2, y2), label in zip(objects[: image % 7], classes, strict=False):
            crowd = int(form == "coco" and random.random() < 0.15)
            note = {"id": len(notes) + 1, "image_id": image, "category_id": ids[label], "area": 9}
            notes.append(note | {"bbox": [x1, y1, x2 - x1, y2 - y1], "iscrowd": crowd})
            shares = np.array([(x1 + x2) / 2, (y1 + y2) / 2, x2 - x1, y2 - y1]) / 200
            lines.append(" ".join(map(str, [label, *shares])))
        if lines:
            Path(f"yolo/s{image}.txt").write_text("\r\n".join(lines))
        rows = np.column_stack([objects + random.normal(0, 3, (8, 4)), random.random(8), classes])
        tables.append(np.float32(rows / [200, 200, 200, 200, 1, 1]))
        for x1, y1, x2, y2, score, label in tables[-1].astype(float):
            box = [200 * value for value in (x1, y1, x2 - x1, y2 - y1)]
            detections.append(
                {"image_id": image, "category_id": ids[int(label)], "bbox": box, "score": score}
            )
    categories = [{"id": number} for number in ids]
    whole = {"info": {}, "images": images, "annotations": notes, "categories": categories}
    Path("coco").with_suffix(".json").write_text(json.dumps(whole))

    source, port = scaled("a.onnx", [8, 6]), scaled("b.onnx", [8, 6], [1, 1, 1, 1, 0.5, 1])
    flags = ["--input", samples(tables), *ROWS, "--score", 0.1, "--iou", 1, "--labels"]
    item = case(port, "--reference", source, *flags, form.replace("coco", "coco.json"), status=1)
    truth = item["accuracy"]["task"]["truth"]
    for side, least in (("reference", 0.1), ("output", 0.2)):
        kept = [one for one in detections if one["score"] >= least]
        assert (truth[side], truth["map50_95"][side]) == pytest.approx(
            coco_figures("coco.json", kept)
        )


def test_labels_follow_a_letterboxed_picture_into_the_models_pixels():
    Path("photos").mkdir()
    Image.new("RGB", (200, 100), "white").save("photos/wide.jpg")
    Path("photos/wide.txt").write_text("0 0.25 0.5 0.5 1\n")
    Path("photos/more.jpg").write_bytes(Path("photos/wide.jpg").read_bytes())
    Path("photos/more.txt").write_text("0 0.25 0.5 0.5 1\n")
    nodes = [node("ReduceMax", ["x"], ["one"], keepdims=0), node("Mul", ["one", "box"], ["y"])]
    box = np.float32([[0, 16, 32, 48, 0.9, 0]])
    model = graph("m.onnx", nodes, {"x": [1, 3, 64, 64]}, {"y": [1, 6]}, box=box)
    flags = ["--input", "photos", "--letterbox", *ROWS, "--labels", "photos"]
    task = case(model, "--reference", model, *flags)["accuracy"]["task"]
    assert task["truth"]["map50_95"]["output"] == pytest.approx(1)
