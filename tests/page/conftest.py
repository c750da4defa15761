import pytest

from tests.support.browsers import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium(permissions=["clipboard-read", "clipboard-write"]) as context:
        yield context


@pytest.fixture
def tab(browser):
    """A blank tab. A script error in it fails the test."""
    errors = []
    page = browser.new_page()
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors


@pytest.fixture
def page(tab, daemon):
    """The Analyse view, signed in."""
    tab.goto(f"{daemon.page_url()}&view=analyse")
    tab.wait_for_selector("#text:focus")
    return tab
