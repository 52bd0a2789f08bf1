"""Makes the folders that standins.py takes for devices."""

import platform
import shutil
import sys
from pathlib import Path

from tests.devices import standins
from tests.support.product import BUILD, EXAMPLE

OWN = BUILD / "lib/nngauge"
SCRIPTED_PLUGIN = BUILD / "test-plugins/scripted/libnngauge_mnn.so"


def program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def stand_in(path):
    program(path, f'exec {sys.executable} -IS {standins.__file__} {path.name} "$@"')


def link_all(source, folder):
    folder.mkdir(parents=True)
    for path in source.iterdir():
        (folder / path.name).symlink_to(path)


def make_agents(folder, scripted=False):
    """This machine's agent, under the names of the devices' platforms."""
    for system in ("ohos", "android"):
        agent = folder / f"agents/{system}-{platform.machine()}"
        link_all(OWN / f"agents/linux-{platform.machine()}", agent)
        if scripted:
            (agent / "mnn").unlink()
            link_all(SCRIPTED_PLUGIN.parent, agent / "mnn")


def install_app(device, scripted=False):
    """The layout of an installed HAP, with the example as its bundled models."""
    libraries = device / "app/libs"
    libraries.mkdir(parents=True)
    shutil.copy(OWN / "libentry.so", libraries)
    for plugin in OWN.glob("libnngauge_*.so"):
        replaced = scripted and plugin.name == SCRIPTED_PLUGIN.name
        (libraries / plugin.name).symlink_to(SCRIPTED_PLUGIN if replaced else plugin)
    shutil.copytree(EXAMPLE, device / "app/resfile/bundled/models")
    shutil.copy(OWN / "page.html", device / "app/resfile")


def attach(name, tool, retail=False, npu=False):
    device = Path("devices", name).absolute()
    (device / "tmp").mkdir(parents=True)
    (device / tool).write_text("Connected" if tool == "hdc" else "device")
    program(device / "bin" / ("param" if tool == "hdc" else "getprop"), f'echo "{name} $*"')
    for command in ("aa", "pidof"):
        stand_in(device / "bin" / command)
    if retail:
        program(device / "bin/chmod", "exit 0")
    if npu:
        (device / "system").symlink_to(BUILD / "test-plugins/hiai/plain")
    return device


def write_sysfs(root, **files):
    """`cpu0`, `cpu1`: top and present MHz. Any other key is a thermal zone, with its °C."""
    for number, (name, value) in enumerate(files.items()):
        if name in ("cpu0", "cpu1"):
            folder = root / f"devices/system/cpu/{name}/cpufreq"
            texts = {"cpuinfo_max_freq": value[0] * 1000, "scaling_cur_freq": value[1] * 1000}
        else:
            folder = root / f"class/thermal/thermal_zone{number}"
            texts = {"type": name, "temp": value * 1000}
        folder.mkdir(parents=True, exist_ok=True)
        for file, text in texts.items():
            (folder / "draft").write_text(f"{text}\n")
            (folder / "draft").rename(folder / file)
