"""What ssh, adb and hdc really print, and devices that cannot execute the agent."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.devices import lab
from tests.devices.lab import board, phone
from tests.support.product import ONCE, TINYNET, call, case, result

SERIAL = "adb-X (2)._adb-tls-connect._tcp"


def test_what_a_login_prints_spoils_neither_a_command_nor_a_download(ssh):
    shutil.move("bin/ssh", "bin/quiet-ssh")
    lab.program(
        Path("bin/ssh"),
        "echo 'bash: warning: setlocale: LC_ALL: cannot change locale' >&2; printf '=== Hello'\n"
        'quiet-ssh "$@"; status=$?; echo Goodbye; exit $status',
    )
    Path("samples").mkdir()
    for number in range(3):
        np.save(f"samples/{number}.npy", np.random.default_rng(number).random((1, 3, 160, 160)))
    item = case(TINYNET, "--reference", TINYNET, "--input", "samples", "--on", ssh)
    assert (item["status"], item["accuracy"]["samples"]["count"]) == ("ok", 3)


def test_a_wireless_serial_is_listed_whole_and_can_be_used():
    # The stand-in keeps a device in a folder of its name, which a real shell never sees.
    board("plain", "adb").rename("plain")
    Path("devices", SERIAL).symlink_to(Path("plain").absolute())
    (listed,) = result("doctor")["attached"]
    assert (listed["address"], listed["state"]) == (f"adb:{SERIAL}", "ready")
    assert case(TINYNET, "--on", listed["address"])["status"] == "ok"


def test_hdc_is_asked_again_while_it_connects():
    counter = board() / "connecting"
    counter.write_text("2")
    assert [item["address"] for item in result("doctor")["attached"]] == ["hdc:B1"]
    counter.write_text("3")
    assert case(TINYNET, "--on", "hdc")["status"] == "ok"


@pytest.mark.parametrize("uname", ["aarch64", "armv7l", "armv8l"])
@pytest.mark.parametrize("tool", ["hdc", "adb"])
def test_a_kernel_that_refuses_the_agent_is_explained_whatever_uname_says(tool, uname):
    device = board(tool=tool)
    lab.program(device / "bin/uname", f"echo {uname}")
    lab.make_foreign_agent(Path("own"))
    said = call("run", TINYNET, *ONCE, "--on", tool, status=1).stderr
    assert "Exec format error" in said
    assert "32-bit" in said
    assert not list(device.glob("tmp/nngauge/*/*"))


def test_an_agent_that_names_proc_self_is_not_taken_for_one_of_another_width():
    lab.program(board() / "bin/uname", "echo aarch64")
    lab.make_foreign_agent(Path("own"))
    loader = Path("own/agents/linux-aarch64/lib/ld-linux-aarch64.so.1")
    lab.program(loader, "echo cannot read /proc/self/exe; exit 1")
    said = call("run", TINYNET, *ONCE, "--on", "hdc", status=1).stderr
    assert "/proc/self/exe" in said
    assert "32-bit" not in said


def test_the_app_comes_before_the_standalone_agent_unless_that_is_named():
    lab.program(phone() / "bin/uname", "echo aarch64")
    lab.make_foreign_agent(Path("own"))
    got = result("run", TINYNET, *ONCE, "--on", "hdc")
    assert got["conclusion"]["details"][-1]["code"] == "ran_in_app"
    said = call("run", TINYNET, "--on", "hdc", "--agent", "standalone", status=1).stderr
    assert "lets no pushed program run" in said


def test_doctor_says_how_to_get_the_emulator_and_each_agent():
    agents = {item["name"]: item for item in result("doctor", env={"PATH": "/none"})["agents"]}
    assert "qemu-user" in agents["emulator"]["detail"]
    assert "make agent FOR=android" in agents["native, android"]["detail"]
