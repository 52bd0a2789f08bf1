"""Installs one tool into the cache. All but `onnx` are installed by the Python of that one."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .cache import ROOT, ensure, run
from .packages import clear_executable_stack, install_conda, make_venv, unpack_wheel

RATTLER = "py-rattler==0.30.0"
TOOLS = ROOT / "converters"


def pip(python: str | Path, *arguments: str) -> None:
    run([python, "-m", "pip", "install", "--disable-pip-version-check", *arguments])


def onnx_tools(folder: Path, version: str) -> None:
    """The host's Python may be too old or too new for these, so it only fetches another."""
    with tempfile.TemporaryDirectory() as scratch:
        run([sys.executable, "-m", "venv", f"{scratch}/venv"])
        pip(f"{scratch}/venv/bin/python", "--target", f"{scratch}/packages", RATTLER)
        sys.path.append(f"{scratch}/packages")
        make_venv(folder)
    pip(folder / "bin/python", f"onnxruntime=={version}", "onnx==1.24.0")


def onnxscript(folder: Path, version: str) -> None:
    packages = [f"onnxscript=={version}", "onnx-ir==1.2.0", "typing_extensions==4.16.0"]
    pip(sys.executable, "--no-deps", "--target", str(folder), *packages)


def mnn(folder: Path, version: str) -> None:
    unpack_wheel(f"MNN=={version}", folder, ["_tools*.so", "*.libs/*", "*LICENSE*"])
    clear_executable_stack(next(folder.glob("_tools*.so")))


def pnnx(folder: Path, version: str) -> None:
    unpack_wheel(f"pnnx=={version}", folder, ["pnnx/pnnx", "*.libs/*", "*LICENSE*"])
    (folder / "pnnx/pnnx").chmod(0o755)


def onnx2tf(folder: Path, version: str) -> None:
    pip(sys.executable, RATTLER)
    install_conda(["python 3.12.*", "pip"], folder, dependencies=True)
    pip(folder / "bin/python", f"onnx2tf=={version}")


def ncnn(folder: Path, version: str) -> None:
    unpack_wheel(f"ncnn=={version}", folder, ["ncnn/__init__.py", "*.so*", "*LICENSE*"])


def ai_edge_quantizer(folder: Path, version: str) -> None:
    """NumPy and the rest that it needs came with ONNX Runtime."""
    packages = [f"ai-edge-quantizer=={version}", "ai-edge-litert==2.3.0", "absl-py==2.5.1"]
    packages += ["immutabledict==4.3.1", "tqdm==4.70.2", "backports.strenum==1.2.8", "scipy<2"]
    pip(sys.executable, "--no-deps", "--target", str(folder), *packages)


INSTALLERS: dict[str, Callable[[Path, str], None]] = {
    "onnx": onnx_tools,
    "onnxscript": onnxscript,
    "mnn": mnn,
    "pnnx": pnnx,
    "onnx2tf": onnx2tf,
    "ncnn": ncnn,
    "ai-edge-quantizer": ai_edge_quantizer,
}


def main(job: dict[str, Any]) -> dict[str, Any]:
    tool, version = job["tool"], job["version"]
    ensure(TOOLS / tool, version, f"installing {tool}", lambda to: INSTALLERS[tool](to, version))
    return {}
