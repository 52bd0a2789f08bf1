"""The post-training quantisation of MindSpore Lite's converter."""

import re
from collections.abc import Set
from functools import cached_property
from pathlib import Path

import onnx

from ..job import SOURCE, Lacking, Refusal
from ..to_ms import fit_ends, run_converter
from .base import BaseQuantiser
from .layers import NO_LAYER, int8_operators, links_of, weighted_layers

SETTINGS = "quantising.cfg"
PASSING = {"Relu", "Clip", "MaxPool", "AveragePool", "GlobalAveragePool", "Add", "Concat", "Pad"}
METHODS = {"int8-dynamic": "DYNAMIC_QUANT", "int8-weights": "WEIGHT_QUANT"}


def listable(name: str) -> str:
    """The settings file ends a name at any of these."""
    return re.sub(r"[\s,#=]", "_", name)


class Quantiser(BaseQuantiser):
    @cached_property
    def model(self) -> onnx.ModelProto:
        fit_ends(self.job)
        model = onnx.ModelProto()
        model.CopyFrom(self.job.model)
        for node in model.graph.node:
            node.name = listable(node.name)
        onnx.save(model, SOURCE)
        return model

    @cached_property
    def calibration(self) -> list[str]:
        """A folder for each input, with a raw file for each sample."""
        names = self.request["port_inputs"]
        if odd := [name for name in names if listable(name) != name]:
            raise Refusal(f"its calibration cannot name the input '{odd[0]}'. Rename that input")
        folders = [Path(f"calibration_{index}").absolute() for index in range(len(names))]
        for number, sample in enumerate(self.port_samples()):
            for folder, values in zip(folders, sample.values(), strict=True):
                folder.mkdir(exist_ok=True)
                values.tofile(folder / f"{number:06}.bin")
        paths = ",".join(f"{name}:{f.name}" for name, f in zip(names, folders, strict=True))
        return [
            "[data_preprocess_param]",
            f"calibrate_path={paths}",
            f"calibrate_size={self.request['sample_count']}",
            "input_type=BIN",
            "[full_quant_param]",
            "activation_quant_method=MAX_MIN",
            # That would run the model in int8, which takes the converter seconds for each sample.
            "bias_correction=false",
        ]

    def write(self, kept: Set[str], folder: Path) -> None:
        lines = ["[common_quant_param]", f"quant_type={METHODS.get(self.variant, 'FULL_QUANT')}"]
        lines += ["bit_num=8", "min_quant_weight_size=0", "min_quant_weight_channel=1"]
        layers = {layer.node.name for layer in weighted_layers(self.model)}
        if not (layers := layers - set(map(listable, kept))):
            raise Lacking(NO_LAYER)
        if self.is_calibrated:
            chosen = int8_operators(links_of(self.model, PASSING), layers)
            skipped = [node.name for node in self.model.graph.node if node.name not in chosen]
            lines += [f"skip_quant_node={','.join(skipped)}"] if skipped else []
            lines += self.calibration
        Path(SETTINGS).write_text("\n".join([*lines, ""]))
        run_converter(self.job, folder / "model.ms", [f"--quantise={SETTINGS}"])
