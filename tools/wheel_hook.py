"""Puts the program into the wheel. Unless `make package` has staged one, it is built first."""

import os
import platform
import subprocess
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Hook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        stage = os.environ.get("NNGAUGE_STAGE")
        if not stage:
            # pip's isolation of this Python would break the ones that the build starts.
            env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
            subprocess.run(["make", "stage"], cwd=self.root, env=env, check=True)
            stage = f"{self.root}/build/stage/nngauge"
        build_data["force_include"][stage] = "nngauge/program"
        build_data["pure_python"] = False
        system = os.environ.get("NNGAUGE_WHEEL_SYSTEM", "linux")
        build_data["tag"] = f"py3-none-{system}_{platform.machine()}"
