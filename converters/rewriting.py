"""Makes the rewrites in rewrites/, and checks each rewritten graph against its source."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import onnx

from . import reference
from .graph import nodes_in
from .job import FINITE, Job, one_line
from .reference import Tensors
from .rewrites import REWRITES

# Of the relative L2 error. A rewrite that changes the arithmetic states its own.
LIMIT = 1e-4


class Step(NamedTuple):
    rewrite: str
    nodes: frozenset[str] | None = None  # All, by default.


class Made(NamedTuple):
    """A rewrite that changed the graph."""

    step: Step
    text: str
    nodes: list[str]
    conditions: set[str]
    limit: float | None


class Rewritten(NamedTuple):
    model: onnx.ModelProto
    made: list[Made]


def fitting(model: onnx.ModelProto) -> list[str]:
    """The rewrites that are for some operator of this graph."""
    kinds = {node.op_type for node in nodes_in(model.graph)}
    return [name for name, rewrite in REWRITES.items() if rewrite.suits(kinds, model)]


def known_steps(job: Job) -> list[Step]:
    device = job.request["device"]
    tags = {job.target, device, f"{job.target}-{job.variant}", f"{job.target}-{device}"}
    return [Step(name) for name, rewrite in REWRITES.items() if tags & set(rewrite.first.split())]


def apply(model: onnx.ModelProto, steps: Sequence[Step]) -> Rewritten:
    if not set(fitting(model)) & {step.rewrite for step in steps}:
        return Rewritten(model, [])
    from .editing import apply_steps  # Slow to import.

    return apply_steps(model, steps)


def fault_of(
    rewritten: Rewritten, samples: Sequence[Tensors], expected: Sequence[Tensors]
) -> str | None:
    limit = max([LIMIT, *(made.limit or 0 for made in rewritten.made)])
    try:
        found = reference.run(rewritten.model, samples)
    except Exception as error:
        return f"ONNX Runtime cannot run its result: {one_line(error)}"
    for want, got in zip(expected, found, strict=True):
        for name, values in want.items():
            if not reference.agree(values, got[name], limit):
                return f"it would change the output '{name}' for your input"
    return None


def repeatable(run_source: Callable[[], list[Tensors]]) -> list[Tensors]:
    """Without the outputs that random numbers reach."""
    return [
        {name: values for name, values in one.items() if reference.agree(values, two[name], LIMIT)}
        for one, two in zip(run_source(), run_source(), strict=True)
    ]


def summary(made: Sequence[Made]) -> list[dict[str, Any]]:
    merged: dict[str, dict[str, Any]] = {}
    conditions: dict[str, set[str]] = {}
    for step, text, nodes, own, _ in made:
        entry = merged.setdefault(step.rewrite, {"name": step.rewrite, "text": text, "nodes": []})
        entry["nodes"] = list(dict.fromkeys(entry["nodes"] + nodes))
        conditions.setdefault(step.rewrite, set()).update(own)
        entry["condition"] = ", and ".join(sorted(conditions[step.rewrite])) or None
    return list(merged.values())


def rewrite_for_target(job: Job, run_source: Callable[[], list[Tensors]]) -> None:
    """What is known to fail on the target, and then the cures that a search has found. A rewrite
    that does not pass the check is left out.
    """
    if not job.checks:
        return
    known = known_steps(job)
    cures = [Step(cure["rewrite"], frozenset(cure["nodes"])) for cure in job.request["cures"]]
    # What a rewrite brings may need another.
    steps = [*known, *known, *(step for cure in cures for step in (cure, *known))]
    rewritten = apply(job.model, steps)
    expected = run_source() if rewritten.made else []
    if rewritten.made and fault_of(rewritten, job.checks, expected):
        expected = repeatable(run_source)
        while rewritten.made and fault_of(rewritten, job.checks, expected):
            order = [made.step for made in rewritten.made]
            for count, step in enumerate(order, 1):
                fault = fault_of(apply(job.model, order[:count]), job.checks, expected)
                if fault or count == len(order):
                    job.steps.append(f"the rewrite '{step.rewrite}' is left out: {fault}")
                    steps = [other for other in steps if other != step]
                    break
            job.depends_on_samples = True
            rewritten = apply(job.model, steps)
    job.model, job.rewrites = rewritten.model, summary(rewritten.made)
    job.depends_on_samples |= any(made.conditions - {FINITE} for made in rewritten.made)
