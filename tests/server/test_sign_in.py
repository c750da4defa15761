"""The page's ticket reaches the browser without passing through its command line."""

import stat
import webbrowser

import pytest

from answersift.server.browser import open_in_browser
from tests.server.support import redirect_file
from tests.support.browsers import chromium
from tests.support.daemon import needs_posix


@pytest.fixture
def opened(hosted, monkeypatch):
    """The ticket's address, and the one that the browser is given for it."""

    def open_page():
        given, url = [], hosted.page_url()
        monkeypatch.setattr(webbrowser, "open", given.append)
        open_in_browser(url)
        return url, given[0]

    return open_page


@needs_posix
def test_other_users_can_read_neither_the_address_nor_the_file(opened):
    url, given = opened()
    assert url.partition("#ticket=")[2][:8] not in given
    assert stat.S_IMODE(redirect_file(given).stat().st_mode) == 0o600


@pytest.mark.slow
def test_the_file_signs_a_browser_in_and_is_then_removed(hosted, opened):
    hosted.start()
    _, given = opened()
    with chromium() as browser:
        page = browser.new_page()
        with page.expect_response("**/v1/session") as signing_in:
            page.goto(given, wait_until="commit")
        assert signing_in.value.status == 200
    assert not redirect_file(given).exists()


def test_a_snap_browser_gets_a_file_that_it_may_read(hosted, opened, tmp_path, monkeypatch):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    (tmp_path / "snap").mkdir()
    file = redirect_file(opened()[1])
    assert file.parent == tmp_path and not file.name.startswith(".")
    hosted.stop()
    assert [path.name for path in tmp_path.iterdir()] == ["snap"]
