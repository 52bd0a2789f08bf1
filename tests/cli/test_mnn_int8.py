"""On x86, MNN holds int8 values shifted by 128. tests/arm has the same models on ARM."""

import pytest

from tests.support.int8_ends import CHAINS, ported
from tests.support.product import case


@pytest.mark.parametrize("api", ["session", "module"])
@pytest.mark.parametrize("chain", CHAINS)
def test_int8_inputs_and_outputs_are_exact(chain, api):
    item = case(*ported(chain), f"--option=mnn.api={api}")
    assert item["accuracy"]["outputs"][0]["max_abs"] == 0


def test_a_model_that_casts_such_values_is_sent_to_arm():
    item = case(*ported("quantise cast"), status=1)
    assert (item["status"], "--on arm" in item["error"]) == ("unavailable", True)
