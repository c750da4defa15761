import json
import os
import re
import shutil
import signal
import socket
from pathlib import Path

import pytest

from answersift import Analyzer
from answersift.server import Daemon
from answersift.user.home import load_token
from tests.server.support import THREAD, FakeExtension
from tests.support.daemon import PATIENCE, send, wait_for

MARKER = "zebrapudding"
PRIVATE = {"question": {"id": MARKER, "text": f"Is {MARKER} safe?"}}


@pytest.mark.parametrize(
    "host", ["rebound.example:PORT", "127.0.0.1.rebound.example:PORT", "127.0.0.1", "127.0.0.1:1", ""]
)
def test_a_foreign_host_is_refused_even_with_the_token(daemon, host):
    for path in ("/", "/v1/health", "/v1/status", "/extension/manifest.json"):
        response = daemon.request("GET", path, None, {"Host": host.replace("PORT", str(daemon.port))})
        assert (response.status, "Host" in response.json["error"]) == (403, True)


def test_localhost_is_a_name_for_us(daemon):
    assert daemon.request("GET", "/v1/status", None, {"Host": f"localhost:{daemon.port}"}).status == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://forum.example"},
        {"Origin": "http://127.0.0.1:8000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_origin_is_refused_and_granted_no_cors(daemon, headers):
    for method in ("POST", "OPTIONS"):
        response = daemon.request(method, "/v1/analyze", THREAD, headers)
        assert response.status == 403
        assert not [name for name in response.headers if name.lower().startswith("access-control")]


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_a_whole_run_stays_on_loopback_and_writes_no_text(home, start_daemon, tmp_path):
    trace = tmp_path / "trace"
    calls = "trace=bind,connect,sendto,sendmsg,sendmmsg,openat"
    daemon = start_daemon(
        launcher=["strace", "-f", "--seccomp-bpf", "-s0", "-e", calls, "-o", str(trace)],
        env={"PYTHONDONTWRITEBYTECODE": "1"},
    )
    wait_for(lambda: daemon.status()["ready"], "the models")
    start_up = trace.read_text()
    browser = FakeExtension(daemon).approved().sign_in()
    assert browser.analyze().status == 200
    # Large enough, both ways, that waitress would by default spool it to a file.
    large = {"question": {"id": MARKER * 200_000, "text": f"Is {MARKER} safe?"}}
    assert len(json.dumps(daemon.analyze(large))) > 2**21
    daemon.request("POST", "/v1/split", {"text": f"Q: {MARKER}?"})
    daemon.request("POST", f"/{MARKER}?token={daemon.token}", b"{" + MARKER.encode())
    with socket.create_connection(("127.0.0.1", daemon.port), PATIENCE) as connection:
        connection.sendall(f"{MARKER}\r\n{daemon.token}\r\n\r\n".encode())
        assert connection.recv(12).endswith(b"400")
    os.kill(int(trace.read_text().split()[0]), signal.SIGTERM)
    daemon.process.wait(PATIENCE)
    daemon.stop()

    traced = trace.read_text()
    assert set(re.findall(r'(?:inet_addr\(|AF_INET6, )"(.*?)"', traced)) == {"127.0.0.1"}
    assert not re.search(r"connect\(.*AF_INET", traced)
    written = re.findall(r'openat\(\w+, "(.*?)".*O_(?:CREAT|TMPFILE)', traced.removeprefix(start_up))
    # Python tries once, with a file of its own, whether the temporary folder can be written.
    probes = [path for path in written if re.fullmatch(r"\w{8}", Path(path).name)]
    assert len(probes) <= 1
    written = [path for path in written if path not in probes]
    # Each file is first written as a draft beside it: the pairings, and the one that opens the page.
    assert {re.match(r"\.(browsers|answersift)|", Path(path).name)[1] for path in written} == {
        "browsers",
        "answersift",
    }
    stored = "".join(path.read_text() for path in home.iterdir())
    logged = daemon.output + (home / "daemon.log").read_text()
    assert MARKER not in stored + logged
    assert daemon.token not in logged and browser.secret not in logged


def test_a_bug_is_logged_without_the_text_that_caused_it(home, monkeypatch, capfd):
    def fail(self, thread, **options):
        raise KeyError(thread["question"]["text"]) from ValueError(MARKER)

    monkeypatch.setattr(Analyzer, "analyze", fail)
    daemon = Daemon(0)
    daemon.start()
    response = send(daemon.port, "POST", "/v1/analyze", PRIVATE, {"Authorization": f"Bearer {load_token()}"})
    daemon.stop()
    log = (home / "daemon.log").read_text()
    assert (response.status, response.json["code"]) == (500, "internal")
    assert "KeyError" in log and "in fail" in log
    assert MARKER not in log + response.body.decode() + "".join(capfd.readouterr())
