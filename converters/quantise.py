"""Makes a variant of an fp32 port. For a mixed one, nngauge checks each file that is tried."""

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
    tries, count = 0, len({entry["name"] for entry, _ in ranking})

    def is_enough(indexes: Sequence[int]) -> bool:
        nonlocal tries
        kept = frozenset().union(*(groups[index] for index in indexes))
        layers = {entry["name"]: entry for entry, own in reversed(ranking) if own <= kept}
        tries += 1
        report = report_of(quantiser, kept, Path(f"try_{tries}"))
        answer = host.ask(report | {"kept": list(layers.values())[::-1], "layers": count})
        if not answer["go_on"]:
            raise Ended
        return bool(answer["enough"])

    try:
        find_fewest(len(groups), is_enough)
    except Ended:
        return


def main(request: dict[str, Any]) -> dict[str, Any]:
    module = importlib.import_module(f"converters.quantisers.for_{request['target']}")
    quantiser: BaseQuantiser = module.Quantiser(request)
    if "ranked" in request:
        search(quantiser, request["ranked"])
        return {}
    return report_of(quantiser, frozenset(), Path("out"))
