"""What builds the page: Node.js, since Debian's is too old, and the packages of `web/`."""

import os
import shutil
from pathlib import Path

from converters.cache import ROOT, SetupError, ensure, run, say
from converters.packages import install_conda

NODE = "nodejs ==24.16.0"
WEB = Path(__file__).parents[2] / "web"


def install_npm_packages(project: Path, what: str) -> None:
    """Into the cache, with a link to them from the project."""

    def install_node(folder: Path) -> None:
        install_conda([NODE], folder, dependencies=True)

    def install_packages(folder: Path) -> None:
        for name in ("package.json", "package-lock.json"):
            shutil.copy(project / name, folder)
        path = f"PATH={ROOT / 'node/bin'}{os.pathsep}{os.environ['PATH']}"
        run(["env", path, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=folder)

    ensure(ROOT / "node", NODE, "installing Node.js", install_node)
    recipe = (project / "package-lock.json").read_text()
    ensure(ROOT / project.name, recipe, f"installing {what}", install_packages)
    link = project / "node_modules"
    if link.is_symlink():
        link.unlink()
    if not link.exists():
        link.symlink_to(ROOT / project.name / "node_modules")


def install() -> None:
    """Outside CI a failure costs only the page."""
    try:
        install_npm_packages(WEB, "the page's packages")
    except SetupError as error:
        if os.environ.get("CI"):
            raise
        say(f"--html and serve will be unavailable: {error}")
