"""Environments in which Vulkan finds just the drivers that a test wants."""

import platform

from tests.support.product import BUILD

LAVAPIPE = f"/usr/share/vulkan/icd.d/lvp_icd.{platform.machine()}.json"
SWIFTSHADER = "/usr/lib/chromium/vk_swiftshader_icd.json"
# They pose as the discrete GPUs "Test double A" and "Test double B": see driver.cpp.
DOUBLE_A, DOUBLE_B = (str(BUILD / f"test-plugins/gpu/{number}.json") for number in (1, 2))


def using(*drivers, fault=""):
    # Mesa's layer would look for a display.
    return {
        "VK_DRIVER_FILES": ":".join(drivers) or "/no/driver.json",
        "NODEVICE_SELECT": "1",
        "NNGAUGE_TEST_FAULT": fault,
    }
