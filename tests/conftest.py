import contextlib
import os
from pathlib import Path

import pytest

from tests.support.daemon import NO_BROWSER, DaemonProcess

# What needs a browser, a window, an installation or the training libraries.
SLOW_FOLDERS = {"desktop", "extension", "packaging", "page", "readers", "training"}
SLOW_FIXTURES = {"corpora", "start_daemon"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out the slow folders and tests.")


def pytest_ignore_collect(collection_path, config):
    is_slow = collection_path.parent == Path(__file__).parent and collection_path.name in SLOW_FOLDERS
    return (is_slow and config.option.quick) or None


def pytest_collection_modifyitems(config, items):
    if config.option.quick:
        slow = [
            item for item in items if item.get_closest_marker("slow") or SLOW_FIXTURES & {*item.fixturenames}
        ]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out by --quick")
    # Made absolute before any test changes directory or starts a process elsewhere.
    if folder := os.environ.get("ANSWERSIFT_DATA"):
        os.environ["ANSWERSIFT_DATA"] = str(Path(folder).resolve())


@pytest.fixture(scope="session", autouse=True)
def _keep_away_from_the_user(tmp_path_factory):
    """Covers fixtures of wider scope than `home`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ANSWERSIFT_HOME", str(tmp_path_factory.mktemp("session-home")))
        patch.setenv("BROWSER", NO_BROWSER)
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("applications-menu")))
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
