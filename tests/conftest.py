import pytest

from tests.support.product import SHARED


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Every test works in an empty folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shared():
    if not SHARED.exists():
        pytest.skip(f"the real models are not in {SHARED}")
    return SHARED
