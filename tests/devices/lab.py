"""Makes the folders that standins.py takes for devices."""

import os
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


def use_stand_ins(monkeypatch):
    """hdc and adb, which see the devices that a test attaches and no others."""
    for name in ("hdc", "adb"):
        stand_in(Path("bin", name))
    Path("devices").mkdir()
    monkeypatch.setenv("DEVICES", str(Path("devices").absolute()))
    monkeypatch.setenv("PATH", f"{Path('bin').absolute()}:{os.environ['PATH']}")
    monkeypatch.setenv("NNGAUGE_PLUGIN_DIR", str(Path("own").absolute()))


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


def make_foreign_agent(folder):
    """A standalone agent for a processor that there is none of, which any kernel refuses."""
    agent = folder / "agents/linux-aarch64"
    (agent / "lib").mkdir(parents=True)
    content = bytearray(Path("/bin/true").read_bytes())
    content[18:20] = b"\xfe\xfe"  # e_machine
    for name in ("nngauge-agent", "lib/ld-linux-aarch64.so.1"):
        (agent / name).write_bytes(content)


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


def board(name="B1", tool="hdc", scripted=False, **how):
    if not Path("own").exists():
        make_agents(Path("own"), scripted)
    if scripted:
        shutil.copy(SCRIPTED_PLUGIN, "own")
    return attach(name, tool, **how)


def phone(name="P1", scripted=False, **how):
    device = board(name, retail=True, scripted=scripted, **how)
    install_app(device, scripted)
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
