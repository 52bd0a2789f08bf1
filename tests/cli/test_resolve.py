"""`run --resolve`. Its statistics are tested on a fake clock, in tests/measure."""

from tests.support.product import TINYNET, call, refusal, result


def codes(got):
    return [item["code"] for item in got["warnings"] + got["conclusion"]["details"]]


def test_a_wide_target_is_met_at_the_first_look():
    got = result("run", TINYNET, TINYNET, "--resolve", 100, "--time", 20)
    assert (got["method"]["resolved"], got["method"]["rounds"]) == (True, 10)
    assert "resolved" in codes(got)


def test_it_goes_on_until_the_time_is_used_up_and_says_so():
    flags = ["--resolve", 0.001, "--time", 0.9, "--rounds", 2, "--reference", TINYNET]
    got = result("run", TINYNET, TINYNET, *flags)
    assert got["method"]["resolved"] is False
    assert got["method"]["rounds"] == got["cases"][1]["rounds"]
    assert got["method"]["rounds"] % 2 == 0
    assert [item["status"] for item in got["cases"]] == ["ok", "ok"]
    assert "not_resolved" in codes(got)


def test_one_case_has_no_ratio_to_narrow():
    assert "only one case was timed" in call("run", TINYNET, "--resolve", 1, "--time", 0.1).stdout


def test_it_needs_warm_time():
    assert "--time 0" in refusal("run", TINYNET, "--resolve", 1, "--time", 0)
