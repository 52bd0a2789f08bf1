"""Small models and tensors for the tests of verdicts."""

from pathlib import Path

import numpy as np
import onnx

from tests.models import networks
from tests.support.product import result, save

STATUS = {"pass": 0, "fail": 1, "unproven": 3}
node = onnx.helper.make_node


def compared(reference, output, *flags):
    """One array on each side, or several by name. The exit status must go with the verdict."""
    names = []
    for name, side in (("ref", reference), ("out", output)):
        names.append(name + (".npz" if isinstance(side, dict) else ".npy"))
        np.savez(name, **side) if isinstance(side, dict) else np.save(name, side)
    got = result("compare", *names, *flags, status=None)
    (accuracy,) = got["comparisons"]
    assert got["exit_status"] == STATUS[accuracy["verdict"]]
    return accuracy


def verdict(reference, output, *flags):
    return compared(reference, output, *flags)["verdict"]


def normal(*shape, seed=0):
    return np.random.default_rng(seed).standard_normal(shape, np.float32)


def graph(path, nodes, inputs, outputs, **weights):
    """`inputs` and `outputs` give each name its shape, or its shape and type."""

    def ends(given):
        return [
            networks.value(name, *form) if isinstance(form, tuple) else networks.value(name, form)
            for name, form in given.items()
        ]

    return save(path, networks.model(nodes, ends(inputs), ends(outputs), weights))


def scaled(path, shape, factor=1, offset=0):
    """y = x * factor + offset"""
    nodes = [node("Mul", ["x", "k"], ["t"]), node("Add", ["t", "b"], ["y"])]
    return graph(
        path, nodes, {"x": shape}, {"y": shape}, k=np.float32(factor), b=np.float32(offset)
    )


def samples(arrays, folder="samples"):
    Path(folder).mkdir()
    for index, array in enumerate(arrays):
        np.save(f"{folder}/s{index}.npy", np.float32(array))
    return folder


def warnings(got):
    """Without the one that any timing gets now and then."""
    return [warning["code"] for warning in got["warnings"] if warning["code"] != "unstable"]
