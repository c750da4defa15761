"""Firefox with the extension, behind a proxy of our own that serves given pages and refuses all else."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from selenium import webdriver

from answersift.user.settings import DEFAULT_PORT
from tests.support.browsers import EXTENSION, HTML, find_program

FIREFOX = find_program("firefox-esr", "firefox")
GECKODRIVER = find_program("geckodriver")
UUID = "0a5e5f1f-0000-4000-8000-000000000001"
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
    manifest = json.loads((EXTENSION / "manifest.json").read_text(encoding="utf-8"))
    return {
        "extensions.webextensions.uuids": json.dumps(
            {manifest["browser_specific_settings"]["gecko"]["id"]: UUID}
        ),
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
            driver.install_addon(str(EXTENSION), temporary=True)
            yield driver
