"""Finds the rewrites that get a failing part through."""

from collections.abc import Callable

from . import reference, rewriting
from .cutting import Part
from .job import Job
from .rewriting import Step

MAX_TRIES, MAX_REWRITES = 8, 3


def find_cure(job: Job, part: Part, passes: Callable[[Part], bool]) -> list[str]:
    """Tries each rewrite that fits, and then others on what those have made."""
    expected = reference.run(part.model, [part.inputs])
    known = rewriting.known_steps(job)
    waiting: list[tuple[list[str], Part]] = [([], part)]
    tries = 0
    for names, failing in waiting:
        for name in rewriting.fitting(failing.model):
            first = rewriting.apply(failing.model, [Step(name)])
            if not first.made or name in names:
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
