"""Environments in which Vulkan finds just the drivers that a test wants."""

import os
from pathlib import Path

from tests.support.product import BUILD

LAVAPIPE = ":".join(map(str, Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json")))
SWIFTSHADER = f"{os.environ['NNGAUGE_CACHE']}/test-data/vk_swiftshader_icd.json"
# They pose as the discrete GPUs "Test double A" and "Test double B": see driver.cpp.
DOUBLE_A, DOUBLE_B = (str(BUILD / f"test-plugins/gpu/{number}.json") for number in (1, 2))


def using(*drivers, fault=""):
    # Ubuntu 22.04's loader does not know VK_DRIVER_FILES. Mesa's layer would look for a display.
    return {
        "VK_ICD_FILENAMES": ":".join(drivers) or "/no/driver.json",
        "NODEVICE_SELECT": "1",
        "NNGAUGE_TEST_FAULT": fault,
    }
