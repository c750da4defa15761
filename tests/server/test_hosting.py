"""Starting, finding and stopping the daemon, among other programs and on awkward machines."""

import os
import queue
import shutil
import signal
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from answersift import Analyzer
from answersift.server import Client, Daemon, PortError, find_daemon
from answersift.server.service import LARGE_REQUEST_BYTES
from answersift.user.home import load_token
from tests.server.support import CLAIMS_TO_BE_US, THREAD, failure_of, other_program, relay_to
from tests.support.daemon import EXTENSION_ORIGIN, PATIENCE, free_port, needs_posix, send, wait_for


@pytest.mark.slow
def test_a_second_instance_is_told_of_the_first(daemon, monkeypatch):
    assert "another user's" in failure_of("serve", "--port", daemon.port)
    monkeypatch.setenv("ANSWERSIFT_HOME", str(daemon.home))
    assert "already running" in failure_of("serve", "--port", daemon.port)
    assert find_daemon(daemon.port).status()["port"] == daemon.port


def test_a_port_held_by_a_silent_program(monkeypatch):
    monkeypatch.setattr("answersift.server.client.GREETING_SECONDS", 0.2)
    with (
        socket.create_server(("127.0.0.1", 0)) as busy,
        pytest.raises(PortError, match=r"Another program.*--port"),
    ):
        Daemon(busy.getsockname()[1])


@pytest.mark.parametrize(
    ("headers", "body", "named"),
    [
        ({}, b"<h1>It works</h1>", "Another program"),
        (CLAIMS_TO_BE_US, [], "Another program"),
        (CLAIMS_TO_BE_US, {"run": "1", "proof": "é"}, "does not hold your token"),
        ({"AnswerSift-API": "2"}, {}, "Another version"),
    ],
)
def test_a_stranger_on_the_port_gets_no_credential(headers, body, named):
    token = load_token()
    with other_program(lambda *request: (200, headers, body)) as stranger:
        for attempt in (find_daemon, Daemon, lambda port: Client(port, token).page_url()):
            with pytest.raises(PortError, match=named):
                attempt(stranger.server_port)
    assert len(stranger.heard) == 3
    assert not any(token in request or "Authorization" in request for request in stranger.heard)


def test_a_proof_relayed_from_another_port_is_refused(daemon):
    with other_program(relay_to(daemon)) as relay, pytest.raises(PortError, match="does not hold"):
        Client(relay.server_port, daemon.token).status()
    assert len(relay.heard) == 1


def test_proxy_variables_are_ignored(daemon, monkeypatch):
    with other_program(lambda *request: (403, {}, b"")) as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.server_port}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert Client(daemon.port, daemon.token).status()["port"] == daemon.port
    assert proxy.heard == []


def test_stopping_frees_the_port_whether_or_not_it_started(hosted):
    hosted.stop()
    again = Daemon(hosted.port)
    again.start()
    assert find_daemon(again.port)
    again.stop()
    assert find_daemon(again.port) is None


@pytest.mark.skipif(sys.platform != "linux", reason="finds threads in /proc")
def test_a_signal_that_reaches_another_thread_stops_the_daemon(start_daemon):
    daemon = start_daemon()
    wait_for(lambda: daemon.status()["ready"], "the models")
    threads = sorted(int(task.name) for task in Path(f"/proc/{daemon.process.pid}/task").iterdir())
    os.kill(threads[len(threads) // 2], signal.SIGTERM)
    assert daemon.process.wait(PATIENCE) == 0


def test_a_signal_before_the_models_begin_to_load_stops_the_daemon_cleanly(hosted, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(hosted._loading, "start", interrupt)
    monkeypatch.setattr(signal, "signal", lambda *handler: None)
    hosted.serve_forever()
    assert find_daemon(hosted.port) is None


def test_the_window_hears_of_changes_launches_and_pairing(hosted):
    hosted.start()
    assert not hosted.client.raise_window()
    heard = queue.SimpleQueue()
    listeners = [lambda status: status["paused"] and heard.put("paused"), lambda: heard.put("raised")]
    window = threading.Thread(target=find_daemon(hosted.port).watch, args=listeners, daemon=True)
    window.start()

    wait_for(hosted.client.raise_window, "the window to be known")
    assert heard.get(timeout=PATIENCE) == "raised"
    send(hosted.port, "POST", "/v1/browsers", {"name": "Firefox", "secret": "a" * 64}, EXTENSION_ORIGIN)
    assert heard.get(timeout=PATIENCE) == "raised"
    hosted.client.set_paused(True)
    assert heard.get(timeout=PATIENCE) == "paused"
    hosted.stop()
    window.join(PATIENCE)
    assert not window.is_alive()


def test_a_window_that_has_died_is_not_raised(hosted, monkeypatch):
    monkeypatch.setattr("answersift.server.changes.RETURN_SECONDS", 0.1)
    hosted.start()
    revision = wait_for(lambda: (status := hosted.client.status())["ready"] and status, "the models")[
        "revision"
    ]
    request = f"GET /v1/status?window=1&after={revision} HTTP/1.1\r\nHost: 127.0.0.1:{hosted.port}\r\n"
    with socket.create_connection(("127.0.0.1", hosted.port)) as window:
        window.sendall(f"{request}Authorization: Bearer {load_token()}\r\n\r\n".encode())
        wait_for(hosted.client.raise_window, "the window to be known")
    assert wait_for(lambda: not hosted.client.raise_window(), "the window to be forgotten")


def test_the_port_answers_while_the_models_warm_up(hosted, monkeypatch):
    warm = threading.Event()
    monkeypatch.setattr(Analyzer, "warm_up", lambda self: warm.wait(PATIENCE))
    hosted.start()
    with ThreadPoolExecutor() as pool:
        early = pool.submit(hosted.client.request, "POST", "/v1/analyze", THREAD)
        assert not hosted.client.status()["ready"]
        warm.set()
        assert len(early.result()["posts"]) == 3


def test_stopping_waits_for_models_that_are_still_loading(hosted, monkeypatch):
    loaded = []
    monkeypatch.setattr(Analyzer, "warm_up", lambda self: loaded.append(time.sleep(0.5)))
    hosted.start()
    hosted.stop()
    assert loaded


def test_requests_in_turn_share_a_few_threads(hosted, monkeypatch):
    workers = set()
    monkeypatch.setattr(Analyzer, "analyze", lambda *_, **__: workers.add(threading.get_ident()) or {})
    hosted.start()
    for _ in range(60):
        hosted.client.request("POST", "/v1/analyze", THREAD)
    assert 0 < len(workers) < 15


def test_a_small_request_does_not_wait_behind_huge_ones(hosted, monkeypatch):
    analyze, running, release = Analyzer.analyze, threading.Semaphore(0), threading.Event()

    def held_if_huge(self, thread, **options):
        if "padding" in thread:
            running.release()
            release.wait(PATIENCE)
        return analyze(self, thread, **options)

    monkeypatch.setattr(Analyzer, "analyze", held_if_huge)
    hosted.start()
    huge = {**THREAD, "padding": " " * LARGE_REQUEST_BYTES}
    with ThreadPoolExecutor(20) as pool:
        held = [pool.submit(hosted.client.request, "POST", "/v1/analyze", huge) for _ in range(20)]
        assert running.acquire(timeout=PATIENCE) and running.acquire(timeout=PATIENCE)
        small = hosted.client.request("POST", "/v1/analyze", THREAD)
        assert not any(request.done() for request in held)
        release.set()
    assert all(request.result() == small for request in held)


@pytest.mark.parametrize(("content", "cause"), [("port = ?", "damaged"), ("version = 9", "newer")])
def test_unreadable_settings_stop_the_start(home, content, cause):
    (home / "settings.toml").write_text(content)
    line = failure_of("serve", "--port", free_port())
    assert str(home / "settings.toml") in line and cause in line
    assert (home / "settings.toml").read_text() == content


@pytest.mark.slow
def test_damaged_models_end_serve_but_can_be_replaced_from_a_window(home, hosted):
    (home / "settings.toml").write_text("models = 'mine'")
    (home / "mine").mkdir()
    (home / "mine" / "manifest.json").write_text("{")
    assert str(home / "mine") in failure_of("serve", "--port", free_port())

    hosted.start()
    [problem] = wait_for(lambda: hosted.client.status()["problems"], "the problem")
    assert str(home / "mine") in problem
    hosted.client.request("PUT", "/v1/settings", {"models": None})
    assert len(hosted.client.request("POST", "/v1/analyze", THREAD)["posts"]) == 3
    assert (home / "mine" / "manifest.json").read_text() == "{"


def break_imports(folder, monkeypatch, *modules):
    """Make these modules fail to load in the processes that the test starts."""
    for module in modules:
        (folder / f"{module}.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)


@pytest.mark.slow
def test_a_runtime_that_does_not_load_ends_serve_with_its_fix(tmp_path, monkeypatch):
    break_imports(tmp_path, monkeypatch, "onnxruntime")
    assert "Visual C++" in failure_of("serve", "--port", free_port())


def test_the_daemon_needs_no_screen_tray_or_window_library(start_daemon, tmp_path, monkeypatch):
    break_imports(tmp_path, monkeypatch, "PySide6", "webview")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(name, raising=False)
    assert len(start_daemon().analyze(THREAD)["posts"]) == 3


@pytest.fixture
def unprivileged():
    """A launcher under which file modes bind root too."""
    if os.geteuid():
        return []
    if not shutil.which("setpriv"):
        pytest.skip("root ignores file modes, and setpriv is missing")
    return ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]


@needs_posix
def test_a_read_only_home_still_analyses_and_pairs(home, start_daemon, unprivileged):
    load_token()
    home.chmod(0o500)
    daemon = start_daemon(launcher=unprivileged)
    assert daemon.analyze(THREAD)["posts"]
    status = daemon.request("PUT", f"/v1/browsers/{daemon.ask_to_pair()}").json
    assert len(status["browsers"]) == 1
    assert "last until AnswerSift quits" in status["problems"][0]
    assert "Cannot write" in daemon.request("PUT", "/v1/categories", {"text": ""}).json["error"]
    assert [path.name for path in home.iterdir()] == ["token"]


@needs_posix
def test_a_first_run_in_a_read_only_home_warns_and_serves(home, start_daemon, unprivileged):
    home.chmod(0o500)
    daemon = start_daemon(launcher=unprivileged)
    daemon.stop()
    assert f"Cannot write {home / 'token'}" in daemon.output
    assert daemon.process.returncode == 0, daemon.output
