"""Real browsers that can reach no host but loopback, and pages served to them under any origin."""

import gzip
import json
import os
import shutil
import socket
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urldefrag, urlsplit

from playwright.sync_api import Error, sync_playwright

from answersift.user.settings import DEFAULT_PORT
from tests.support.daemon import wait_for

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "extension"
FIXTURES = ROOT / "tests" / "fixtures" / "pages"
TIMEOUT_MS = 60_000
HTML = "text/html; charset=utf-8"
OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--no-proxy-server",
    # A new extension looks for a daemon on the default port, where the developer's own may be.
    f"--host-resolver-rules=MAP 127.0.0.1:{DEFAULT_PORT} ~NOTFOUND, MAP 127.0.0.1 127.0.0.1, "
    "MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
]


def find_program(*names):
    """The first of these programs on PATH, or None."""
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(extension=None, **options):
    """Yield a Playwright context, with the extension in the given folder loaded.

    Options go to `launch_persistent_context`. A thread can hold only one such browser at a time, so
    keep it in a fixture no wider than a module. Without Chromium on PATH, Playwright's own is used.
    """
    flags = [f"--disable-extensions-except={extension}", f"--load-extension={extension}"] if extension else []
    program = find_program("chromium", "chromium-browser")
    browser = {"executable_path": program} if program else {"channel": "chromium"}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile, sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile, headless=True, args=OFFLINE_FLAGS + flags, **browser, **options
        )
        context.set_default_timeout(TIMEOUT_MS)
        try:
            if extension:
                _dismiss_first_options_page(context)
            _require_isolation(context)
            yield context
        finally:
            context.close()


def _require_isolation(context):
    """Chromium takes any *.localhost for loopback, unless our rules are in force, which refuse every name."""
    with socket.socket() as closed, context.new_page() as page:
        closed.bind(("127.0.0.1", 0))
        outcome = ""
        try:
            page.goto(f"http://isolation.localhost:{closed.getsockname()[1]}/")
        except Error as error:
            outcome = error.message
    assert "ERR_NAME_NOT_RESOLVED" in outcome, f"Chromium is not cut off from the network: {outcome}"


def _dismiss_first_options_page(context):
    """A new extension opens its options, in any blank tab: it would take over one of the test's."""

    def options_page():
        context.pages[0].wait_for_timeout(1)  # Playwright hears of tabs only during a call.
        return next((page for page in context.pages if page.url.endswith("/options.html")), None)

    wait_for(options_page, "the options page to open").goto("about:blank")


def service_worker(context):
    """The loaded extension's service worker."""
    return (context.service_workers or [context.wait_for_event("serviceworker")])[0]


def extension_url(context, path=""):
    return f"chrome-extension://{urlsplit(service_worker(context).url).netloc}/{path}"


def serve(page, url, html, headers=None):
    """Answer this page's requests for `url` with `html`. Other hosts stay unreachable."""
    address = urldefrag(url).url
    page.route(
        lambda requested: urldefrag(requested).url == address,
        lambda route: route.fulfill(body=html, content_type=HTML, headers=headers),
    )


def open_page(context, url, html, headers=None):
    """Open `html` in a new tab, as if it had come from `url`."""
    page = context.new_page()
    serve(page, url, html, headers)
    page.goto(url, wait_until="domcontentloaded")
    return page


def serve_extension_files(page):
    """Let a page import the extension's modules from `/extension/` on its own origin."""
    page.route(
        lambda requested: urlsplit(requested).path.startswith("/extension/"),
        lambda route: route.fulfill(path=ROOT / urlsplit(route.request.url).path[1:]),
    )


def fixture_page(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


def saved_pages():
    """The entries of the saved pages' index, each with its `path`. Empty without ANSWERSIFT_DATA."""
    if not (data := os.environ.get("ANSWERSIFT_DATA")):
        return []
    folder = Path(data).resolve() / "pages"
    entries = map(json.loads, (folder / "index.jsonl").read_text(encoding="utf-8").splitlines())
    return [entry | {"path": folder / entry["file"]} for entry in entries]


def saved_html(entry):
    return gzip.decompress(entry["path"].read_bytes()).decode()
