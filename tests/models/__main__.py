"""python -m tests.models BACKEND FOLDER"""

import importlib
import shutil
import sys
from pathlib import Path

backend, folder = sys.argv[1], Path(sys.argv[2])
shutil.rmtree(folder, ignore_errors=True)
folder.mkdir(parents=True)
importlib.import_module(f"tests.models.{backend}").write(folder)
