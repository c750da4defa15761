"""What the daemon's tests share: a thread, a stand-in for other programs, and a browser's side of pairing."""

import contextlib
import http.server
import json
import os
import re
import secrets
import subprocess
import sys
import threading
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from answersift.server import protocol
from tests.support.daemon import PATIENCE, send

THREAD = {
    "title": "How do I keep bread fresh?",
    "question": {"id": "q", "text": "My loaves go stale within a day. How should I store them?"},
    "answers": [
        {"id": "a1", "text": "Keep the loaf cut side down in a paper bag, and freeze what you will not eat."},
        {"id": "a2", "html": "<p>Thanks, I had the same problem!</p>"},
    ],
}
CLAIMS_TO_BE_US = {protocol.API_HEADER: str(protocol.API_VERSION)}


def long_thread(replies, word):
    answers = [
        {"id": f"a{n}", "text": f"Reply {n} about {word}: wrap the loaf in a cloth and keep it cool. " * 3}
        for n in range(replies)
    ]
    return {**THREAD, "answers": answers}


@contextlib.contextmanager
def other_program(answer, port=0):
    """Serve `answer(path, body) -> (status, headers, body)`. `heard` keeps every request as text."""

    class Handler(http.server.BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.heard.append(f"{self.requestline}\n{self.headers}{body.decode()}")
            status, headers, reply = answer(self.path, body)
            reply = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
            self.send_response(status)
            for name, value in {"Content-Length": len(reply), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply)

        do_POST = do_PUT = do_GET

        def log_message(self, *arguments):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        server.heard = []
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def relay_to(daemon):
    """An answer for other_program that passes everything on to a real daemon."""

    def answer(path, body):
        response = send(daemon.port, "POST" if body else "GET", path, body or None)
        return response.status, CLAIMS_TO_BE_US, response.body

    return answer


class FakeExtension:
    def __init__(self, daemon, name="Firefox on Linux"):
        self.daemon = daemon
        self.secret = secrets.token_hex(32)
        self.id = daemon.ask_to_pair(name, self.secret)

    def approved(self):
        assert self.daemon.request("PUT", f"/v1/browsers/{self.id}").status == 200
        return self

    def challenge(self, nonce="0" * 32):
        return send(self.daemon.port, "POST", "/v1/proof", {"client": self.id, "nonce": nonce})

    def sign_in(self):
        credential = protocol.credential(self.id, self.secret, self.daemon.port, self.challenge().json["run"])
        self.headers = {"Authorization": f"Bearer {credential}"}
        return self

    def analyze(self):
        return send(self.daemon.port, "POST", "/v1/analyze", THREAD, self.headers)


def redirect_file(address):
    """The file that a browser was started with."""
    assert address.startswith("file://")
    return Path(url2pathname(urlsplit(address).path))


def redirect_target(address):
    return re.search('url=(.*?)"', redirect_file(address).read_text())[1]


def failure_of(*arguments):
    """Run a command that must fail with one line, and return the line."""
    command = [sys.executable, "-m", "answersift", *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, env=os.environ)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    return line
