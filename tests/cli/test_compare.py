"""Metrics, verdicts, suspects and plot data, against NumPy and SciPy."""

from pathlib import Path

import numpy as np
import pytest
from scipy import special, stats

from tests.support.product import call, case, refusal, result, small_model

IMAGE = np.random.default_rng(0).standard_normal((1, 3, 20, 24), np.float32)


def compared(reference, output, *flags, status=None):
    np.save("ref.npy", reference)
    np.save("out.npy", output)
    return result("compare", "ref.npy", "out.npy", *flags, status=status)["comparisons"][0][
        "outputs"
    ][0]


def noisy(values, error, seed=1):
    noise = np.random.default_rng(seed).standard_normal(values.shape, np.float32)
    return values * (1 + np.float32(error) * noise)


@pytest.mark.parametrize("count", [7, 3_000_001])
def test_the_five_metrics_are_those_of_float64(count):
    reference = np.random.default_rng(0).standard_normal(count, np.float32) + 100
    output = noisy(reference, 1e-4)
    got = compared(reference, output, status=0)
    r, o = reference.astype(float), output.astype(float)
    wanted = {
        "cosine": r @ o / np.linalg.norm(r) / np.linalg.norm(o),
        "rmse": np.sqrt(np.mean((o - r) ** 2)),
        "mae": np.abs(o - r).mean(),
        "max_abs": np.abs(o - r).max(),
        "rel_l2": np.linalg.norm(o - r) / np.linalg.norm(r),
    }
    assert {key: got[key] for key in wanted} == pytest.approx(wanted, rel=1e-9)


@pytest.mark.parametrize(
    ("cosine", "quality"),
    [(0.995, "excellent"), (0.96, "good"), (0.91, "acceptable"), (0.89, "poor")],
)
def test_quality_goes_by_the_cosine(cosine, quality):
    assert compared([1.0, 0.0], [cosine, np.sqrt(1 - cosine**2)])["quality"] == quality


@pytest.mark.parametrize(
    ("error", "precision", "finer"),
    [(4e-5, "fp32", None), (0.012, "fp16", "fp32"), (0.049, "int8", "fp16")],
)
def test_rounding_passes_its_own_limits_and_a_failure_says_which_it_would_meet(
    error, precision, finer
):
    assert (
        compared(IMAGE, noisy(IMAGE, error), "--precision", precision, status=0)["verdict"]
        == "pass"
    )
    if finer:
        assert (
            compared(IMAGE, noisy(IMAGE, error), "--precision", finer, status=1)["would_meet"]
            == precision
        )


def test_the_user_can_change_a_limit():
    assert (
        "relative L2"
        in compared(IMAGE, noisy(IMAGE, 1e-5), "--max-rel-l2", "1e-6", status=1)["reason"]
    )


@pytest.mark.parametrize("precision", ["fp32", "fp16", "int8"])
def test_one_ruined_channel_among_85_fails_and_is_named(precision):
    random = np.random.default_rng(0)
    reference = random.uniform(0, 1, (1, 2000, 85)).astype(np.float32)
    reference[..., :4] *= 640
    reference[..., 4] *= 0.05
    output = reference.copy()
    output[..., 4] = 0
    got = compared(reference, output, "--precision", precision, status=1)
    assert got["cosine"] > 0.9999
    assert (got["worst_channel"]["axis"], got["worst_channel"]["index"]) == (2, 4)


def test_zeros_pass_only_against_zeros_and_then_with_a_warning():
    zeros = np.zeros(20, np.float32)
    assert compared(zeros, zeros, status=0)["cosine"] is None
    assert "all zeros" in call("compare", "ref.npy", "out.npy").stdout
    assert compared(zeros + 2e-4, zeros, status=1)["cosine"] is None


def test_nan_and_inf_are_counted_and_fail_unless_the_reference_has_them():
    odd = np.float32([1, np.nan, np.inf, 4])
    got = compared(np.float32([1, 2, 3, 4]), odd, status=1)
    assert (got["nan_count"], got["inf_count"]) == (1, 1)
    assert compared(odd, odd, status=0)["max_abs"] == 0
    assert compared(odd, np.float32([1, np.nan, -np.inf, 4]))["verdict"] == "fail"


def test_a_wrong_size_fails_but_a_layout_and_a_batch_axis_are_adapted():
    assert "do not fit" in compared(IMAGE, IMAGE[..., :-1], status=1)["reason"]
    assert compared(IMAGE, IMAGE[0].transpose(1, 2, 0), status=0)["max_abs"] == 0


@pytest.mark.parametrize(
    ("reference", "output", "suspect"),
    [
        (IMAGE, IMAGE.transpose(0, 2, 3, 1).reshape(IMAGE.shape), "NHWC"),
        (IMAGE, IMAGE[:, ::-1], "RGB against BGR"),
        (IMAGE, 2 * IMAGE, "scale of 2"),
        (IMAGE, IMAGE + 0.5, "offset of 0.5"),
        (special.softmax(IMAGE, -1), IMAGE, "missing a softmax"),
        (special.expit(IMAGE), IMAGE, "missing a sigmoid"),
        (IMAGE, noisy(IMAGE, 0.5), None),
    ],
)
def test_a_usual_mistake_is_named_only_if_it_explains_the_failure(reference, output, suspect):
    got = compared(reference, output, status=1)["suspect"]
    assert suspect in got if suspect else got is None


def test_three_ways_across_file_kinds():
    near, far = noisy(IMAGE, 1e-5), noisy(IMAGE, 0.2)
    np.save("ref.npy", IMAGE)
    near.tofile("npu.bin")
    np.savetxt("int8.txt", far.ravel())
    got = result("compare", "ref.npy", "npu.bin", "int8.txt", status=1)
    assert [one["verdict"] for one in got["comparisons"]] == ["pass", "fail"]
    units = np.array([v.ravel() / np.linalg.norm(v) for v in np.float64([IMAGE, near, far])])
    np.testing.assert_allclose(got["cosine_matrices"][0]["cosine"], units @ units.T, rtol=1e-9)
    assert result("compare", "npu.bin", "int8.txt", status=1)["comparisons"][0]["outputs"][0][
        "cosine"
    ] == pytest.approx(units[1] @ units[2])


def test_dumps_are_compared_and_different_inputs_are_pointed_out():
    for folder, backend, seed in (("a", "ort", 1), ("b", "tflite", 1), ("c", "mnn", 2)):
        case(small_model(backend, "conv"), "--seed", seed, "--dump", folder)
    got = result("compare", "a", "b", "c", status=1)
    assert [one["verdict"] for one in got["comparisons"]] == ["pass", "fail"]
    assert ["different inputs" in note for note in got["notes"]] == [True]


def test_an_unreadable_file_is_a_wrong_call():
    np.save("ref.npy", IMAGE)
    Path("cut.npy").write_bytes(Path("ref.npy").read_bytes()[:500])
    assert "cut.npy" in refusal("compare", "ref.npy", "cut.npy")


def test_the_plots_numbers_are_scipys():
    reference = IMAGE.ravel().astype(float)
    output = noisy(reference, 0.1) + 0.05
    plots = compared(reference, output)["plots"]
    for side, values in (("reference", reference), ("output", output)):
        density = plots[side]["density"]
        places = np.linspace(density["from"], density["to"], len(density["values"]))
        np.testing.assert_allclose(density["values"], stats.gaussian_kde(values)(places), atol=1e-9)
        np.testing.assert_allclose(
            plots[side]["percentiles"], stats.scoreatpercentile(values, range(101)), atol=1e-12
        )
    mean, spread = stats.tmean(output - reference), 1.96 * stats.tstd(output - reference)
    assert plots["bland_altman"] == pytest.approx(
        {"mean": mean, "lower": mean - spread, "upper": mean + spread}
    )
    np.testing.assert_array_equal(plots["points"]["output"], output[plots["points"]["flat_index"]])


def test_ten_million_values_give_a_small_page_that_keeps_the_worst_point():
    reference = np.random.default_rng(0).standard_normal(10_000_000, np.float32)
    output = noisy(reference, 1e-5)
    output[7_654_321] = 99
    assert (
        compared(reference, output, "--html", "r.html")["plots"]["points"]["flat_index"][0]
        == 7_654_321
    )
    assert Path("r.html").stat().st_size < 1_000_000


@pytest.mark.parametrize(("steps", "status"), [(1, 0), (9, 1)])
def test_a_sigmoid_near_zero_may_differ_by_the_references_own_rounding(steps, status):
    np.save("ref.npy", np.array([3, 0, 1], "f") * 2**-25)
    np.save("out.npy", np.array([3, steps, 1], "f") * 2**-25)
    printed = call("compare", "ref.npy", "out.npy", status=status).stdout
    assert ("proves little" in printed) == (status == 0)
