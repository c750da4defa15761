"""Firefox with the user's copy of the extension, behind a proxy that serves only the given pages."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from selenium import webdriver

from answersift.user.extension_files import manifest_for
from answersift.user.firefox_copy import write_firefox_copy
from answersift.user.settings import DEFAULT_PORT
from tests.support.browsers import HTML, find_program

FIREFOX = find_program("firefox-esr", "firefox")
GECKODRIVER = find_program("geckodriver")
UUID = "0a5e5f1f-0000-4000-8000-000000000001"
ADDON_ID = manifest_for("firefox")["browser_specific_settings"]["gecko"]["id"]
ORIGIN = f"moz-extension://{UUID}"


@contextmanager
def page_proxy(pages):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            html, headers = pages.get(self.path, ("", {}))
            self.send_response(200 if html else 404)
            for name, value in {"Content-Type": HTML, **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(html.encode())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def preferences(proxy_port):
    return {
        "extensions.webextensions.uuids": json.dumps({ADDON_ID: UUID}),
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": proxy_port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": proxy_port,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.security.ports.banned": str(DEFAULT_PORT),
        # The proxy speaks plain HTTP only.
        "network.stricttransportsecurity.preloadlist": False,
        "dom.security.https_first": False,
    }


def in_browser(driver, script, *arguments):
    """Run a script with the browser's own rights, in place of a click outside the page."""
    with driver.context(driver.CONTEXT_CHROME):
        return driver.execute_script(script, *arguments)


def _require_isolation(driver, wanted):
    """A policy of the machine's can overrule our preferences."""
    read = """const readers = {string: "getStringPref", number: "getIntPref", boolean: "getBoolPref"};
      return Object.entries(arguments[0])
        .filter(([name, value]) => name.startsWith("network.")
          && Services.prefs[readers[typeof value]](name) !== value);"""
    overruled = in_browser(driver, read, wanted)
    assert not overruled, f"Firefox is not cut off from the network: {overruled}"


@contextmanager
def firefox(pages):
    """Yield a Selenium driver. `pages` maps each http:// address to its HTML and headers."""
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    service = webdriver.FirefoxService(GECKODRIVER, service_args=["--allow-system-access"])
    with page_proxy(pages) as port:
        for name, value in preferences(port).items():
            options.set_preference(name, value)
        with webdriver.Firefox(options, service) as driver:
            _require_isolation(driver, preferences(port))
            driver.install_addon(str(write_firefox_copy()), temporary=True)
            yield driver
