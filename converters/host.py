"""Asks nngauge something while a script runs. `toolbox.cpp` answers."""

import json
import time
from pathlib import Path
from typing import Any

FOLDER = Path.cwd()


def ask(question: dict[str, Any]) -> dict[str, Any]:
    draft, answer = FOLDER / "question.draft", FOLDER / "answer.json"
    draft.write_text(json.dumps(question))
    draft.rename(FOLDER / "question.json")
    while not answer.exists():
        time.sleep(0.005)
    found = dict(json.loads(answer.read_text()))
    answer.unlink()
    return found
