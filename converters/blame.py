"""Finds every node that a port fails for, from no more than whether parts of the graph fail too."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import onnx

from . import host, reproducer
from .cures import find_cure
from .cutting import Graph, Part
from .job import Job, origin_of
from .prepare import prepare
from .trials import Outcome, try_part, write_npz

# A failure that needs more nodes than this is put down to the whole graph.
MAX_PART = 16
# Of the relative L2 error. A part past it is more than rounded, and such errors add up over layers.
EXACT = 2e-5


class Search:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.graph = Graph(job.model, job.checks[0])
        self.refused = job.request["stage"] == "refused"
        self.errors: dict[tuple[int, ...], str | None] = {}  # Of the parts that were tried.
        self.must_be_exact = False
        self.blamed: set[int] = set()  # With those that are cured along with one.
        self.found: dict[str, Any] = {"parts": [], "cures": [], "runs": 0}

    def attempt(self, part: Part, run_port: bool) -> Outcome:
        count, whole = len(part.model.graph.node), len(self.graph.nodes)
        doing = (
            f"finding the nodes to blame, run {self.found['runs'] + 1}: {count} of {whole} nodes"
        )
        done = self.found["runs"] / (self.found["runs"] + whole.bit_length())
        host.ask({"found": self.found, "doing": doing, "done": done})
        print(doing)
        self.found["runs"] += 1
        refusal, error, ran, rel_l2 = try_part(self.job, part, run_port)
        if self.must_be_exact and not error and rel_l2 and rel_l2 > EXACT:
            error = "its result is inexact, which adds up over the layers"
        if error and rel_l2:
            error += f" (relative L2 {rel_l2:.2g})"
        return Outcome(refusal, error, ran)

    def error_of(self, part: Part) -> str | None:
        """Only a failure that could cause the whole graph's counts. Any other comes of the cut."""
        outcome = self.attempt(part, run_port=not self.refused)
        if self.refused:
            return outcome.refusal
        # A tensor of the wrong size can stop the nodes after it.
        return outcome.error if outcome.ran or self.job.request["stage"] != "wrong" else None

    def passes(self, part: Part) -> bool:
        outcome = self.attempt(part, run_port=True)
        return not outcome.refusal and not outcome.error

    def fails(self, nodes: list[int]) -> bool:
        key = tuple(sorted(nodes))
        if key not in self.errors:
            self.errors[key] = self.error_of(self.graph.cut(key))
        return self.errors[key] is not None

    def whole(self, points: list[int]) -> list[int]:
        return self.graph.with_writers(points, self.blamed)

    def halve(
        self, items: list[int], grow: Callable[[list[int]], list[int]]
    ) -> tuple[int, list[int]]:
        """Gives the item that should fail alone, and the shortest stretch that did fail. Where a
        first half passes, the second is not tried, so n items take log2(n) runs.
        """
        failing = items
        while len(items) > 1:
            first, second = items[: len(items) // 2], items[len(items) // 2 :]
            if self.fails(grow(first)):
                items = failing = first
            else:
                items = second
        return items[0], failing

    def with_neighbours(self, failing: list[int]) -> list[int]:
        """For nodes that fail only together, as where a converter fuses them."""
        if not self.fails(self.whole(failing)):
            return []
        passes, end = 0, len(failing)
        while end - passes > 1:
            middle = (passes + end) // 2
            passes, end = (
                (passes, middle) if self.fails(self.whole(failing[:middle])) else (middle, end)
            )
        order = self.graph.nearest_first(failing[end - 1], set(self.whole(failing[:end])))
        sizes = (2**power for power in range(1, MAX_PART.bit_length()))
        nodes = next((order[:size] for size in sizes if self.fails(order[:size])), [])
        for node in nodes[::-1]:
            fewer = [other for other in nodes if other != node]
            if fewer and self.fails(fewer):
                nodes = fewer
        return sorted(nodes)

    def blame_among(self, points: list[int]) -> bool:
        """These fail together. False if no few of them do."""
        # A deep network repeats a few kinds of node, and one of each makes a small graph.
        kinds = self.graph.first_of_each_kind(points)
        if 4 * len(kinds) <= len(points) and self.fails(self.whole(kinds)):
            points = kinds
        point, failing = self.halve(points, self.whole)
        node, _ = self.halve(self.whole([point]), list)
        if self.blame([node]):
            return True
        nodes = self.with_neighbours(failing)
        return bool(nodes) and self.blame(nodes)

    def least_private(self, nodes: list[int]) -> tuple[Part, str, bool, bool] | None:
        """The part with as little of the user's as still shows the failure; its error; and whether
        it holds real weights, and real inputs.
        """
        real = self.graph.cut(nodes)
        has_weights = any(reproducer.weights_in(real.model))
        made_up = reproducer.with_made_up_weights(real)
        forms = [(made_up, False, True)] if has_weights else []
        if not self.refused:
            forms.insert(0, (reproducer.with_made_up_inputs(made_up), False, False))
        for part, real_weights, real_inputs in forms:
            if error := self.error_of(part):
                return part, error, real_weights, real_inputs
        if self.fails(nodes):
            return real, self.errors[tuple(nodes)] or "", has_weights, True
        return None

    def blame(self, nodes: list[int]) -> bool:
        """Reports these nodes, if they do fail by themselves, and all that are like them."""
        shown = self.least_private(nodes)
        if not shown:
            return False
        part, error, real_weights, real_inputs = shown
        values_decide = real_weights or (real_inputs and not self.refused)
        similar = [place for place in self.graph.likenesses(nodes) if place[-1] not in self.blamed]
        alike = [] if values_decide else similar
        if alike and self.refused and not self.fails(alike[0]):
            alike = []
        self.blamed |= {place[-1] for place in (nodes, *alike)}

        def names(places: list[list[int]]) -> list[str]:
            own = (origin_of(self.graph.nodes[index].name) for place in places for index in place)
            return list(dict.fromkeys(own))

        described = [reproducer.describe(self.graph, index, self.job.op_types) for index in nodes]
        kind = re.sub(r"\W", "_", described[-1]["op_type"])[:40]
        stem = reproducer.write(part.model, f"{self.job.target}-{kind}")
        entry: dict[str, Any] = {"nodes": described, "error": error, "reproducer": f"{stem}.onnx"}
        entry |= {
            "real_weights": real_weights or reproducer.keeps_data(part.model),
            "alike": names(alike),
        }
        if not self.refused:
            # Indices and masks are never made up.
            real_inputs |= any(values.dtype.kind != "f" for values in part.inputs.values())
            name = f"{stem}-{'real' if real_inputs else 'made-up'}.npz"
            write_npz(name, part.inputs)
            entry |= {"inputs": name, "real_inputs": real_inputs}
        self.found["parts"].append(entry)
        cure = find_cure(self.job, part, self.passes)
        # Rewriting the similar nodes too costs less than trying each.
        self.found["cures"] += [{"rewrite": n, "nodes": names([nodes, *similar])} for n in cure]
        self.blamed |= {place[-1] for place in similar if cure}
        return True

    def blame_same_operators(self) -> bool:
        """Where one node is refused, others of its operator often are."""
        count = len(self.blamed)
        for kind in sorted({self.graph.nodes[index].op_type for index in self.blamed}):
            for index, node in enumerate(self.graph.nodes):
                if node.op_type == kind and index not in self.blamed and not self.blame([index]):
                    break
        return len(self.blamed) > count

    def fails_always(self) -> bool:
        if None in self.errors.values():
            return False
        kind = "Sigmoid" if self.graph.nodes[min(self.blamed)].op_type == "Relu" else "Relu"
        model = onnx.parser.parse_model(
            f'<ir_version: 7, opset_import: ["" : 13]> g (float[1,3,4,8] x) => (float[1,3,4,8] y)'
            f"{{ [node] y = {kind}(x) }}"
        )
        inputs = {"x": np.linspace(-1, 1, 96, dtype=np.float32).reshape(1, 3, 4, 8)}
        self.errors[()] = self.error_of(Part(model, inputs, inputs))
        return self.errors[()] is not None

    def run(self, suspects: list[str]) -> str:
        """Gives how the search ended."""
        points = self.graph.cut_points()
        first = sorted({self.graph.writer[name] for name in suspects if name in self.graph.writer})
        if first and self.fails(self.whole(first)):
            self.blame_among(first)
        # Errors of rounding add up over the graph, so no part has them by itself.
        if self.job.request["stage"] == "wrong" and self.job.variant != "fp32":
            return "complete"
        self.must_be_exact = self.job.request["stage"] == "wrong" and not self.blamed
        if self.must_be_exact:
            self.errors.clear()
        if not self.blamed and not (points and self.blame_among(points)):
            return "no_part_fails"
        while True:
            rest = [point for point in points if point not in self.blamed]
            if not (failing := bool(rest) and self.fails(self.whole(rest))) and rest:
                return "complete"
            if self.fails_always():
                self.found |= {"parts": [], "cures": []}
                return "every_part_fails"
            if not failing:
                return "complete"
            if not (self.blame_same_operators() or self.blame_among(rest)):
                return "no_part_fails"


def main(request: dict[str, Any]) -> dict[str, Any]:
    job = prepare(request)
    if not job.checks:
        return {"error": "its inputs or outputs have a type that the search cannot compute with"}
    search = Search(job)

    end = search.run(request["suspects"])
    return search.found | {"end": end}
