"""The page's wordings, held against the codes of the core."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.product import ROOT

ENGLISH = dict(re.findall(r'^  X\((\w+), "(.*)"\)', (ROOT / "src/base/codes.h").read_text(), re.M))
# Their templates only pass on other messages, or a text that has no code.
WORDLESS = {"explanation", "stored_warning", "within", "with_runtime_log"}
# Those of commands that the form does not offer.
NOT_FROM_THE_FORM = {"dumps_of_different_inputs", "calibrated_on_one_input", "not_confirmed"}
NOT_FROM_THE_FORM |= {"outputs_not_compared", "sizes_frozen", "invalid_source", "no_part_fails"}
NOT_FROM_THE_FORM |= {"try_uncalibrated", "needs_low_memory", "int8_on_noise", "not_resolved"}


def exported(module):
    cache = Path(os.environ["NNGAUGE_CACHE"])
    script = "console.log(JSON.stringify(await import(process.argv[1])))"
    address = (ROOT / "web/src" / module).as_uri()
    command = [cache / "node/bin/node", "--input-type=module", "-e", script, address]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def arguments(wording):
    return set(re.findall(r"\{(\w+)", wording))


def values(wording):
    """The arguments that are shown, and do not just choose a word."""
    return set(re.findall(r"\{(\w+)\}", wording))


@pytest.fixture(scope="module")
def chinese():
    return exported("messages.ts")["messages"]


def test_every_code_has_a_translation_and_every_translation_a_code(chinese):
    assert len(ENGLISH) == (ROOT / "src/base/codes.h").read_text().count("  X(")
    assert chinese.keys() == ENGLISH.keys()
    assert {code for code, text in chinese.items() if not re.search("[一-鿿]", text)} == WORDLESS


def test_a_translation_shows_all_values_of_its_code_and_uses_no_other_argument(chinese):
    for code, wording in chinese.items():
        assert arguments(wording) <= arguments(ENGLISH[code]), code
        assert values(wording) == values(ENGLISH[code]), code


def test_a_message_that_names_the_flag_of_a_field_has_a_wording_that_names_the_field():
    module = exported("app/field-messages.ts")
    flag = re.compile(rf"--(\{{flag\}}|({'|'.join(module['fields'])})\b)")
    naming_one = {code for code, text in ENGLISH.items() if flag.search(text)}
    assert {*module["fieldMessages"], *module["relabelled"]} == naming_one - NOT_FROM_THE_FORM
    for code, wordings in module["fieldMessages"].items():
        known = arguments(ENGLISH[code].replace("{flag}", "{field}"))
        for wording in (wordings["en"], wordings["zh"]):
            assert "--" not in wording, code
            assert arguments(wording) <= known, code
