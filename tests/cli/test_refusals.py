"""A converter that refuses a model, with a stand-in for Huawei's that counts its runs."""

import json
import os
import sys
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from tests.models import networks
from tests.models.networks import noise
from tests.support.product import MODELS, TINYNET, call, onnx_of, refusal, result, save

# It says nothing of the cause. `refuses` is a Python expression on the file's bytes.
CONVERTER = """#!{python} -IS
import json, os, shutil, sys, time
flags = dict(word[2:].split("=") for word in sys.argv[1:])
with open("{folder}/calls", "a") as calls:
    print(json.dumps(flags | {{"libraries": os.getenv("LD_LIBRARY_PATH")}}), file=calls)
file = open(flags["model"], "rb").read()
if {refuses}:
    {refusing}
    sys.exit(1)
shutil.copy("{om}", flags["output"] + "." + flags.get("target", "om"))
"""


def converter(refuses="False", refusing="print('failed')", name="omg"):
    folder = Path("bin").absolute()
    folder.mkdir(exist_ok=True)
    om = next((MODELS / "hiai").glob("*.om"))
    text = CONVERTER.format(
        python=sys.executable, folder=folder, refuses=refuses, refusing=refusing, om=om
    )
    (folder / name).write_text(text)
    (folder / name).chmod(0o700)
    return {"PATH": f"{folder}:{os.environ['PATH']}"}


def calls():
    return [json.loads(line) for line in Path("bin/calls").read_text().splitlines()]


def convert(source, env, *flags, status=1):
    return result("convert", source, "--to=om", "--out=out", *flags, status=status, env=env)


def chain(count, **special):
    """Node i is called n{i}. `special` gives some another operator than Tanh, as n7="Erf"."""
    names = ["x", *(f"t{i}" for i in range(count - 1)), "y"]
    nodes, weights = [], {}
    for i in range(count):
        kind, inputs = special.get(f"n{i}", "Tanh"), [names[i]]
        if kind == "PRelu":
            inputs.append(f"slope{i}")
            weights[f"slope{i}"] = noise(8) + i
        nodes.append(
            helper.make_node(kind, inputs, [names[i + 1]], f"n{i}", "from /home/me/net.py")
        )
    ends = [networks.value("x", [1, 8])], [networks.value("y", [1, 8])]
    return save("m.onnx", networks.model(nodes, *ends, weights))


@pytest.mark.parametrize("place", [0, 637, 999])
def test_one_node_among_a_thousand_is_named_within_fifteen_runs(place):
    got = convert(chain(1000, **{f"n{place}": "Erf"}), converter("b'Erf' in file"))
    found = got["conversions"][0]["refusal"]
    assert (found["nodes"], found["op_types"], found["end"]) == ([f"n{place}"], ["Erf"], "complete")
    assert len(calls()) <= 15
    assert found["runs"] == len(calls()) - 1
    assert found["parts"][0]["nodes"][0]["inputs"][0]["shape"] == [1, 8]
    assert [node.op_type for node in onnx.load(found["reproducer"]).graph.node] == ["Erf"]


def test_every_such_node_is_named_and_the_reproducers_hold_nothing_of_the_user():
    source = chain(40, n3="PRelu", n17="Erf", n18="Erf", n30="PRelu", n39="Sign")
    env = converter("any(kind in file for kind in (b'PRelu', b'Erf', b'Sign'))")
    found = convert(source, env)["conversions"][0]["refusal"]
    assert sorted(found["nodes"]) == ["n17", "n18", "n3", "n30", "n39"]
    assert [part["real_weights"] for part in found["parts"]] == [False] * 3
    small = onnx.load(found["reproducer"])
    onnx.checker.check_model(small, full_check=True)
    assert not np.isin(numpy_helper.to_array(small.graph.initializer[0]), noise(8) + 3).any()
    assert b"/home/me" not in Path(found["reproducer"]).read_bytes()
    text = call("convert", source, "--to=om", "--out=out", status=1, env=env).stdout
    assert "PRelu 'n3': float32 [1,8], constant float32 [8]" in text
    assert "because of 5 nodes" in text


def test_weights_that_cause_the_refusal_are_kept_and_declared():
    env = converter(f"{(noise(8) + 9).tobytes()!r} in file")
    found = convert(chain(12, n2="PRelu", n9="PRelu"), env)["conversions"][0]["refusal"]
    assert (found["nodes"], found["real_weights"]) == (["n9"], True)


def test_a_table_that_cannot_be_made_up_is_declared():
    text = "(int64[2] ids) => (int32[2] y) <int32[3] secret = {7, 8, 9}> {y = Gather(secret, ids)}"
    got = convert(onnx_of("m.onnx", text), converter("b'Gather' in file"))
    assert got["conversions"][0]["refusal"]["real_weights"]


def test_an_operator_that_onnx_runtime_spells_out_is_blamed_by_its_own_name():
    text = "(float[1,8] x) => (float[1,8] y) {[a] t = Tanh(x) [mine] y = Mish(t)}"
    source = save("m.onnx", networks.of_text(text, 18))
    found = convert(source, converter("b'Softplus' in file or b'Log' in file"))["conversions"][0][
        "refusal"
    ]
    assert (found["nodes"], found["op_types"]) == (["mine"], ["Mish"])


def test_a_node_is_not_blamed_for_being_like_the_refused_one():
    found = convert(chain(30), converter("b'n17' in file"))["conversions"][0]["refusal"]
    assert found["nodes"] == ["n17"]


def test_nodes_that_fail_only_together_are_named_together_after_a_crash():
    env = converter("b'Erf' in file and b'Sign' in file", "os.abort()")
    found = convert(chain(16, n7="Erf", n8="Sign"), env)["conversions"][0]["refusal"]
    assert [[node["name"] for node in part["nodes"]] for part in found["parts"]] == [["n7", "n8"]]


@pytest.mark.parametrize(
    ("refuses", "end"),
    [("True", "every_part_fails"), ("file.count(b'Tanh') > 30", "no_part_fails")],
)
def test_no_node_is_blamed_where_none_is_the_cause(refuses, end):
    got = convert(chain(40), converter(refuses))
    found = got["conversions"][0]["refusal"]
    assert (found["nodes"], found["reproducer"], found["end"]) == ([], None, end)
    assert end in [warning["code"] for warning in got["warnings"]]


def test_the_search_keeps_to_the_timeout():
    env = converter("b'Erf' in file or time.sleep(1000)")
    got = convert(chain(8, n7="Erf"), env, "--timeout", 0.8)
    assert got["conversions"][0]["refusal"]["end"] == "out_of_time"
    assert "blame_out_of_time" in [warning["code"] for warning in got["warnings"]]


def test_a_refused_node_is_rewritten_and_the_next_call_needs_no_search():
    source, env = chain(20, n5="Softsign", n11="Softsign"), converter("b'Softsign' in file")
    before = Path(source).read_bytes()
    made = convert(source, env, status=3)["conversions"][0]
    assert [(item["name"], item["nodes"]) for item in made["rewrites"]] == [
        ("function_body", ["n5", "n11"])
    ]
    assert (made["refusal"], made["files"]) == (None, ["out/m.om"])
    count = len(calls())
    assert convert(source, env, status=3)["conversions"][0]["rewrites"] == made["rewrites"]
    assert len(calls()) == count
    assert Path(source).read_bytes() == before


def test_what_an_npu_is_known_to_refuse_costs_one_run():
    text = """(float[1,2,4] a, float[1,4,3] b) => (float[1,2,2] y) <int64[6] p = {0,0,0,0,0,-1}> {
        c = Einsum<equation = "bij,bjk->bik">(a, b)
        y = Pad(c, p) }"""
    env = converter("b'Einsum' in file or b'Pad' in file")
    made = convert(onnx_of("m.onnx", text), env, status=3)["conversions"][0]
    assert [item["name"] for item in made["rewrites"]] == ["einsum", "negative_pad"]
    assert len(calls()) == 1


def test_omg_and_atc_are_called_as_their_guides_say():
    assert "neither atc nor omg" in convert(TINYNET, None)["cases"][0]["error"]
    env, source = converter(), chain(2)
    convert(source, env, "--variants=fp32,fp16", status=3)
    convert(source, env, "--chip=kirin9020", status=3)
    converter(name="atc")
    made = convert(source, env, "--chip", "kirin x90", "--overwrite", status=3)["conversions"][0]
    usual = {"model": "model.onnx", "framework": "5", "output": "out/model"}
    fp32 = usual | {"weight_data_type": "FP32"}
    flags = calls()
    libraries = [item.pop("libraries") for item in flags]
    assert flags == [
        fp32,
        usual,
        fp32 | {"target": "omc", "platform": "kirin9020"},
        usual | {"target": "omc", "soc_version": "KirinX90"},
    ]
    assert libraries[0].startswith(str(Path("bin/master/lib64").resolve()))
    assert made["files"] == ["out/m.omc"]
    assert "--chip" in refusal("convert", source, "--to=mnn", "--out=out", "--chip=Kirin9020")


def test_the_cause_comes_from_the_check_file_and_not_from_a_warning():
    failed = {
        "name": "n1",
        "type": "Erf",
        "result": "failed",
        "cause": [{"code": 8, "message": "no such op"}],
    }
    checked = json.dumps({"op": [{"name": "n0", "type": "Tanh", "result": "success"}, failed]})
    refusing = f"print('W/ libx.so not support'); open('check_result.json', 'w').write({checked!r})"
    got = convert(chain(2, n1="Erf"), converter("b'Erf' in file", refusing))
    assert got["cases"][0]["error"].startswith("omg: Erf 'n1': no such op (log:")


@pytest.mark.parametrize(
    "body", ["y = Add(x, whole)", "y = Reshape(x, whole)"], ids=["types", "only when it runs"]
)
def test_an_invalid_source_is_refused_before_any_converter_runs(body):
    text = f"(float[1,8] x) => (float[a,b] y) <int64[2] whole = {{3, 5}}> {{{body}}}"
    done = call(
        "convert", onnx_of("m.onnx", text), "--to=om", "--out=out", status=1, env=converter()
    )
    assert "m.onnx: ONNX Runtime cannot run" in done.stderr
    assert not Path("bin/calls").exists()


@pytest.mark.parametrize(("name", "loads"), [("a'b.PT", "torch.load("), ("n.pt2", "export.load(")])
def test_a_pytorch_file_gets_the_lines_that_export_it(name, loads):
    Path(name).write_bytes(b"PK")
    for command in (["convert", name, "--to=mnn", "--out=out"], ["run", name]):
        lines = refusal(*command).split("\n", 1)[1]
        assert f'{loads}"{name}")' in lines
        compile(f"if True:\n{lines}", name, "exec")
