import pytest

from tests.readers.driver import running_readers


@pytest.fixture(scope="module")
def readers():
    with running_readers() as running:
        yield running
