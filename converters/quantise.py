"""Makes a variant of an fp32 port. For a mixed one, nngauge checks each file that is tried."""

import contextlib
import importlib
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from . import host
from .convert import files_in
from .fewest import find_fewest
from .job import Lacking, one_line
from .quantisers.base import BaseQuantiser
from .quantisers.counterparts import SourceNode


class Ended(Exception):
    """nngauge wants no more tries."""


def report_of(quantiser: BaseQuantiser, kept: frozenset[str], folder: Path) -> dict[str, Any]:
    folder.mkdir()
    try:
        quantiser.write(kept, folder)
    except Exception as error:  # Some quantisers run in this process, and raise what they like.
        traceback.print_exc()
        return {"error": one_line(error), "lacking": isinstance(error, Lacking)}
    return {"files": list(map(str, files_in(folder)))}


def search(quantiser: BaseQuantiser, ranked: dict[str, Any]) -> None:
    found = quantiser.counterparts([SourceNode(*node) for node in ranked["nodes"]])
    ranking = [
        (entry, own)
        for entry in ranked["ranking"]
        if (own := found.get(entry["node"]) or found.get(entry["name"]))
    ]
    # The nodes that a converter has fused into one layer are kept together.
    groups = list(dict.fromkeys(own for _, own in ranking))
    count = len({entry["name"] for entry, _ in ranking})
    answers: dict[frozenset[int], dict[str, Any]] = {}

    def answer_to(indexes: Sequence[int]) -> dict[str, Any]:
        if (key := frozenset(indexes)) not in answers:
            kept = frozenset().union(*(groups[index] for index in indexes))
            layers = {entry["name"]: entry for entry, own in reversed(ranking) if own <= kept}
            report = report_of(quantiser, kept, Path(f"try_{len(answers) + 1}"))
            answers[key] = host.ask(report | {"kept": list(layers.values())[::-1], "layers": count})
        if not answers[key]["go_on"]:
            raise Ended
        return answers[key]

    def is_enough(indexes: Sequence[int]) -> bool:
        return bool(answer_to(indexes)["passes"] or answer_to(indexes)["is_tighter"])

    # Keeping much in float tightens the limits, so a try may fail where a smaller one passes.
    with contextlib.suppress(Ended):
        find_fewest(len(groups), is_enough)
        if not any(answer["passes"] for answer in answers.values()):
            find_fewest(len(groups), lambda indexes: answer_to(indexes)["passes"])


def main(request: dict[str, Any]) -> dict[str, Any]:
    module = importlib.import_module(f"converters.quantisers.for_{request['target']}")
    quantiser: BaseQuantiser = module.Quantiser(request)
    if "ranked" in request:
        search(quantiser, request["ranked"])
        return {}
    return report_of(quantiser, frozenset(), Path("out"))
