"""Work for a client that has left is stopped, whether it runs or waits for its turn."""

import contextlib
import http.client
import json
import queue
import threading

import pytest

from answersift import Analyzer
from answersift.server.service import LARGE_ADMITTED, LARGE_AT_ONCE, LARGE_REQUEST_BYTES
from answersift.user.home import load_token
from tests.server.support import THREAD, long_thread
from tests.support.daemon import PATIENCE, wait_for

LARGE = {**THREAD, "padding": " " * LARGE_REQUEST_BYTES}


@contextlib.contextmanager
def asking(daemon, thread):
    """Send the thread, and hang up on leaving the block."""
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", daemon.port)) as connection:
        connection.request(
            "POST", "/v1/analyze", json.dumps(thread), {"Authorization": f"Bearer {load_token()}"}
        )
        yield


@pytest.mark.slow
def test_the_analyzer_stops_at_a_checkpoint_that_raises_and_can_go_on_later():
    analyzer, thread, calls = Analyzer(), long_thread(300, "rye"), []

    def fail_the_second_time():
        calls.append(None)
        if len(calls) == 2:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        analyzer.analyze(thread, checkpoint=fail_the_second_time)
    assert len(analyzer.analyze(thread)["posts"]) == 301


def test_a_running_analysis_is_stopped_when_its_client_leaves(hosted, monkeypatch):
    events = queue.SimpleQueue()

    def endless(self, thread, *, strictness, checkpoint=lambda: None):
        checkpoint()
        events.put("running")
        try:
            wait_for(checkpoint, "the client to leave")
        finally:
            events.put("stopped")

    monkeypatch.setattr(Analyzer, "analyze", endless)
    hosted.start()
    with asking(hosted, THREAD):
        assert events.get(timeout=PATIENCE) == "running"
    assert events.get(timeout=PATIENCE / 4) == "stopped"


def test_waiting_requests_give_up_their_places_and_are_never_analysed(hosted, monkeypatch):
    started, release = [], threading.Event()

    def held(self, thread, **options):
        started.append(thread)
        release.wait(PATIENCE)
        return {}

    def admitted():
        return LARGE_ADMITTED - hosted._service._large_admitted._value

    monkeypatch.setattr(Analyzer, "analyze", held)
    hosted.start()
    with contextlib.ExitStack() as clients:
        for _ in range(LARGE_ADMITTED):
            clients.enter_context(asking(hosted, LARGE))
        wait_for(lambda: (admitted(), len(started)) == (LARGE_ADMITTED, LARGE_AT_ONCE), "the queue to fill")
    wait_for(lambda: admitted() == LARGE_AT_ONCE, "the queue to empty")
    release.set()
    assert hosted.client.request("POST", "/v1/analyze", LARGE) == {}
    assert len(started) == LARGE_AT_ONCE + 1
