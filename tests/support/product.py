"""Calls the built program as a user would."""

import json
import os
import subprocess
from pathlib import Path

import onnx
import onnxruntime
from jsonschema import Draft202012Validator

from tests.models import networks

ROOT = Path(__file__).parents[2]
# tools/portable.sh names another build, and what runs it.
BUILD = Path(os.environ.get("NNGAUGE_BUILD", ROOT / "build"))
EMULATOR = os.environ.get("NNGAUGE_EMULATOR", "").split()
PROGRAM = BUILD / "nngauge"
MODELS = ROOT / "build/test-models"
SHARED = Path(os.environ.get("NNGAUGE_DATA", ROOT.parent / "shared/data"))
EXAMPLE = ROOT / "examples/tinynet"
TINYNET = EXAMPLE / "tinynet.onnx"
EXTENSIONS = {"ort": "onnx", "ncnn": "ncnn.param", "mnn": "mnn", "tflite": "tflite", "mslite": "ms"}

SCRIPTED = {"NNGAUGE_PLUGIN_DIR": str(BUILD / "test-plugins/scripted")}
ONCE = ["--rounds", 1, "--time", 0]


def call(*arguments, status=0, env=None):
    """`status` may be None for any."""
    # An emulated program cannot start another.
    if EMULATOR and arguments[0] in ("run", "profile", "diverge", "inspect", "doctor"):
        arguments += () if "--in-process" in arguments else ("--in-process",)
    done = subprocess.run(
        [*EMULATOR, PROGRAM, *map(str, arguments)],
        capture_output=True,
        text=True,
        errors="replace",
        env=os.environ | (env or {}),
        timeout=300,
        check=False,
    )
    assert status in (None, done.returncode), (
        f"{done.returncode}\n{done.stderr}{done.stdout[:2000]}"
    )
    return done


def closed(schema):
    """The published schema lets later releases add keys; this release must have none beyond it."""
    return schema | {"additionalProperties": False} if "properties" in schema else schema


SCHEMA = Draft202012Validator(
    json.loads((ROOT / "docs/result.schema.json").read_text(), object_hook=closed)
)


def without_samples(value):
    """Checking each of them would take longer than measuring them did."""
    return value | {"samples_ms": value["samples_ms"][:2]} if "samples_ms" in value else value


def result(*arguments, **how):
    text = call(*arguments, "--json", "-", **how).stdout
    SCHEMA.validate(json.loads(text, object_hook=without_samples))
    return json.loads(text)


def cases(*arguments, **how):
    """Of one round, with no warm time."""
    return result("run", *arguments, *ONCE, **how)["cases"]


def case(*arguments, **how):
    (only,) = cases(*arguments, **how)
    return only


def refusal(*arguments):
    """The message of a wrong call."""
    done = call(*arguments, status=2)
    assert done.stdout == ""
    return done.stderr


def notes(item):
    return "\n".join(item["notes"] + (item["accuracy"] or {}).get("notes", []))


def tinynet(backend):
    return EXAMPLE / f"tinynet.{EXTENSIONS[backend]}"


def small_model(backend, name):
    (path,) = (p for p in (MODELS / backend).glob(f"{name}.*") if p.suffix != ".bin")
    return path


def save(path, model):
    onnx.save(model, path)
    return path


def one_node(path, kind, shape, dtype=onnx.TensorProto.FLOAT, names=("x", "y")):
    node = onnx.helper.make_node(kind, names[:1], names[1:])
    ends = ([networks.value(name, shape, dtype)] for name in names)
    return save(path, networks.model([node], *ends))


def onnx_of(path, text, **weights):
    return save(path, networks.of_text(text, **weights))


def python_outputs(path, **inputs):
    """From ONNX Runtime's own Python package."""
    return onnxruntime.InferenceSession(path).run(None, inputs)


def script(name, text):
    """A model for the scripted backend."""
    Path(name).write_text(text)
    return name
