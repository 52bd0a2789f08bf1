"""ONNX Runtime's profiler is not counted as part of the operators."""

import re

from tests.support.checks import graph, node
from tests.support.product import result


def test_the_profilers_cost_is_measured_and_no_operator_is_left_without_time():
    nodes = [node("Neg", [f"t{i}"], [f"t{i + 1}"]) for i in range(50)]
    model = graph("m.onnx", nodes, {"t0": [1, 2, 2, 2]}, {"t50": [1, 2, 2, 2]})
    # The profiler describes each thread. With one, a fast processor stays below its microsecond.
    flags = ["--threads", 32, "--option", "ort.spinning=never", "--time", 0.1]
    (got,) = result("profile", model, *flags)["profiles"]
    (cost_us,) = re.findall(r"measured as ([\d.]+) µs an operator, is taken out", str(got["notes"]))
    assert float(cost_us) > 0
    assert [op["mean_us"] > 0 for op in got["operators"]] == [True] * 50
    # The profiler itself counts whole microseconds.
    assert any(event["duration_us"] % 1 for event in got["timeline"])
