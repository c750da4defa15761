import pytest

from tests.extension.fixed_daemon import fixed_daemon
from tests.extension.overlay_alone import URL
from tests.extension.pages import BREAD, BREAD_URL
from tests.support.browsers import EXTENSION, chromium, open_page, serve, serve_extension_files
from tests.support.daemon import pair_chromium


@pytest.fixture(scope="session")
def fixed_verdicts(tmp_path_factory):
    """A daemon whose verdicts no retraining changes."""
    with fixed_daemon(tmp_path_factory.mktemp("daemon-home")) as process:
        yield process


@pytest.fixture(scope="module")
def paired_browser(daemon):
    """Chromium with the real extension, paired with the real daemon."""
    with chromium(EXTENSION) as context:
        browser = pair_chromium(context, daemon)
        yield context
        daemon.request("DELETE", f"/v1/browsers/{browser}")


@pytest.fixture
def visit(paired_browser):
    """Open pages that close with the test, which fails if a script on one of them threw."""
    pages, errors = [], []

    def open_one(html=BREAD, url=BREAD_URL, headers=None):
        pages.append(open_page(paired_browser, url, html, headers))
        pages[-1].on("pageerror", lambda error: errors.append(error))
        return pages[-1]

    yield open_one
    for page in pages:
        page.close()
    assert not errors


@pytest.fixture(scope="module")
def tab():
    """A tab without the extension, for the overlay alone."""
    with chromium() as context:
        page = context.new_page()
        serve_extension_files(page)
        yield page


@pytest.fixture
def load(tab):
    def load_page(*html, address=URL):
        head = '<!doctype html><link rel="stylesheet" href="/extension/overlay/overlay.css">'
        tab.mouse.move(0, 0)
        tab.goto("about:blank")
        serve(tab, address, head + "<body>" + "".join(html))
        tab.goto(address)
        tab.evaluate("localStorage.clear()")
        return tab

    return load_page
