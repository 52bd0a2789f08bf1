"""hdc and adb, and a device's aa and pidof, as their sources behave: `standins.py NAME ARGUMENT...`

A device is the folder $DEVICES/ID. Files in it set its state:
  locked    The screen is locked.
  unplug    Holds how many more rounds it measures before its cable is pulled.
  noisy     Each file that is sent gets one byte more.
  sent      Grows by the size of each file that is sent.
  connecting  Holds how many more calls hdc answers with E000004.
  machine   A link to the folder of a running tests/arm/machine.py, which then is the device.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

BUNDLE = "dev.nngauge.app"


def attached(tool):
    return sorted(
        folder for folder in Path(os.environ["DEVICES"]).iterdir() if (folder / tool).exists()
    )


def find(tool, flag, words):
    """The device, if it answers, and the words after its name."""
    named = words[0] == flag
    found = [folder for folder in attached(tool) if not named or folder.name == words[1]]
    gone = len(found) != 1 or (found[0] / "gone").exists()
    return None if gone else found[0].resolve(), words[2:] if named else words


def local(device, text, sandbox=False):
    as_it_is = sandbox or (device / "machine").exists()
    return text if as_it_is else text.replace("/data/local/tmp", f"{device}/tmp")


def in_machine(device, script, given=b""):
    """The script's status, and what it printed."""
    with (device / "machine/channel.in").open("wb") as channel:
        channel.write(b"%d %d\n%s%s" % (len(script.encode()), len(given), script.encode(), given))
    with (device / "machine/channel.out").open("rb") as channel:
        status, size = map(int, channel.readline().split())
        return status, channel.read(size)


def receive(device, source, target):
    if not (device / "machine").exists():
        shutil.copyfile(source, target)
        return
    status, content = in_machine(device, f"cat {source}")
    if status != 0:
        raise FileNotFoundError(2, content.decode(), source)
    Path(target).write_bytes(content)


def shell(device, script, sandbox=False):
    """Gives the script's status."""
    if (device / "machine").exists():
        # The machine has neither system's own command, by which a device is told.
        own = "param" if (device / "hdc").exists() else "getprop"
        status, printed = in_machine(device, f"{own}() {{ echo {device.name}; }}; {script}")
        sys.stdout.buffer.write(printed)
        return status
    env = os.environ | {"DEVICE": str(device), "PATH": f"{device}/bin:/usr/bin:/bin"}
    env |= {"NNGAUGE_SYSFS": f"{device}/sys", "LD_LIBRARY_PATH": f"{device}/system"}
    env.pop("NNGAUGE_PLUGIN_DIR", None)
    where = device / "sandbox" if sandbox else device
    command = ["sh", "-c", local(device, script, sandbox)]
    return subprocess.call(command, cwd=where, env=env, stderr=subprocess.STDOUT)


def send(device, source, target):
    """False if the cable is pulled over it. No mode bits are kept."""
    content = Path(source).read_bytes()
    if b"keeps_outputs" in content[:100_000] and (device / "unplug").exists():
        rounds = int((device / "unplug").read_text())
        (device / "unplug").write_text(str(rounds - 1))
        if rounds == 0:
            (device / "gone").touch()
            return False
    noise = b"?" if (device / "noisy").exists() and content.startswith(b"\x08") else b""
    if not (device / "machine").exists():
        Path(target).write_bytes(content + noise)
    elif in_machine(device, f"cat >{target} && chmod 666 {target}", content)[0] != 0:
        return False
    with (device / "sent").open("a") as sent:
        print(len(content), file=sent)
    return True


def hdc(words):
    """It exits with 0 whatever happens."""

    def say(text):
        print(text, end="\r\n")

    for counter in Path(os.environ["DEVICES"]).glob("*/connecting"):
        if left := int(counter.read_text()):
            counter.write_text(str(left - 1))
            say("[Fail][E000004]:The communication channel is being established.")
            return say("Please wait for several seconds and try again.")
    if words[0] == "list":
        for folder in attached("hdc"):
            say(f"{folder.name}\t\tUSB\t{(folder / 'hdc').read_text()}\tlocalhost\thdc")
        return say("COM1\t\tUART\tReady\tunknown...\thdc")
    device, words = find("hdc", "-t", words)
    if not device:
        return say("[Fail][E001005] Device not found or connected")
    # The client makes one line of its words, and the server splits that again.
    line = " ".join(f'"{word}"' if " " in word else word for word in words)
    words = [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', line)]
    at = 1 if words[0] == "shell" else 2
    sandbox = words[at] == "-b"
    if sandbox and (words[at + 1] != BUNDLE or not (device / "sandbox").exists()):
        return say(f"[Fail][E003001] Invalid bundle name: {words[at + 1]}")
    operands = words[at + 2 * sandbox :]
    if words[0] == "shell":
        shell(device, " ".join(operands), sandbox)
        return None
    os.chdir(device / "sandbox" if sandbox else device)
    source, target = (local(device, word, sandbox) for word in operands)
    try:
        if words[1] == "recv":
            receive(device, source, target)
        elif not send(device, source, target):
            return None
    except OSError as error:
        return say(f"[Fail]Error opening file: {error.strerror}, path:{error.filename}")
    return say("FileTransfer finish, Size:1, File count = 1, time:1ms rate:1.00kB/s")


def adb(words):
    if words[0] == "devices":
        print("adb server version (40) doesn't match this client (41); killing...")
        print("* daemon started successfully\nList of devices attached")
        for folder in attached("adb"):
            print(f"{folder.name}    {(folder / 'adb').read_text()} usb:1-1 model:Pixel_9")
        return 0
    device, (verb, *operands) = find("adb", "-s", words)
    if not device:
        return "adb: device not found"
    if verb == "shell":
        return shell(device, " ".join(operands))
    source, target = (local(device, word) for word in operands)
    if verb == "pull":
        receive(device, source, target)
    elif not send(device, source, target):
        return "adb: error: failed to read copy response"
    return 0


def pidof(_):
    with suppress(OSError):
        pid = Path(os.environ["DEVICE"], "pid").read_text()
        if b"app.js" in Path(f"/proc/{pid}/cmdline").read_bytes():
            return print(pid)
    return 1


def aa(words):
    device = Path(os.environ["DEVICE"])
    if words[0] == "force-stop":
        if pidof([]) is None:
            os.kill(int((device / "pid").read_text()), signal.SIGKILL)
        return print("force stop process successfully.")
    if words[1:5] != ["-b", BUNDLE, "-a", "EntryAbility"] or not (device / "app").exists():
        return print("error: failed to start ability.\nError Code:10104001")
    if (device / "locked").exists():
        return print("error: failed to start ability.\nError Code:10106102")
    assert words[5:7] == ["--ps", "role"]
    app = start_app(device, words[7], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    (device / "pid").write_text(str(app.pid))
    return print("start ability successfully.")


def start_app(device, role, *arguments, **how):
    for name in ("files", "temp"):
        (device / "sandbox/data/storage/el2/base/haps/entry" / name).mkdir(
            parents=True, exist_ok=True
        )
    node = Path(os.environ["NNGAUGE_CACHE"], "node/bin/node")
    command = [node, Path(__file__).with_name("app.js"), device, role, *arguments]
    # /tmp is not writable on a phone.
    env = os.environ | {"TMPDIR": "/nonexistent", "LD_LIBRARY_PATH": f"{device}/system"}
    # A sanitizer must be there from the start. Node leaves much unfreed.
    if "NNGAUGE_SANITIZER" in env:
        env |= {"LD_PRELOAD": env["NNGAUGE_SANITIZER"], "LSAN_OPTIONS": "detect_leaks=0"}
    return subprocess.Popen(
        command, env=env, start_new_session=True, stdin=subprocess.DEVNULL, **how
    )


if __name__ == "__main__":
    sys.exit(globals()[sys.argv[1]](sys.argv[2:]))
