"""A stream on a device."""

import numpy as np

from tests.support.product import cases
from tests.support.sounds import leaky, levels, wav


def test_a_device_keeps_its_state_through_all_blocks_of_a_stream(on):
    wav("a.wav", [*np.zeros(8 * 1500, int), *levels(8 * 1500)])
    flags = ["--reference", leaky("a.onnx"), "--input", "a.wav", "--hop", 8, "--carry", "hn=h"]
    right, wrong = cases("a.onnx", leaky("b.onnx", 0.6), *flags, "--on", on, status=1)
    assert (right["status"], right["stream"]["steps"]) == ("ok", 3000)
    assert right["stream"]["real_time_factor"] > 0
    assert wrong["stream"]["first_bad_step"] == 1501
