import contextlib
import os
from pathlib import Path

import pytest

from tests.support.daemon import NO_BROWSER, DaemonProcess


def pytest_configure(config):
    # Made absolute before any test changes directory or starts a process elsewhere.
    if folder := os.environ.get("ANSWERSIFT_DATA"):
        os.environ["ANSWERSIFT_DATA"] = str(Path(folder).resolve())


@pytest.fixture(scope="session", autouse=True)
def _keep_away_from_the_user(tmp_path_factory):
    """Covers fixtures of wider scope than `home`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ANSWERSIFT_HOME", str(tmp_path_factory.mktemp("session-home")))
        patch.setenv("BROWSER", NO_BROWSER)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """This test's empty ANSWERSIFT_HOME."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ANSWERSIFT_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def corpora():
    folder = os.environ.get("ANSWERSIFT_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("ANSWERSIFT_DATA does not name the corpora folder")
    return Path(folder)


@pytest.fixture(scope="session")
def daemon(tmp_path_factory):
    """Shared by all tests: leave it running, unpaused and with its default settings."""
    with DaemonProcess(tmp_path_factory.mktemp("daemon-home")) as process:
        yield process


@pytest.fixture
def start_daemon(home):
    """Start daemons of this test's own, by default in its `home`."""
    with contextlib.ExitStack() as running:
        yield lambda home=home, **options: running.enter_context(DaemonProcess(home, **options))
