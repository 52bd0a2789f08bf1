"""A 64-bit ARM machine in qemu-system: Debian's kernel, and a root of BusyBox alone."""

import os
import stat
import subprocess
from contextlib import contextmanager
from pathlib import Path

FILES = Path(os.environ["NNGAUGE_CACHE"], "arm-machine")

# It carries out each script of standins.in_machine as the user `shell`, as adbd and hdcd do.
INIT = """#!/bin/busybox sh
/bin/busybox --install -s /bin
mkdir -p /proc /sys /dev /etc /run /data/local/tmp
mount -t proc none /proc; mount -t sysfs none /sys; mount -t devtmpfs none /dev
echo shell:x:2000:2000::/:/bin/sh >/etc/passwd
chmod 755 /; chmod 1777 /data/local/tmp
for module in /*.ko; do insmod $module; done
until [ -e /dev/vport0p1 ] && command exec 3<>/dev/vport0p1; do sleep 0.1; done
take() { dd bs=1M count=$1 iflag=fullblock,count_bytes of=$2 <&3 2>/dev/null; }
echo ready
while read -r script input <&3; do
  take $script /run/script; take $input /run/input
  su shell -c 'sh /run/script' </run/input >/run/output 2>&1 3<&-
  echo $? $(stat -c %s /run/output) >&3
  cat /run/output >&3
done
"""


def cpio_entry(name, mode, content=b"", device=(0, 0)):
    """In the kernel's "newc" format."""
    fields = [0, mode, 0, 0, 1, 0, len(content), 0, 0, *device, len(name) + 1, 0]
    head = b"070701" + b"".join(b"%08x" % field for field in fields) + name.encode() + b"\0"
    return b"".join(part + bytes(-len(part) % 4) for part in (head, content))


def initramfs():
    program = stat.S_IFREG | 0o755
    entries = [cpio_entry(name, stat.S_IFDIR | 0o755) for name in ("bin", "dev")]
    entries.append(cpio_entry("dev/console", stat.S_IFCHR | 0o600, device=(5, 1)))
    entries.append(cpio_entry("init", program, INIT.encode()))
    entries.append(cpio_entry("bin/busybox", program, (FILES / "busybox").read_bytes()))
    entries += [cpio_entry(file.name, program, file.read_bytes()) for file in FILES.glob("*.ko")]
    return b"".join([*entries, cpio_entry("TRAILER!!!", 0)])


@contextmanager
def running(folder):
    """Its channel is the pipes `channel.in` and `channel.out` in that folder. It has no network."""
    for end in ("in", "out"):
        os.mkfifo(folder / f"channel.{end}")
    (folder / "initramfs").write_bytes(initramfs())
    command = ["qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a76", "-smp", "2", "-m", "2048"]
    command += ["-nic", "none", "-display", "none", "-serial", "stdio", "-no-reboot"]
    command += ["-kernel", FILES / "kernel", "-initrd", "initramfs", "-append", "quiet panic=-1"]
    command += ["-chardev", "pipe,id=channel,path=channel", "-device", "virtio-serial-device"]
    command += ["-device", "virtserialport,chardev=channel"]
    with subprocess.Popen(
        command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
    ) as qemu:
        try:
            said = ""
            while not said.endswith("ready\n"):
                line = qemu.stdout.readline()
                assert line, said
                said += line
            yield
        finally:
            qemu.kill()
