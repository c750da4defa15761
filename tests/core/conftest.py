import pytest

from answersift import Analyzer


@pytest.fixture(scope="session")
def analyzer():
    return Analyzer()
