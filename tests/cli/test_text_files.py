"""Numbers as programs print them and as people save them, and how finely they are judged."""

from pathlib import Path

import numpy as np
import pytest

from tests.support.product import call, case, notes, one_node, refusal, result

VALUES = [0.5, -0.75, 1234.5, -2000.25]


def read(text, *flags, name="x.txt"):
    Path(name).write_bytes(text.encode())
    call("tensor", name, "x.npy", *flags)
    values = np.load("x.npy").ravel().tolist()
    Path("x.npy").unlink()
    return values


@pytest.mark.parametrize(
    "text",
    [
        repr(np.float32(VALUES).reshape(2, 2)),
        repr([np.float32(VALUES[:2]), np.float32(VALUES[2:])]),
        repr(list(np.float32(VALUES))),
        "tensor([[ 0.5000, -0.7500],\n  [1234.5, -2000.25]], device='cuda:0',\n  grad_fn=<Add0>)",
        "Parameter containing:\ntensor([0.5, -0.75, 1234.5, -2000.25], requires_grad=True)",
        "tf.Tensor(\n[[0.5 -0.75]\n [1234.5 -2000.25]], shape=(2, 2), dtype=float32)",
        "<tf.Tensor: shape=(4,), dtype=float32, numpy=\narray([0.5, -0.75, 1234.5, -2000.25])>",
        "Tensor(shape=[4], dtype=Float32, value= [0.5, -0.75, 1234.5, -2000.25])",
        "out = tensor([0.5, -0.75, 1234.5, -2000.25])",
        "scores: [0.5, -0.75,\n 1234.5, -2000.25]",
        "scores: 0.5 -0.75\n1234.5 -2000.25",
        "{0.5f, -0.75f, 1234.5f, -2000.25f};",
        "(0.5, -0.75, 1234.5, -2000.25)",
        "[0,5; -0,75; 1234,5; -2000,25]",
        "0,5\n-0,75\n1234,5\n-2000,25\n",
        "a\tb\n0,5\t-0,75\n1.234,5\t-2.000,25\n",
        '"0,5","-0,75"\n"1234,5","-2000,25"\n',
        "0,5;-0,75\n1\u00a0234,5;-2\u202f000,25\n",
        "0.5;-0.75\n1 234.5;-2 000.25\n",
        "0.5\n-0.75\n1'234.5\n-2'000.25\n",
        '0.5,-0.75\n"1,234.5","-2,000.25"\n',
        '0.5,(0.75)\n"1,234.5","(2,000.25)"\n',
        "\uff10\uff0e\uff15\uff0c\u22120.75\n1234.5\uff0c\u22122000.25",
        "```csv\nsep=,\na,b\n-,-\n0.5,-0.75\n1234.5,-2000.25\n```\n",
        "output shape: [1, 4]\nconv1.0 (1, 4)\n输出\n0.5\n-0.75\n1234.5\n-2000.25",
        "# 1,000 runs\nScores above 0.5 only\n0.5 -0.75 1234.5 -2000.25",
    ],
)
def test_each_form_gives_the_same_values(text):
    assert read(text) == VALUES


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("[0,5; 0,75]", [0.5, 0.75]),
        ("[[1,2],[3,4]]", [1, 2, 3, 4]),
        ("1,2,3\n4,5,6", [1, 2, 3, 4, 5, 6]),
        ("101 202\n303 404", [101, 202, 303, 404]),
        ("tensor(0.5)", [0.5]),
        ("True False\nFalse True", [1, 0, 0, 1]),
        ("ids: [7, 8]", [7, 8]),
    ],
)
def test_commas_spaces_and_brackets_keep_their_plain_meaning_where_it_is_clear(text, values):
    assert read(text) == values


@pytest.mark.parametrize(
    ("text", "apart", "joined"),
    [
        ("[1,5; 2,5]", [1, 5, 2, 5], [1.5, 2.5]),
        ("1,5\n2,25\n", [1, 5, 2, 25], [1.5, 2.25]),
        ("0.5\n1,234.5\n", [0.5, 1, 234.5], [0.5, 1234.5]),
        ("0.5\n1 234.5\n", [0.5, 1, 234.5], [0.5, 1234.5]),
    ],
)
def test_what_can_be_read_in_two_ways_is_settled_by_the_count_or_refused(text, apart, joined):
    assert read(text, "--shape", len(apart)) == apart
    assert read(text, "--shape", len(joined)) == joined
    assert "leaves open" in refusal("tensor", "x.txt")
    assert "7 are needed" in refusal("tensor", "x.txt", "--shape", 7)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("O.5\n1.5", ["line 1", "O.5"]),
        ("$0.50\n1.5", ["line 1", "$0.50"]),
        ("about 0.5\n1.5", ["line 1", "about"]),
        ("N/A\n1.5", ["line 1", "N/A"]),
        ("-\n1.5", ["line 1", '"-"']),
        ("x,2,3\n4,5,6", ["line 1", '"x"']),
        ("#N/A\n1.5", ["line 1", "#N/A"]),
        ("0.5\n#WERT!\n1.5", ["line 2", "#WERT!"]),
        ("title\n0.5,1.5\n,2.5\n", ["line 3", "empty"]),
        ("0.5\t\t1.5\n1.5\t2.5\t3.5\n", ["line 1", "empty"]),
        ("-0.5\n(0.75)\n", ["line 2", "brackets"]),
        ("(0.5)\n", ["line 1", "brackets"]),
        ("0.5\n0.75-\n", ["line 2", "0.75-"]),
        ("1,234;5,678\n", ["1,234", "decimal commas", "thousands"]),
        ("1;2\n4.000;5\n", ["line 2", "4.000", "thousands"]),
        ("0.5;0,75\n", ["0,75", "decimal mark"]),
        (",a,b\n0,0.5,1.5\n1,2.5,3.5\n", ["line 1", "index=False"]),
        (repr(np.zeros(2000)), ["not printed"]),
    ],
)
def test_a_fault_is_named_with_its_line(text, says):
    Path("x.csv").write_text(text)
    message = refusal("tensor", "x.csv")
    assert [part for part in says if part not in message] == []


def test_microsofts_words_for_nan_and_inf_in_a_log():
    np.testing.assert_array_equal(
        read("1.#QNAN0\r\n-1.#IND00 1.#INF\r\n-1.#INF00e+000,-nan(ind),2", name="x.log"),
        [np.nan, np.nan, np.inf, -np.inf, np.nan, 2],
    )


def test_a_log_beside_samples_is_none_of_them():
    Path("in").mkdir()
    np.save("in/a.npy", np.ones((1, 2), np.float32))
    for name in ("one", "two"):
        Path(f"in/{name}.log").write_text("started\n")
    assert "a.npy" in notes(case(one_node("m.onnx", "Relu", [1, 2]), "--input", "in"))


SMALL = np.random.default_rng(0).uniform(-2e-4, 2e-4, 60).astype(np.float32)


def judged(values, form, output, *, status=0, text_first=True):
    np.savetxt("x.txt", values, form)
    np.save("y.npy", output)
    files = ["x.txt", "y.npy"] if text_first else ["y.npy", "x.txt"]
    return result("compare", *files, status=status)["comparisons"][0]


@pytest.mark.parametrize("text_first", [True, False])
@pytest.mark.parametrize(
    ("form", "scale"), [("%f", 1), ("%.2f", 4000), ("%.3g", 5.5e5), ("%.2e", 1)]
)
def test_text_is_judged_no_finer_than_its_digits(form, scale, text_first):
    values = np.float32(np.sign(SMALL) * 1.7e-4 + SMALL / 9) * scale
    got = judged(values, form, values, text_first=text_first)
    printed = np.loadtxt("x.txt")
    error = np.linalg.norm(printed - values) / np.linalg.norm(values)
    assert error > got["limits"]["rel_l2"]
    assert got["outputs"][0]["rel_l2"] == pytest.approx(error, rel=0.01)
    assert any("digits" in note for note in got["notes"])


def test_an_error_beyond_the_digits_still_fails():
    assert judged(SMALL, "%f", SMALL + np.float32(1e-6), status=1)["verdict"] == "fail"
    assert judged(SMALL, "%.9g", SMALL * np.float32(1.002), status=1)["verdict"] == "fail"


@pytest.mark.parametrize("typed", [[0.5, -0.75, 0.25, 1.5], [1, 2, 3, 4]])
def test_numbers_as_short_as_people_type_them_are_exact(typed):
    assert judged(typed, "%g", np.float32(typed) * 1.004, status=1)["verdict"] == "fail"


@pytest.mark.parametrize("scale", [0.01, 0.002])
def test_too_few_digits_prove_nothing(scale):
    got = judged(SMALL * scale, "%f", SMALL * scale, status=3)
    assert "%.9g" in got["outputs"][0]["reason"]


def test_a_run_allows_for_the_digits_of_what_it_expects():
    np.save("in.npy", SMALL.reshape(1, 60))
    np.savetxt("out.txt", -SMALL, "%f")
    item = case(one_node("m.onnx", "Neg", [1, 60]), "--input", "in.npy", "--expect", "out.txt")
    assert item["accuracy"]["verdict"] == "pass"
    assert "6 decimals" in notes(item)


def test_the_faults_that_were_reported(shared):
    folder = shared / "faults"
    for name in ("torch-print.txt", "numpy-repr.txt", "values.log", "decimal-commas.txt"):
        assert read((folder / name).read_text(), name=name) == [0.5, -0.75, 0.25, 1.5]
    assert 'line 2: "#N/A"' in refusal("tensor", folder / "missing-value.csv")
    assert 'line 1: "O.5"' in refusal("tensor", folder / "bad-first-line.txt")
    assert "digits" in call("compare", folder / "printf.ref.npy", folder / "printf.txt").stdout
