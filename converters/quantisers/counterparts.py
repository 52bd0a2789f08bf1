"""Finds the layers of a port that do the work of each node of the source. Converters rename and
fuse, so this goes by the values that both compute for one sample.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# The count, the sum of magnitudes and the L2 norm. No change of layout changes them.
Summary = Sequence[float]
TOLERANCE = 1e-4


class SourceNode(NamedTuple):
    name: str
    op_type: str
    inputs: list[str]
    outputs: list[str]
    summary: Summary | None  # Of its first output.


class PortLayer(NamedTuple):
    name: str
    inputs: Sequence[Any]
    outputs: Sequence[Any]
    summaries: list[Summary]


def summary_of(values: NDArray[Any]) -> Summary:
    sizes = np.abs(values[np.isfinite(values)], dtype=np.float64)
    return [values.size, float(sizes.sum()), float(np.sqrt(np.square(sizes).sum()))]


def with_equal_values(
    nodes: Sequence[SourceNode], layers: Sequence[PortLayer]
) -> dict[str, set[str]]:
    """For each node: the first layer with its values that does not come before the node's inputs,
    and those that pass them on. Other layers may have such values too, as after a square's root.
    """
    by_count: dict[float, list[tuple[int, float, float]]] = defaultdict(list)
    for index, layer in enumerate(layers):
        for summary in layer.summaries:
            by_count[summary[0]].append((index, summary[1], summary[2]))
    found: dict[str, set[str]] = defaultdict(set)
    places: dict[str, int] = {}
    for node in nodes:
        place = max((places.get(name, 0) for name in node.inputs), default=0)
        written: set[Any] = set()
        count, own_total, own_norm = node.summary or (-1, 0, 0)
        for index, total, norm in by_count[count]:
            is_equal = abs(total - own_total) <= TOLERANCE * total
            is_equal = is_equal and abs(norm - own_norm) <= TOLERANCE * norm
            layer = layers[index]
            if is_equal and index >= place and (not written or written.intersection(layer.inputs)):
                place = place if written else index
                written.update(layer.outputs)
                found[node.name].add(layer.name)
        places |= dict.fromkeys(node.outputs, place)
    return found


def match(nodes: Sequence[SourceNode], layers: Sequence[PortLayer]) -> dict[str, frozenset[str]]:
    """Both are in the order in which they run."""
    found = with_equal_values(nodes, layers)

    # A layer that no node matches, such as a padding, belongs to the layers that read it.
    matched = set().union(*found.values())
    helpers: dict[Any, set[str]] = {}
    with_helpers = {}
    for layer in layers:
        with_helpers[layer.name] = {layer.name}.union(*(helpers.get(i, ()) for i in layer.inputs))
        if layer.name not in matched:
            helpers |= dict.fromkeys(layer.outputs, with_helpers[layer.name])

    # A node that no layer matches is fused with those that read it.
    readers: dict[str, set[str]] = defaultdict(set)
    counterparts = {}
    for node in reversed(nodes):
        own = set().union(*(with_helpers[name] for name in found.get(node.name, ())))
        own = own or set().union(*(readers[name] for name in node.outputs))
        for name in node.inputs:
            readers[name] |= own
        counterparts[node.name] = frozenset(own)
    return counterparts
