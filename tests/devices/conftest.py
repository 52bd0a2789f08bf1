import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from tests.devices import lab


@pytest.fixture(autouse=True)
def tools(own_folder, monkeypatch):
    lab.use_stand_ins(monkeypatch)


@pytest.fixture(scope="session")
def sshd():
    """A real server on loopback, for one key and a user who has nothing but an empty home."""
    user = 65534 if os.getuid() == 0 else os.getuid()
    with tempfile.TemporaryDirectory() as name, socket.create_server(("127.0.0.1", 0)) as probe:
        home, port = Path(name), probe.getsockname()[1]
        probe.close()
        unpacked = Path(os.environ["NNGAUGE_CACHE"], "sshd/usr")
        shutil.copy(unpacked / "sbin/sshd", home)
        # From OpenSSH 9.8 on, further programs serve each connection.
        parts = [Path(shutil.copy(part, home)) for part in unpacked.glob("lib/openssh/sshd-*")]
        for key in ("host", "key"):
            subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", home / key], check=True)
        (home / "passwd").write_text(f"board:*:{user}:{user}::{home}:/bin/sh\n")
        (home / "group").write_text(f"board:*:{user}:\n")
        (home / "known").write_text(f"[127.0.0.1]:{port} {(home / 'host.pub').read_text()}")
        for path in (home, home / "host"):
            os.chown(path, user, -1)
        settings = {
            "ListenAddress": f"127.0.0.1:{port}",
            "HostKey": home / "host",
            "PidFile": "none",
        }
        settings |= {
            "AuthorizedKeysFile": "key.pub",
            "StrictModes": "no",
            "PasswordAuthentication": "no",
        }
        settings |= {f"Sshd{part.name.removeprefix('sshd-')}Path": part for part in parts}
        env = {
            "LD_PRELOAD": "libnss_wrapper.so",
            "NSS_WRAPPER_PASSWD": home / "passwd",
            "NSS_WRAPPER_GROUP": home / "group",
        }
        flags = [f"-o{key}={value}" for key, value in settings.items()]
        with subprocess.Popen(
            [home / "sshd", "-D", "-f", "/dev/null", *flags], env=env, user=user
        ) as server:
            deadline = time.monotonic() + 60
            while subprocess.run(
                ["ssh-keyscan", "-p", str(port), "127.0.0.1"], capture_output=True, check=False
            ).returncode:
                if server.poll() is not None or time.monotonic() > deadline:
                    server.kill()
                    pytest.fail("the ssh server does not answer")
                time.sleep(0.1)
            yield home, port
            server.terminate()


@pytest.fixture
def ssh(sshd):
    """The address of that server, with the real client set to its key."""
    home, port = sshd
    real = shutil.which("ssh")
    lab.program(
        Path("bin/ssh"), f'exec {real} -F none -i {home}/key -oUserKnownHostsFile={home}/known "$@"'
    )
    return f"ssh:board@127.0.0.1:{port}"


@pytest.fixture(params=["hdc", "app", "adb", "ssh"])
def on(request):
    if request.param == "ssh":
        return request.getfixturevalue("ssh")
    device = lab.phone() if request.param == "app" else lab.board(tool=request.param)
    return f"{'adb' if request.param == 'adb' else 'hdc'}:{device.name}"
