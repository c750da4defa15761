import json
import stat
import time

import pytest

from answersift.server import pairing, protocol, sessions
from tests.server.support import FakeExtension, redirect_target
from tests.support.daemon import EXTENSION_ORIGIN, needs_posix, send, wait_for

ASKING = {"name": "Chromium on Linux", "secret": "a" * 64}


def test_a_browser_works_from_approval_to_revocation(daemon):
    browser, other = FakeExtension(daemon).sign_in(), FakeExtension(daemon).approved().sign_in()
    assert browser.challenge().json["state"] == "pending"
    assert browser.analyze().status == 401

    browser.approved()
    answer = browser.challenge("1" * 32).json
    assert answer["proof"] == protocol.proof(browser.secret, daemon.port, answer["run"], "1" * 32)
    assert browser.analyze().status == 200
    assert browser.id in [paired["id"] for paired in daemon.status()["browsers"]]
    assert browser.secret not in json.dumps(daemon.status())

    daemon.request("DELETE", f"/v1/browsers/{browser.id}")
    assert (browser.analyze().status, browser.challenge().status) == (401, 404)
    assert other.analyze().status == 200
    daemon.request("DELETE", f"/v1/browsers/{other.id}")


def test_a_denied_request_cannot_be_approved(daemon):
    browser = FakeExtension(daemon)
    daemon.request("DELETE", f"/v1/browsers/{browser.id}")
    assert daemon.request("PUT", f"/v1/browsers/{browser.id}").status == 404


def test_a_browser_may_only_analyse_and_its_secret_is_no_token(daemon):
    browser = FakeExtension(daemon).approved().sign_in()
    for method, path in [
        ("GET", "/v1/status"),
        ("POST", "/v1/tickets"),
        ("PUT", f"/v1/browsers/{browser.id}"),
    ]:
        assert send(daemon.port, method, path, None, browser.headers).status == 403
    for bearer in (browser.secret, f"{browser.id}.{browser.challenge().json['proof']}"):
        browser.headers = {"Authorization": f"Bearer {bearer}"}
        assert browser.analyze().status == 401
    daemon.request("DELETE", f"/v1/browsers/{browser.id}")


@pytest.mark.parametrize("origin", [None, "null", "https://forum.example", "http://127.0.0.1:8000", "own"])
def test_only_an_extension_may_ask(daemon, origin):
    headers = {"Origin": daemon.url if origin == "own" else origin}
    assert send(daemon.port, "POST", "/v1/browsers", ASKING, headers).status == 403


@pytest.mark.parametrize("name", ["", "<b>Chrome</b>", "Chrome\n", "\x1b[2J", "a\u202eb", "x" * 61])
def test_a_name_is_plain_words(daemon, name):
    assert send(daemon.port, "POST", "/v1/browsers", {**ASKING, "name": name}, EXTENSION_ORIGIN).status == 400


def test_a_pairing_outlives_a_restart_but_its_credential_does_not(start_daemon):
    daemon = start_daemon()
    browser = FakeExtension(daemon).approved().sign_in()
    assert stat.S_IMODE((daemon.home / "browsers.json").stat().st_mode) == 0o600
    daemon.stop()
    daemon.start()
    assert browser.analyze().status == 401
    assert browser.sign_in().analyze().status == 200

    daemon.request("PUT", "/v1/pause", {"paused": True})
    assert (browser.challenge().json["state"], browser.analyze().json["code"]) == ("paused", "paused")
    assert daemon.analyze({"question": {"id": "q", "text": "Scripts still work?"}})["posts"]
    daemon.request("PUT", "/v1/pause", {"paused": False})
    assert browser.analyze().status == 200


@needs_posix
def test_a_request_opens_the_signed_in_page_but_not_without_limit(start_daemon, tmp_path):
    opened = tmp_path / "opened"
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    browser.chmod(0o700)
    daemon = start_daemon(env={"BROWSER": str(browser)})
    statuses = [send(daemon.port, "POST", "/v1/browsers", ASKING, EXTENSION_ORIGIN).status for _ in range(6)]
    assert statuses == [200] * 5 + [429]

    wait_for(lambda: opened.exists() and len(opened.read_text().split()) == 5, "the page to be opened")
    address, ticket = redirect_target(opened.read_text().split()[0]).split("#ticket=")
    assert address == f"{daemon.url}/"
    session = send(daemon.port, "POST", "/v1/session", {"ticket": ticket}).json["session"]
    status = send(daemon.port, "GET", "/v1/status", None, {"Authorization": f"Bearer {session}"}).json
    assert len(status["pending"]) == 5
    assert send(daemon.port, "POST", "/v1/session", {"ticket": ticket}).status == 401


def test_requests_and_tickets_expire(monkeypatch):
    pairings, signing_in = pairing.Pairings(), sessions.Sessions()
    request, ticket = pairings.ask("Firefox", "a" * 64), signing_in.issue_ticket()
    later = time.monotonic() + max(pairing.REQUEST_SECONDS, sessions.TICKET_SECONDS)
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert not pairings.approve(request.id)
    assert signing_in.redeem(ticket) is None
