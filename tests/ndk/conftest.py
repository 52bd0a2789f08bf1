import pytest

from tests.ndk import standin


@pytest.fixture(scope="session")
def ndk(tmp_path_factory):
    return standin.make_ndk(tmp_path_factory.getbasetemp() / "ndk")
