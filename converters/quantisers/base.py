"""What a quantiser is given, and what it must do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Set
from functools import cached_property
from pathlib import Path
from typing import Any

from ..job import Job, origin_of, read_samples
from ..prepare import prepare
from ..reference import Tensors
from .counterparts import SourceNode
from .layers import weighted_layers


class BaseQuantiser(ABC):
    def __init__(self, request: dict[str, Any]) -> None:
        self.request = request
        self.variant = str(request["variant"])
        self.float_files = [Path(file) for file in request["float_files"]]
        self.is_calibrated = self.variant in ("int8", "int8-mixed")

    @cached_property
    def job(self) -> Job:
        """The graph that the fp32 port was made from."""
        return prepare(self.request)

    def port_samples(self) -> Iterator[Tensors]:
        """The calibration samples, exactly as the check feeds them to the fp32 port."""
        return read_samples(
            "port_samples", self.request["sample_count"], self.request["port_inputs"]
        )

    def counterparts(self, nodes: list[SourceNode]) -> dict[str, frozenset[str]]:
        """For each node of the source that can stay in float: the layers that `write` must keep.
        This one serves where those are the nodes of `job`.
        """
        found: dict[str, frozenset[str]] = {}
        for layer in weighted_layers(self.job.model):
            origin = origin_of(layer.node.name)
            found[origin] = found.get(origin, frozenset()) | {layer.node.name}
        return found

    @abstractmethod
    def write(self, kept: Set[str], folder: Path) -> None:
        """Leaves model.* in `folder`, with the `kept` layers in float."""
