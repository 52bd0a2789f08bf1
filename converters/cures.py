"""Finds the rewrites that get a failing part through."""

from collections.abc import Callable

from . import reference, rewriting
from .cutting import Part
from .job import Job, origin_of
from .rewrites import REWRITES
from .rewriting import Step

MAX_TRIES, MAX_REWRITES = 8, 3


def find_cure(job: Job, part: Part, passes: Callable[[Part], bool]) -> list[str]:
    """Tries each rewrite that fits, and then others on what those have made."""
    expected = reference.run(part.model, [part.inputs])
    known = rewriting.known_steps(job)
    # What was made at these nodes has not been enough, and some are for Huawei's tools alone.
    origins = {origin_of(node.name) for node in part.model.graph.node}
    spent = {cure["rewrite"] for cure in job.request["cures"] if origins & set(cure["nodes"])}
    spent |= {name for name, rewrite in REWRITES.items() if rewrite.first == "om"}
    waiting: list[tuple[list[str], Part]] = [([], part)]
    tries = 0
    for names, failing in waiting:
        for name in rewriting.fitting(failing.model):
            if name in names or name in spent:
                continue
            first = rewriting.apply(failing.model, [Step(name)])
            if not first.made:
                continue
            model, more = rewriting.apply(first.model, known)
            rewritten = rewriting.Rewritten(model, first.made + more)
            if rewriting.fault_of(rewritten, [part.inputs], expected):
                continue
            if passes(part._replace(model=model)):
                return [*names, name]
            if (tries := tries + 1) == MAX_TRIES:
                return []
            if len(names) + 1 < MAX_REWRITES:
                waiting.append(([*names, name], part._replace(model=model)))
    return []
