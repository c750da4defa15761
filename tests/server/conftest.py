import pytest

from answersift.server import Daemon


@pytest.fixture
def hosted():
    """A daemon in this process, not yet started."""
    daemon = Daemon(0)
    yield daemon
    daemon.stop()
