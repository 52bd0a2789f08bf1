"""What the tests and the linters need."""

import shutil
from pathlib import Path

from converters.cache import ROOT, ensure, run
from converters.packages import clear_executable_stack, install_conda, make_venv

from . import debian, web

REQUIREMENTS = Path(__file__).with_name("requirements-test.txt")

# From version 22 on, clang-tidy skips system headers, which makes it several times as fast.
# clang-22 brings the compiler's own headers.
CLANG_TOOLS = ["clang-tools ==22.1.0", "clang-22 ==22.1.0"]


def install_python_packages() -> None:
    def fill(folder: Path) -> None:
        make_venv(folder)
        run([folder / "bin/pip", "install", "--requirement", REQUIREMENTS])
        for name in ("_mnncengine", "_tools"):
            clear_executable_stack(next(folder.glob(f"lib/*/site-packages/{name}.*.so")))

    doing = "installing the tests' Python packages"
    ensure(ROOT / "test-python", REQUIREMENTS.read_text(), doing, fill)


def install_sshd() -> None:
    """Unpacked, since installing the package would start a server for the whole network."""

    def fill(folder: Path) -> None:
        run(["apt-get", "download", "openssh-server"], cwd=folder)
        debian.unpack_binaries(list(folder.glob("*.deb")), folder)

    ensure(ROOT / "sshd", "openssh-server", "downloading the tests' ssh server", fill)


def unpack_test_data(files: list[Path], folder: Path) -> None:
    root = files[0].with_name("root")
    debian.unpack_binaries(files, root)
    shutil.move(root / "usr/share/libonnx-testdata/data/node", folder / "onnx-nodes")
    for file in root.glob("usr/lib/chromium/*swiftshader*"):
        shutil.move(file, folder)


def install_test_tools() -> None:
    doing = "downloading ONNX's node tests and SwiftShader"
    debian.install("test-data", ROOT / "test-data", doing, unpack_test_data)
    install_python_packages()
    install_sshd()
    web.install_npm_packages(Path(__file__).parents[1] / "arkts", "the ArkTS compiler")


def install_clang_tools() -> None:
    def fill(folder: Path) -> None:
        install_conda(CLANG_TOOLS, folder, dependencies=True)

    doing = "installing clang-format and clang-tidy"
    ensure(ROOT / "clang-tools", " ".join(CLANG_TOOLS), doing, fill)
